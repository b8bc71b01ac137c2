#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tickwork/canvas/atlas.hpp>
#include <tickwork/math/rect.hpp>

namespace tw {

class Drawing;

using Rgba8 = std::array<std::uint8_t, 4>;

/// The one thing that is ever drawn, laid out as the GPU reads it: a parallelogram.
struct Quad {
  enum Flag : std::uint16_t {
    additive = 1,
    snap = 2,      ///< Its corners move to whole pixels of the output.
    smooth = 4,    ///< Texels blend into each other when enlarged.
    gradient = 8,  ///< `second` is the colour at the bottom.
    disc = 16,     ///< `source` holds the hole's radius, the sweep and the softness, of 65535.
    textured = 32,
    inset = 64,      ///< `source` is pixels of its list's `insets[source.page]`, not of the atlas.
    box = 128,       ///< `source` holds the radius, thickness and blur, in 16ths of a pixel.
    triangle = 256,  ///< Only the half at `corner`.
  };

  Vec2 corner;
  Vec2 across;
  Vec2 down;
  AtlasRegion source;
  std::uint16_t flags = 0;
  Rgba8 color{};
  Rgba8 second{};  ///< The flash, with its strength as alpha.
};
static_assert(sizeof(Quad) == 44);

/// Maps a canvas onto pixels of the output.
struct Placement {
  Vec2 origin;
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Rect visible_area;  ///< In the canvas's coordinates.
  IVec2 clip_origin;  ///< In the output's, like the size.
  IVec2 clip_size;
};

/// Another drawing, shown by a quad. The renderer draws it again only when `revision` changes.
struct Inset {
  const Drawing* drawing = nullptr;
  std::uint64_t revision = 0;
};

/// Quads that follow each other and are cut by one rectangle of the output's pixels.
struct QuadRun {
  std::size_t count = 0;
  IVec2 clip_origin;
  IVec2 clip_size;
};

/// A canvas's quads, kept by layer so that putting them in order is mostly copying.
class DrawList {
public:
  DrawList() = default;
  DrawList(const DrawList&) = delete;
  DrawList& operator=(const DrawList&) = delete;

  Placement placement;
  std::vector<Inset> insets;

  /// Keeps the memory for the next frame.
  void clear();
  /// These two give a quad of which every field must be set, before the next call.
  [[nodiscard]] Quad& append(int layer) { return find(layer).plain.append(); }
  [[nodiscard]] Quad& append_sorted(int layer, float y);

  /// See `Canvas::push_clip`.
  void push_clip(Rect area);
  void pop_clip();

  [[nodiscard]] std::size_t size() const;
  /// Writes `size()` quads, from back to front.
  void write(Quad* out) const;
  /// Those quads, divided wherever the clip changes.
  [[nodiscard]] std::vector<QuadRun> runs() const;

private:
  /// A list that hands its old quads out again, so that appending writes nothing.
  struct Quads {
    std::vector<Quad> room;
    std::size_t count = 0;

    Quad& append() {
      if (room.data() + count == room.data() + room.size()) [[unlikely]]
        grow();
      return room[count++];
    }
    void grow();
  };

  /// From this index in `plain` on, quads are cut to the area, if there is one.
  struct ClipChange {
    std::size_t first = 0;
    std::optional<Rect> area;
  };

  struct Layer {
    int number = 0;
    Quads plain;
    Quads sorted;
    std::vector<std::uint64_t> keys;  ///< y above, and the index in `sorted` below.
    std::vector<ClipChange> clips;
  };

  Layer& find(int number) {
    Layer* hint = hints_[static_cast<unsigned>(number) % hints_.size()];
    return hint != nullptr && hint->number == number ? *hint : search(number);
  }
  Layer& search(int number);
  void note_clip(Layer& layer) const;

  std::vector<Layer> layers_;
  std::vector<Rect> outer_areas_;  ///< What was visible before each clip.
  std::array<Layer*, 128> hints_{};
  mutable std::array<std::vector<std::uint64_t>, 2> sort_space_;
};

}  // namespace tw
