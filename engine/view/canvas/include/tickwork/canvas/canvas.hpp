#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/canvas/styles.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/math/rect.hpp>

namespace tw {

class Artwork;
class DrawList;
class Fonts;
class Picture;
class TextLayout;

/// Somewhere to draw for one frame: the world, seen through the camera, or the screen. What is out
/// of sight costs little. A sheet, frame, clip or font that the project lacks faults.
class Canvas {
public:
  Canvas(DrawList& list, Artwork& artwork) : list_(&list), artwork_(&artwork) {}

  /// Puts the frame's pivot at `position`.
  void sprite(Name sheet, Vec2 position, const SpriteStyle& style = {});
  void stretch(Name sheet, Rect area, const ImageStyle& style = {});
  /// Repeats the frame from the area's top left corner, and cuts it at the edges.
  void tile(Name sheet, Rect area, const ImageStyle& style = {});
  /// A panel: corners of `border` pixels of the image keep their size, and the rest stretches.
  void nine_slice(Name sheet, Rect area, int border, const ImageStyle& style = {});
  /// Any part of an image, or a plain colour if there is none, on a parallelogram: `across` and
  /// `down` are its top and left edges. Pieces with the same corners leave no gap between them.
  void piece(Name image, Rect source, Vec2 corner, Vec2 across, Vec2 down,
             const ImageStyle& style = {});
  /// Pixels that are no asset. `source` is the part to show, or empty for all.
  void picture(const Picture& picture, Rect area, const ImageStyle& style = {}, Rect source = {});

  void rect(Rect area, const ShapeStyle& style = {});
  void box(Rect area, const BoxStyle& style = {});
  /// From the style's colour at the top to `bottom`.
  void gradient(Rect area, Color bottom, const ShapeStyle& style = {});
  void line(Vec2 from, Vec2 to, const ShapeStyle& style = {});
  /// A line with smooth edges and round ends.
  void stroke(Vec2 from, Vec2 to, const ShapeStyle& style = {});
  /// Filled, with hard edges, so that neighbours leave no gap.
  void triangle(Vec2 a, Vec2 b, Vec2 c, const ShapeStyle& style = {});
  void circle(Vec2 center, float radius, const ShapeStyle& style = {});
  /// `fraction` of a circle, clockwise from the top: a cooldown's dial.
  void arc(Vec2 center, float radius, float fraction, const ShapeStyle& style = {});
  /// A disc that fades away towards its edge: a light when additive, a shadow when black.
  void glow(Vec2 center, float radius, const ShapeStyle& style = {});

  /// UTF-8, with '\n' between lines. Gives the rectangle that it takes up.
  Rect text(std::string_view text, Vec2 position, const TextStyle& style = {});
  /// `text({"Score ", score}, {4, 4})`
  Rect text(TextPieces pieces, Vec2 position, const TextStyle& style = {});
  [[nodiscard]] Vec2 measure(std::string_view text, const TextStyle& style = {}) const;
  /// Text that is laid out already, from its top left corner. Only the style's colours and layer
  /// count. The layout may come from any `Fonts`.
  void shaped_text(const TextLayout& layout, Vec2 corner, const TextStyle& style = {});
  [[nodiscard]] Fonts& fonts() const;

  /// Until `pop_clip`, nothing is drawn outside `area`, or outside an earlier clip, in any layer.
  /// Sprites that are sorted by y are not cut. For a canvas that is not rotated.
  void push_clip(Rect area);
  void pop_clip();

  /// The frame that a clip shows `age_ticks` after it starts.
  [[nodiscard]] int clip_frame(Name sheet, Name clip, std::int64_t age_ticks) const;
  [[nodiscard]] int named_frame(Name sheet, Name frame) const;
  [[nodiscard]] Vec2 frame_size(Name sheet, int frame = 0) const;

  /// What can be seen, in this canvas's coordinates. A clip narrows it.
  [[nodiscard]] Rect visible_area() const;
  /// Pixels of the output for each unit of the canvas.
  [[nodiscard]] float scale() const;
  /// For writing quads by hand. Clips apply to those too.
  [[nodiscard]] DrawList& list() const { return *list_; }

private:
  friend class SpriteWriter;

  DrawList* list_;
  Artwork* artwork_;
};

}  // namespace tw
