#pragma once

#include <tickwork/entity/components.hpp>
#include <tickwork/state/value_reader.hpp>

namespace tw {
class Content;
struct SheetAsset;
}  // namespace tw

namespace tw::detail {

/// Reads the layers of a sprite's description, and checks the outcome against its sheet.
class SpriteDescription {
public:
  explicit SpriteDescription(ValueReader& reader) : reader_(reader) {}

  void read(const Json& layer, Sprite& sprite);
  void finish(const Content& content, Sprite& sprite);

private:
  void choose_frame(const SheetAsset& sheet, Sprite& sprite);

  ValueReader& reader_;
  // Where each was last written.
  const Json* whole_ = nullptr;
  const Json* sheet_ = nullptr;
  const Json* clip_ = nullptr;
  const Json* frame_ = nullptr;
};

}  // namespace tw::detail
