#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tickwork/hash/name.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/math/rect.hpp>

// An asset's name is its path in the project without the extension: "art/hero" is both
// art/hero.png and art/hero.sheet.json. Each kind of asset has its own names.

namespace tw {

struct ImageAsset {
  Name name;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;  ///< sRGB RGBA8 with straight alpha, from the top row down.
};

struct SheetFrame {
  Name name;   ///< Empty for the cells of a grid.
  Rect rect;   ///< In pixels of the image.
  Vec2 pivot;  ///< In pixels from the frame's top left corner.
};

struct ClipStep {
  int frame = 0;  ///< An index into the sheet's frames.
  int ticks = 1;  ///< How long it shows; at least 1.
};

/// A flip-book animation of at least one step.
struct Clip {
  Name name;
  std::vector<ClipStep> steps;
  bool loops = true;

  /// Of one pass.
  [[nodiscard]] int length_ticks() const;
  /// The sheet's frame at `age_ticks` after the start. A clip that does not loop holds its last.
  [[nodiscard]] int frame_at(std::int64_t age_ticks) const;
};

/// How an image is cut up. An image with no sheet file has a sheet of one frame, pivoted centrally.
struct SheetAsset {
  Name name;
  Name image;
  std::vector<SheetFrame> frames;
  std::vector<Clip> clips;

  /// Null if there is none of that name.
  [[nodiscard]] const Clip* clip(Name clip_name) const;
  /// -1 if there is none of that name.
  [[nodiscard]] int frame_index(Name frame_name) const;
};

struct FontAsset {
  Name name;
  std::vector<std::byte> bytes;  ///< A TrueType or OpenType file.
};

/// A scene, a prefab or a game's own data. Each value knows its place, for diagnostics.
struct JsonAsset {
  Name name;
  Json json;
};

/// A distribution pool: outcomes that are dealt in order, round and round. Never empty.
struct PoolAsset {
  Name name;
  std::vector<Name> cycle;
};

struct PoolWeight {
  Name outcome;
  int weight = 1;
};

/// The shortest cycle with these proportions, each outcome spread as evenly as the others allow.
/// Any run of as many deals as the weights add up to holds each outcome exactly its weight.
[[nodiscard]] std::vector<Name> spread_evenly(std::span<const PoolWeight> weights);

}  // namespace tw
