#include <tickwork/lua/function.hpp>
#include <tickwork/lua_game/lua_game.hpp>
#include <tickwork/state/value_writer.hpp>
#include <tickwork/tile_map/tile_map.hpp>

namespace tw::lua {
namespace {

/// Reaches a script as a plain table, which is empty if the designer set nothing.
struct PropertyTable {
  const MapProperties* properties = nullptr;

  void tw_write(ValueWriter& writer) const {
    if (properties != nullptr && properties->values.is_object()) {
      write_any_value(writer, properties->values);
    } else {
      writer.begin_object();
      writer.end_object();
    }
  }
  // It is only ever a result.
  void tw_read(ValueReader& /*reader*/, const Json& /*json*/) {}
  void tw_hash(StateHasher& /*hasher*/) const {}
};

struct TileTable {
  Name layer;
  IVec2 cell;
  Vec2 center;
  Name class_;
  Name tileset;
  int id = 0;
  PropertyTable properties;
  TW_FIELDS(layer, cell, center, class_, tileset, id, properties)
};

/// By its class, or else by its tileset and ID.
struct TileChoice {
  Name class_;
  Name tileset;
  int id = 0;
  TW_FIELDS(class_, tileset, id)
};

struct ObjectTable {
  Name name;
  Name class_;
  Vec2 center;  ///< In pixels of the map, like the points.
  Vec2 size;
  float rotation = 0;
  Vector<Vec2> points;
  PropertyTable properties;
  TW_FIELDS(name, class_, center, size, rotation, points, properties)
};

ObjectTable table_of(const MapObject& object) {
  Vector<Vec2> points;
  for (const Vec2 point : object.points) {
    points.push_back(object.position + rotate(point, object.rotation));
  }
  return {object.name,     object.class_name, object.center(),     object.size,
          object.rotation, std::move(points), {&object.properties}};
}

std::optional<TileTable> tile_at(Entity level, Vec2 point, std::optional<Name> layer) {
  const TileMapRef map(level);
  const TileHit hit = map.at(point, layer.value_or(Name()));
  if (!hit) return std::nullopt;
  return TileTable{.layer = map.asset().layers[static_cast<std::size_t>(hit.layer)].name,
                   .cell = hit.cell,
                   .center = map.center_of(hit.layer, hit.cell),
                   .class_ = hit.kind->class_name,
                   .tileset = hit.kind->tileset,
                   .id = hit.kind->id,
                   .properties = {&hit.kind->properties}};
}

Tile chosen_tile(const TileMapAsset& map, const TileChoice& choice) {
  const bool by_class = !choice.class_.empty();
  const Tile tile =
      by_class ? map.find_tile(choice.class_) : map.find_tile(choice.tileset, choice.id);
  if (tile) return tile;
  if (by_class)
    fail("map.unknown_tile", {"'", map.name, "' has no tile of class '", choice.class_, "'"});
  fail("map.unknown_tile",
       {"'", map.name, "' has no tile ", choice.id, " of '", choice.tileset, "'"});
}

void set_tile(Entity level, Vec2 point, Name layer, std::optional<TileChoice> choice) {
  const TileMapRef map(level);
  // An LDtk world has a layer of this name for each level.
  const int found = map.at(point, layer).layer;
  const int index = found >= 0 ? found : map.layer(layer);
  map.set(index, map.cell_at(index, point), choice ? chosen_tile(map.asset(), *choice) : Tile{});
}

Vector<ObjectTable> map_objects(Entity level, std::optional<Name> class_name) {
  Vector<ObjectTable> found;
  for (const MapLayer& layer : TileMapRef(level).asset().layers) {
    for (const MapObject& object : layer.objects) {
      if (!class_name || object.class_name == *class_name) found.push_back(table_of(object));
    }
  }
  return found;
}

const Function tile_map_functions[] = {
    {"Entity:tile_at(point, layer)", "The front tile of its map at a point of the world, or nil.",
     &tile_at},
    {"Entity:solid_at(point)", "Whether the point is in a tile's shape that is not one-way.",
     [](Entity level, Vec2 point) { return TileMapRef(level).solid_at(point); }},
    {"Entity:set_tile(point, layer, tile)", "Changes the cell at a point. No tile empties it.",
     &set_tile, Side::game},
    {"Entity:map_area()", "Around all the cells of its map, in pixels of the map.",
     [](Entity level) { return TileMapRef(level).asset().area; }},
    {"Entity:map_properties()", "What the designer gave its map as a whole.",
     [](Entity level) { return PropertyTable{&TileMapRef(level).asset().properties}; }},
    {"Entity:map_objects(class)", "The objects of its map, or those of one class.", &map_objects},
    {"Entity:source_object()", "The object of a map that it was born from, or nil.",
     [](Entity entity) {
       const MapObject* const object = map_object_of(entity);
       return object != nullptr ? std::optional(table_of(*object)) : std::nullopt;
     }},
};

}  // namespace
}  // namespace tw::lua
