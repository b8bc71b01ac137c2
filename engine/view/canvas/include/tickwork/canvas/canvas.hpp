#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/canvas/styles.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/math/rect.hpp>

namespace tw {

class Artwork;
class DrawList;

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

  void rect(Rect area, const ShapeStyle& style = {});
  /// From the style's colour at the top to `bottom`.
  void gradient(Rect area, Color bottom, const ShapeStyle& style = {});
  void line(Vec2 from, Vec2 to, const ShapeStyle& style = {});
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

  /// The frame that a clip shows `age_ticks` after it starts.
  [[nodiscard]] int clip_frame(Name sheet, Name clip, std::int64_t age_ticks) const;
  [[nodiscard]] int named_frame(Name sheet, Name frame) const;
  [[nodiscard]] Vec2 frame_size(Name sheet, int frame = 0) const;

  /// What can be seen, in this canvas's coordinates.
  [[nodiscard]] Rect visible_area() const;

private:
  friend class SpriteWriter;

  DrawList* list_;
  Artwork* artwork_;
};

}  // namespace tw
