#include <algorithm>
#include <atomic>
#include <cmath>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/quads.hpp>
#include <tickwork/core/fault.hpp>

#include "artwork.hpp"

namespace tw {
namespace {

/// A stretch of the canvas along one axis, and the texels of the frame that fill it.
struct Strip {
  float start = 0;
  float size = 0;
  int first_texel = 0;
  int texel_count = 0;
};

void add_piece(DrawList& list, Quad quad, int layer, const Strip& column, const Strip& row) {
  if (column.texel_count <= 0 || row.texel_count <= 0) return;
  quad.corner = {column.start, row.start};
  quad.across = {column.size, 0};
  quad.down = {0, row.size};
  quad.source.x += column.first_texel;
  quad.source.y += row.first_texel;
  quad.source.width = column.texel_count;
  quad.source.height = row.texel_count;
  add_if_seen(list, layer, quad);
}

Quad image_quad(Artwork& artwork, Name sheet, Rect area, const ImageStyle& style) {
  const FrameArt& frame = artwork.frame(sheet, style.frame);
  Quad quad = upright_quad(area, style.tint, frame.flags | (style.additive ? Quad::additive : 0));
  quad.source = frame.region;
  return quad;
}

/// Of no width if `source` misses the image.
AtlasRegion part_of(AtlasRegion whole, Rect source) {
  const Rect bounds{0, 0, static_cast<float>(whole.width), static_cast<float>(whole.height)};
  const IVec2 first = floor_to_int(bounds.clamp(source.min()));
  const IVec2 size = floor_to_int(bounds.clamp(source.max())) - first;
  if (min(size.x, size.y) <= 0) return {};
  return {static_cast<std::uint16_t>(whole.x + first.x),
          static_cast<std::uint16_t>(whole.y + first.y), static_cast<std::uint16_t>(size.x),
          static_cast<std::uint16_t>(size.y), whole.page};
}

/// The tiles that can be seen between `low` and `high`, where one starts at `origin`.
std::vector<Strip> tile_strips(float origin, float low, float high, float seen_low, float seen_high,
                               int texels, float scale) {
  constexpr int max_strips = 4096;
  const float size = static_cast<float>(texels) * scale;
  const int first = floor_to_int((std::max(low, seen_low) - origin) / size);
  std::vector<Strip> strips;
  for (int count = 0; count < max_strips; ++count) {
    const float tile = origin + ((static_cast<float>(first) + static_cast<float>(count)) * size);
    if (!(tile < std::min(high, seen_high))) break;
    const float start = std::max(tile, low);
    const float end = std::min(tile + size, high);
    const int first_texel = std::clamp(floor_to_int((start - tile) / scale), 0, texels - 1);
    const int end_texel = std::clamp(ceil_to_int((end - tile) / scale), first_texel + 1, texels);
    if (end > start) strips.push_back({start, end - start, first_texel, end_texel - first_texel});
  }
  return strips;
}

std::array<Strip, 3> slice_strips(float start, float size, int texels, int border, float scale) {
  border = std::clamp(border, 0, (texels - 1) / 2);
  const float edge = std::min(static_cast<float>(border) * scale, size / 2);
  return {{{start, edge, 0, border},
           {start + edge, size - (2 * edge), border, texels - (2 * border)},
           {start + size - edge, edge, texels - border, border}}};
}

}  // namespace

SpriteWriter::SpriteWriter(const Canvas& canvas)
    : list_(canvas.list_),
      artwork_(canvas.artwork_),
      recent_(&artwork_->recent_sheets()),
      view_center_(canvas.visible_area().center()),
      half_view_(canvas.visible_area().size() / 2),
      mip_below_scale_(least_pixels_per_texel / pixels_per_unit(*list_)) {}

void SpriteWriter::use_mip(Quad& quad) const { artwork_->use_mip(quad, pixels_per_unit(*list_)); }

const FrameArt& SpriteWriter::load(Name sheet, int frame) const {
  return artwork_->frame(sheet, frame);
}

void Canvas::sprite(Name sheet, Vec2 position, const SpriteStyle& style) {
  SpriteWriter(*this).add(sheet, position, style);
}

void Canvas::stretch(Name sheet, Rect area, const ImageStyle& style) {
  Quad quad = image_quad(*artwork_, sheet, area, style);
  if (!can_be_seen(quad, visible_area())) return;
  artwork_->use_mip(quad, pixels_per_unit(*list_));
  add_if_seen(*list_, style.layer, quad);
}

void Canvas::piece(Name image, Rect source, Vec2 corner, Vec2 across, Vec2 down,
                   const ImageStyle& style) {
  Quad quad{.corner = corner, .across = across, .down = down, .color = to_rgba8(style.tint)};
  if (quad.color[3] == 0 || !can_be_seen(quad, visible_area())) return;
  unsigned flags = artwork_->image_flags() | (style.additive ? Quad::additive : 0);
  if (across.x * across.y != 0 || down.x * down.y != 0) flags &= ~unsigned{Quad::snap};
  if (image.empty()) flags &= Quad::snap | Quad::additive;
  quad.flags = static_cast<std::uint16_t>(flags);
  if (!image.empty()) {
    quad.source = part_of(artwork_->image(image), source);
    if (quad.source.width == 0) return;
    artwork_->use_mip(quad, pixels_per_unit(*list_));
  }
  list_->append(style.layer) = quad;
}

Picture::Picture(ImageAsset image) {
  static std::atomic<std::uint64_t> count;
  if (image.pixels.empty()) return;
  image_ = std::make_shared<const ImageAsset>(std::move(image));
  id_ = ++count;
}

void Canvas::picture(const Picture& picture, Rect area, const ImageStyle& style, Rect source) {
  Quad quad = upright_quad(
      area, style.tint,
      Quad::textured | Quad::snap | Quad::smooth | (style.additive ? Quad::additive : 0));
  if (picture.image() == nullptr || !can_be_seen(quad, visible_area())) return;
  quad.source = artwork_->picture(picture);
  if (source != Rect{}) quad.source = part_of(quad.source, source);
  if (quad.source.width > 0) add_if_seen(*list_, style.layer, quad);
}

void Canvas::tile(Name sheet, Rect area, const ImageStyle& style) {
  TW_ASSERT(style.scale > 0, "tiles have a scale of ", style.scale);
  const Quad quad = image_quad(*artwork_, sheet, area, style);
  const Rect seen = visible_area();
  const Vec2 origin = area.min() + style.scroll;
  const auto columns = tile_strips(origin.x, area.x, area.max().x, seen.x, seen.max().x,
                                   quad.source.width, style.scale);
  const auto rows = tile_strips(origin.y, area.y, area.max().y, seen.y, seen.max().y,
                                quad.source.height, style.scale);
  for (const Strip& row : rows) {
    for (const Strip& column : columns) add_piece(*list_, quad, style.layer, column, row);
  }
}

void Canvas::nine_slice(Name sheet, Rect area, int border, const ImageStyle& style) {
  const Quad quad = image_quad(*artwork_, sheet, area, style);
  const auto columns = slice_strips(area.x, area.width, quad.source.width, border, style.scale);
  const auto rows = slice_strips(area.y, area.height, quad.source.height, border, style.scale);
  for (const Strip& row : rows) {
    for (const Strip& column : columns) add_piece(*list_, quad, style.layer, column, row);
  }
}

int Canvas::clip_frame(Name sheet, Name clip, std::int64_t age_ticks) const {
  const SheetAsset& asset = artwork_->sheet(sheet);
  if (const Clip* found = asset.clip(clip)) return found->frame_at(age_ticks);
  std::vector<std::string_view> names;
  names.reserve(asset.clips.size());
  for (const Clip& each : asset.clips) names.push_back(each.name.text());
  fail("canvas.unknown_clip", {"the sheet '", sheet, "' has no clip '", clip, "'"},
       {suggest_name(clip.text(), names)});
}

int Canvas::named_frame(Name sheet, Name frame) const {
  const SheetAsset& asset = artwork_->sheet(sheet);
  if (const int index = asset.frame_index(frame); index >= 0) return index;
  std::vector<std::string_view> names;
  for (const SheetFrame& each : asset.frames) {
    if (!each.name.empty()) names.push_back(each.name.text());
  }
  fail("canvas.unknown_frame", {"the sheet '", sheet, "' has no frame '", frame, "'"},
       {suggest_name(frame.text(), names)});
}

Vec2 Canvas::frame_size(Name sheet, int frame) const { return artwork_->frame(sheet, frame).size; }

Rect Canvas::visible_area() const { return list_->placement.visible_area; }

float Canvas::scale() const { return pixels_per_unit(*list_); }

void Canvas::push_clip(Rect area) { list_->push_clip(area); }

void Canvas::pop_clip() { list_->pop_clip(); }

}  // namespace tw
