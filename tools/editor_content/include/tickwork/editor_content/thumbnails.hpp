#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/canvas/picture.hpp>
#include <tickwork/editor_core/editor.hpp>

namespace tw::editor {

class ProjectContent;
class StageAssets;
class StagePicture;

/// Square, opaque pictures of images, sheets, models, maps, prefabs and scenes. They are
/// drawn between frames, one at a time and the last asked for first, through `Host::capture`.
class Thumbnails {
public:
  static constexpr int side_pixels = 128;

  /// An editor has one, which is made on first use and lasts as long as it does.
  [[nodiscard]] static Thumbnails& of(Editor& editor);
  explicit Thumbnails(Editor& editor);
  ~Thumbnails();
  Thumbnails(const Thumbnails&) = delete;
  Thumbnails& operator=(const Thumbnails&) = delete;

  /// Never waits. It has no `image` until it is ready, or for good if there is nothing to show.
  /// After the asset has changed it is the old one, until the new one is ready.
  [[nodiscard]] Picture get(const Asset& asset);
  /// Hears when `get` should be asked again, for all that are in sight.
  void on_change(std::function<void()> listener) { listeners_.push_back(std::move(listener)); }

private:
  struct Entry {
    Picture picture;
    std::uint64_t revision = 0;  ///< Of the content that it was last asked for with.
  };

  void draw_next();
  [[nodiscard]] Picture draw(const Asset& asset);
  void tell() const;

  Editor& editor_;
  ProjectContent& content_;
  std::shared_ptr<StageAssets> assets_;
  std::unique_ptr<StagePicture> picture_;
  std::map<std::string, Entry> entries_;  ///< By path.
  std::vector<Asset> waiting_;
  bool is_drawing_ = false;
  std::vector<std::function<void()>> listeners_;
};

}  // namespace tw::editor
