#pragma once

#include <memory>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/draw_list.hpp>
#include <tickwork/canvas/view_camera.hpp>
#include <tickwork/core/diagnostic.hpp>
#include <tickwork/math/color.hpp>

namespace tw {

class Content;
class Scene3D;

/// Where the logical view stands in a window, between black bars.
struct Letterbox {
  IVec2 origin;
  IVec2 size;
  float scale = 1;  ///< Pixels of the window for each logical one.

  /// As large as fits. Pixel art gets a whole scale if that gives up no more than a tenth.
  [[nodiscard]] static Letterbox fit(IVec2 view_size, IVec2 output_size, bool pixel_art);
  [[nodiscard]] Vec2 to_view(Vec2 output_point) const {
    return (output_point - to_vec2(origin)) / scale;
  }
};

/// The look of time running backwards, which is applied to the world's canvas.
struct RewindEffect {
  float strength = 0;  ///< From 0 to 1.
  float seconds = 0;   ///< Any clock: it moves the bands.
};

/// All that one frame shows, ready for a renderer. Keep one, and `begin` it for each frame.
class Drawing {
public:
  /// `content` must outlive it.
  explicit Drawing(const Content& content);
  ~Drawing();
  Drawing(const Drawing&) = delete;
  Drawing& operator=(const Drawing&) = delete;

  /// Empties the canvases, and points the camera so that world and screen coincide.
  void begin(IVec2 output_size);
  /// Call it before drawing the world, because what the camera cannot see is dropped.
  void set_camera(const ViewCamera& camera);
  /// Pixels for each unit of the overlay, until the next `begin`: a window's display scale.
  void set_overlay_scale(float scale);

  [[nodiscard]] Canvas world() { return {world_list, *artwork_}; }
  [[nodiscard]] Canvas screen() { return {screen_list, *artwork_}; }
  /// For the player's own bars and menus. It covers the whole output, bars included, in units that
  /// keep text readable whatever the game's logical size.
  [[nodiscard]] Canvas overlay() { return {overlay_list, *artwork_}; }

  [[nodiscard]] IVec2 output_size() const { return output_size_; }
  [[nodiscard]] const Letterbox& letterbox() const { return letterbox_; }
  [[nodiscard]] const Atlas& atlas() const;
  /// Those that `Canvas::text` uses: the project's, and any that are added.
  [[nodiscard]] Fonts& fonts();
  /// Where a frame of a sheet is in the atlas, until the next `begin`.
  [[nodiscard]] AtlasRegion frame_region(Name sheet, int frame);

  DrawList world_list;
  DrawList screen_list;
  DrawList overlay_list;
  Color background;
  RewindEffect rewind;
  /// Drawn in place of the background, behind the canvases. `Scene3D::begin` sets it.
  const Scene3D* scene_3d = nullptr;

private:
  const Content& content_;
  std::unique_ptr<Artwork> artwork_;
  IVec2 output_size_;
  Letterbox letterbox_;
};

/// Reports each of the project's fonts that cannot be read.
[[nodiscard]] Diagnostics check_fonts(const Content& content);

}  // namespace tw
