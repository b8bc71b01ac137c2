#include <algorithm>
#include <cmath>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>

#include "artwork.hpp"

namespace tw {

Letterbox Letterbox::fit(IVec2 view_size, IVec2 output_size, bool pixel_art) {
  const Vec2 room = max(to_vec2(output_size), Vec2{1, 1}) / to_vec2(view_size);
  float scale = std::min(room.x, room.y);
  if (pixel_art && std::floor(scale) >= 0.9F * scale) scale = std::floor(scale);
  const Vec2 exact = to_vec2(view_size) * scale;
  const IVec2 size{std::max(round_to_int(exact.x), 1), std::max(round_to_int(exact.y), 1)};
  return {
      .origin = {std::max(output_size.x - size.x, 0) / 2, std::max(output_size.y - size.y, 0) / 2},
      .size = size,
      .scale = scale};
}

Drawing::Drawing(const Content& content)
    : content_(content), artwork_(std::make_unique<Artwork>(content)) {
  begin(content.settings.view_size);
}

Drawing::~Drawing() = default;

const Atlas& Drawing::atlas() const { return artwork_->atlas(); }

Fonts& Drawing::fonts() { return artwork_->fonts(); }

AtlasRegion Drawing::frame_region(Name sheet, int frame) {
  return artwork_->frame(sheet, frame).region;
}

void Drawing::begin(IVec2 output_size) {
  const Settings& settings = content_.settings;
  artwork_->begin_frame();
  for (DrawList* list : {&world_list, &screen_list, &overlay_list}) list->clear();
  background = settings.background;
  rewind = {};
  scene_3d = nullptr;
  output_size_ = output_size;
  letterbox_ = Letterbox::fit(settings.view_size, output_size, settings.pixel_art);

  const Vec2 view_size = to_vec2(settings.view_size);
  screen_list.placement = {.origin = to_vec2(letterbox_.origin),
                           .x_axis = {letterbox_.scale, 0},
                           .y_axis = {0, letterbox_.scale},
                           .visible_area = {0, 0, view_size.x, view_size.y},
                           .clip_origin = letterbox_.origin,
                           .clip_size = letterbox_.size};
  world_list.placement = screen_list.placement;

  constexpr IVec2 overlay_least{480, 320};
  set_overlay_scale(static_cast<float>(
      std::max(std::min(output_size.x / overlay_least.x, output_size.y / overlay_least.y), 1)));
}

void Drawing::set_overlay_scale(float scale) {
  TW_ASSERT(scale > 0, "the overlay's scale is ", scale);
  const Vec2 size = to_vec2(output_size_) / scale;
  overlay_list.placement = {.x_axis = {scale, 0},
                            .y_axis = {0, scale},
                            .visible_area = {0, 0, size.x, size.y},
                            .clip_size = output_size_};
}

void Drawing::set_camera(const ViewCamera& camera) {
  TW_ASSERT(camera.zoom > 0, "the camera's zoom is ", camera.zoom);
  Placement& placement = world_list.placement;
  placement.x_axis = from_angle(-camera.rotation) * (camera.zoom * letterbox_.scale);
  placement.y_axis = perpendicular(placement.x_axis);
  // On a whole pixel, or things at rest would shiver against each other as the camera moves.
  const Vec2 origin = to_vec2(letterbox_.origin) + (camera.to_screen({}) * letterbox_.scale);
  placement.origin = {std::round(origin.x), std::round(origin.y)};
  placement.visible_area = camera.visible_area().grown(1 / (camera.zoom * letterbox_.scale));
}

Diagnostics check_fonts(const Content& content) {
  Diagnostics problems;
  for (const FontAsset& asset : content.fonts()) {
    if (const auto font = open_font(asset.name.text(), asset.bytes); !font) {
      problems.push_back(font.error());
    }
  }
  return problems;
}

}  // namespace tw
