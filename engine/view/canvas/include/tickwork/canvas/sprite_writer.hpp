#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/quads.hpp>

namespace tw {

struct FrameArt {
  AtlasRegion region;
  std::uint16_t flags = 0;  ///< Of a quad that shows it.
  Vec2 size;
  Vec2 pivot;
};

struct RecentSheet {
  std::uint64_t id = 0;
  std::span<const FrameArt> frames;
};

using RecentSheets = std::array<RecentSheet, 256>;

/// `Canvas::sprite`, inline, for loops over many thousands. Keep one no longer than a frame.
class SpriteWriter {
public:
  explicit SpriteWriter(const Canvas& canvas);

  [[gnu::always_inline]] void add(Name sheet, Vec2 position, const SpriteStyle& style) {
    const RecentSheet& recent = (*recent_)[sheet.id() % recent_->size()];
    const auto index = static_cast<std::size_t>(style.frame);
    const bool known = recent.id == sheet.id() && index < recent.frames.size();
    const FrameArt& frame = known ? recent.frames[index] : load(sheet, style.frame);

    const Vec2 scale{style.flip_x ? -style.scale.x : style.scale.x,
                     style.flip_y ? -style.scale.y : style.scale.y};
    const Vec2 size = frame.size * scale;
    const Vec2 pivot = frame.pivot * scale;
    if (style.rotation == 0) [[likely]] {
      const Vec2 corner = position - pivot;
      if (!is_in_sight(corner + (size / 2), magnitudes(size))) return;
      write(frame, style, position.y, corner, {size.x, 0}, {0, size.y}, frame.flags);
      return;
    }
    const Vec2 x_axis{std::cos(style.rotation), std::sin(style.rotation)};
    const Vec2 y_axis = perpendicular(x_axis);
    const Vec2 corner = position - (x_axis * pivot.x) - (y_axis * pivot.y);
    const Vec2 across = x_axis * size.x;
    const Vec2 down = y_axis * size.y;
    if (!is_in_sight(corner + ((across + down) / 2), magnitudes(across) + magnitudes(down))) {
      return;
    }
    write(frame, style, position.y, corner, across, down, frame.flags & ~unsigned{Quad::snap});
  }

private:
  [[nodiscard]] const FrameArt& load(Name sheet, int frame) const;
  void use_mip(Quad& quad) const;

  // No member is multiplied here. A vector load would take in its neighbours too, and multiplying
  // those bytes as tiny floats is slow.
  [[nodiscard]] bool is_in_sight(Vec2 center, Vec2 size) const {
    const Vec2 gap = magnitudes(center - view_center_);
    const Vec2 reach = (size / 2) + half_view_;
    return gap.x < reach.x && gap.y < reach.y;
  }

  // Field by field, where it will stay: copying a quad that was just put together stalls the CPU.
  [[gnu::always_inline]] void write(const FrameArt& frame, const SpriteStyle& style, float y,
                                    Vec2 corner, Vec2 across, Vec2 down, unsigned flags) {
    Quad& quad = style.sort_y ? list_->append_sorted(style.layer, y) : list_->append(style.layer);
    quad.corner = corner;
    quad.across = across;
    quad.down = down;
    quad.source = frame.region;
    quad.flags = static_cast<std::uint16_t>(flags | (style.additive ? Quad::additive : 0));
    quad.color = to_rgba8(style.tint);
    quad.second = style.flash > 0 ? to_rgba8(style.flash_color.with_alpha(style.flash)) : Rgba8{};
    if ((flags & Quad::smooth) != 0) {
      const Vec2 scale = magnitudes(style.scale);
      if (max(scale.x, scale.y) < mip_below_scale_) use_mip(quad);
    }
  }

  DrawList* list_;
  Artwork* artwork_;
  const RecentSheets* recent_;
  Vec2 view_center_;
  Vec2 half_view_;
  float mip_below_scale_;
};

}  // namespace tw
