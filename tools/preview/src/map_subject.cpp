#include <tickwork/core/fault.hpp>
#include <tickwork/map_view/map_painter.hpp>

#include "subject.hpp"

namespace tw::preview {
namespace {

/// Objects that a game would not draw.
void outline_object(Canvas& canvas, const MapObject& object) {
  const ShapeStyle style{.color = Color::rgba(0xffffffb0), .layer = INT32_MAX};
  const TilePlacement box = object.placement();
  std::vector<Vec2> points;
  points.reserve(object.points.size());
  for (const Vec2 point : object.points)
    points.push_back(object.position + rotate(point, object.rotation));
  if (points.empty() && object.size == Vec2{}) return canvas.circle(object.position, 2, style);
  if (object.shape == MapShape::ellipse) {
    constexpr int steps = 24;
    for (int step = 0; step < steps; ++step)
      points.push_back(
          box.at((from_angle(tau * static_cast<float>(step) / steps) + Vec2{1, 1}) / 2));
  }
  if (points.empty()) points = {box.at({0, 0}), box.at({1, 0}), box.at({1, 1}), box.at({0, 1})};
  if (object.shape != MapShape::polyline) points.push_back(points.front());
  for (std::size_t index = 1; index < points.size(); ++index)
    canvas.line(points[index - 1], points[index], style);
}

class MapSubject final : public Subject {
public:
  explicit MapSubject(const TileMapAsset& map) : map_(map), area_(map.area) {
    area_.width = max(area_.width, 16.0F);
    area_.height = max(area_.height, 16.0F);
  }

  [[nodiscard]] IVec2 natural_size() const override {
    return {ceil_to_int(area_.width), ceil_to_int(area_.height)};
  }

  void draw(Drawing& drawing, const Viewpoint& viewpoint) override {
    if (map_.background.a > 0) drawing.background = map_.background.with_alpha(1);
    look_at_area(drawing, area_, viewpoint);
    Canvas canvas = drawing.world();
    painter_.draw(canvas, map_, {.seconds = viewpoint.seconds, .parallax = false});
    for (const MapLayer& layer : map_.layers) {
      for (const MapObject& object : layer.objects) {
        if (layer.visible && object.visible && object.shape < MapShape::tile)
          outline_object(canvas, object);
      }
    }
  }

private:
  const TileMapAsset& map_;
  Rect area_;
  MapPainter painter_;
};

}  // namespace

std::unique_ptr<Subject> make_map_subject(Content& content, Name name,
                                          const PreviewOptions& options) {
  if (options.part.empty()) return std::make_unique<MapSubject>(*content.find<TileMapAsset>(name));
  const std::string prefix = concat({name, "/"});
  if (const auto* part = content.find<TileMapAsset>(Name::intern(prefix + options.part)))
    return std::make_unique<MapSubject>(*part);
  std::vector<std::string_view> parts;
  for (const StoredAsset& each : content.stored(TileMapAsset::kind)) {
    if (each.name.text().starts_with(prefix))
      parts.push_back(each.name.text().substr(prefix.size()));
  }
  throw Fault({.code = "preview.unknown_part",
               .message = concat({"the map has no level or world '", options.part, "'"}),
               .remedy = parts.empty() ? "Only an LDtk project has any."
                                       : suggest_name(options.part, parts)});
}

}  // namespace tw::preview
