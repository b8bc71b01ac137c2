#include "tiled_objects.hpp"

#include "map_builder.hpp"

namespace tw::maps {
namespace {

Json property_list(Node list);

Json property_value(Node property) {
  constexpr std::int64_t exact = std::int64_t{1} << 53U;
  const std::string_view type = property["type"].text();
  const Node value = property["value"];
  if (type == "int" || type == "object") return value.whole(-exact, exact);
  if (type == "float") return value.real();
  if (type == "bool") return value.flag();
  if (type == "class") return value.json().is_object() ? value.json() : property_list(value);
  if (type == "list") {
    Json items = Json::array();
    for (const Node& item : value.items()) items.push_back(property_value(item));
    return items;
  }
  return value.json().is_null() ? Json("") : value.json();
}

Json property_list(Node list) {
  Json values = Json::object();
  for (const Node& property : list.items())
    values.set(property["name"].text(), property_value(property));
  return values;
}

void read_text(Node text, MapObject& object) {
  object.shape = MapShape::text;
  object.text = text["text"].text();
  object.text_size = text["pixelsize"].number(16);
  object.color = text["color"].color({0, 0, 0, 1});
  object.text_align = {
      static_cast<float>(text["halign"].choice({"left", "center", "right", "justify"}) % 3) / 2,
      static_cast<float>(text["valign"].choice({"top", "center", "bottom"})) / 2};
}

/// Four arcs, at the corners of a box.
std::vector<Vec2> rounded_outline(Vec2 size, Vec2 radius) {
  constexpr int steps = 3;
  const Vec2 reach = (size / 2) - radius;
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 side{quarter == 0 || quarter == 3 ? 1.0F : -1.0F, quarter < 2 ? 1.0F : -1.0F};
    for (int step = 0; step <= steps; ++step) {
      const float angle =
          static_cast<float>(((quarter * steps) + step) % (4 * steps)) * (pi / 2 / steps);
      points.push_back((size / 2) + (reach * side) + (from_angle(angle) * radius));
    }
  }
  return points;
}

}  // namespace

Json read_tiled_properties(Node owner) {
  const Node properties = owner["properties"];
  // Before Tiled 1.2, JSON held them as an object.
  return properties.json().is_array() ? property_list(properties) : properties.json();
}

Name read_tiled_class(Node owner) {
  return (owner["class"].text().empty() ? owner["type"] : owner["class"]).name();
}

void read_tiled_object(Node node, MapObject& object) {
  object.id = node["id"].integer(0, INT32_MAX);
  if (node.has("name")) object.name = node["name"].name();
  if (const Name class_name = read_tiled_class(node); !class_name.empty())
    object.class_name = class_name;
  object.position = node.pair("x", "y");
  object.size = node.pair("width", "height", object.size);
  if (node.has("rotation")) object.rotation = radians(node["rotation"].number());
  object.visible = node["visible"].flag(object.visible);
  merge_properties(object.properties.values, read_tiled_properties(node));

  if (node["ellipse"].flag()) object.shape = MapShape::ellipse;
  if (node["capsule"].flag()) object.shape = MapShape::capsule;
  if (node["point"].flag()) object.shape = MapShape::point;
  if (node.has("text")) read_text(node["text"], object);
  object.color.a = node["opacity"].number(object.color.a);
  for (const auto& [key, shape] :
       {std::pair("polygon", MapShape::polygon), std::pair("polyline", MapShape::polyline)}) {
    if (!node.has(key)) continue;
    object.shape = shape;
    object.points.clear();
    for (const Node& point : node[key].items()) object.points.push_back(point.pair("x", "y"));
  }
}

std::vector<Vec2> outline_of(const MapObject& object) {
  const Vec2 size = object.size;
  const float radius = min(size.x, size.y) / 2;
  switch (object.shape) {
    case MapShape::rectangle:
      return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    case MapShape::ellipse:
      return rounded_outline(size, size / 2);
    case MapShape::capsule:
      return rounded_outline(size, {radius, radius});
    default:
      return object.points;
  }
}

void project_isometric(MapObject& object, const MapGrid& grid) {
  const Vec2 cell = to_vec2(grid.cell_size);
  const auto project = [&](Vec2 at) {
    return Vec2{(at.x - at.y) * cell.x / cell.y, at.x + at.y} / 2;
  };
  object.position = project(object.position) + grid.origin + Vec2{cell.x / 2, 0};
  if (object.shape <= MapShape::capsule && object.size != Vec2{}) {
    object.points = outline_of(object);
    object.shape = MapShape::polygon;
    object.size = {};
  }
  for (Vec2& point : object.points) point = project(point);
}

}  // namespace tw::maps
