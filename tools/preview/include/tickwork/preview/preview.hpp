#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>

namespace tw {

struct PreviewOptions {
  std::string part;  ///< An LDtk level, or a model's clip.
  /// Of the picture or window. With none, a picture of an image or map is pixel for pixel.
  std::optional<IVec2> size;
  double seconds = 0;  ///< How far animations have run in a picture.
};

/// One file, imported with what it refers to, and with no project.
class Preview {
public:
  explicit Preview(std::string_view path, PreviewOptions options = {});
  ~Preview();
  Preview(const Preview&) = delete;
  Preview& operator=(const Preview&) = delete;

  [[nodiscard]] const Diagnostics& diagnostics() const;
  /// What its importer read: an object.
  [[nodiscard]] const Json& facts() const;
  /// False after an error, and for a sound or a font.
  [[nodiscard]] bool can_be_shown() const;

  /// Needs no display.
  [[nodiscard]] Result<ImageAsset> picture();
  /// Returns when the window is closed, or `keep_going` gives false.
  [[nodiscard]] Result<> show_in_window(const std::function<bool()>& keep_going);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tw
