#include "ldtk_levels.hpp"

#include <algorithm>
#include <set>

#include <tickwork/json/json_writer.hpp>

namespace tw::maps {
namespace {

Json read_fields(Node owner) {
  Json values = Json::object();
  for (const Node& field : owner["fieldInstances"].items())
    values.set(field["__identifier"].text(), field["__value"].json());
  return values;
}

void set_property(TileKind& kind, std::string_view key, Json value) {
  merge_properties(kind.properties.values, Json::object({{std::string(key), std::move(value)}}));
}

/// Enum tags and custom data.
void describe_tiles(Node tileset, std::span<TileKind> kinds) {
  const auto change = [&](Node id, auto how) {
    if (const auto index = static_cast<std::size_t>(id.integer(0)); index < kinds.size())
      how(kinds[index]);
  };
  for (const Node& tag : tileset["enumTags"].items()) {
    for (const Node& id : tag["tileIds"].items()) {
      change(id, [&](TileKind& kind) {
        if (kind.class_name.empty()) kind.class_name = tag["enumValueId"].name();
        set_property(kind, tag["enumValueId"].text(), true);
      });
    }
  }
  for (const Node& custom : tileset["customData"].items())
    change(custom["tileId"],
           [&](TileKind& kind) { set_property(kind, "data", custom["data"].text()); });
}

}  // namespace

Node LdtkLevels::definition(std::string_view list, Node uid) const {
  for (const Node& each : definitions_[list].items()) {
    if (each["uid"].json() == uid.json()) return each;
  }
  uid.refuse("map.bad_value", {"none of the project's ", list, " has the UID ", uid.integer()});
}

LdtkLevels::KindRange LdtkLevels::kinds_of_tileset(Node uid, Node layer_definition, int cell_size) {
  const Node tileset = definition("tilesets", uid);
  const int side = tileset.required("tileGridSize").integer(1);
  // A tile of another size than its cell is placed by the layer's pivot.
  const Vec2 pivot = layer_definition.pair("tilePivotX", "tilePivotY");
  const Vec2 offset = (pivot - Vec2{0, 1}) * static_cast<float>(cell_size - side);
  const auto [found, is_new] = tilesets_.try_emplace({uid.integer(), offset.x, offset.y});
  if (!is_new) return found->second;

  const int padding = tileset["padding"].integer(0);
  const int pitch = side + tileset["spacing"].integer(0);
  const auto fitting = [&](std::string_view key) {
    return max((tileset.required(key).integer(0) - (2 * padding) + pitch - 1) / pitch, 0);
  };
  const int columns = fitting("pxWid");
  const std::uint32_t first =
      MapImport::add_kinds(map, tileset, std::int64_t{columns} * fitting("pxHei"));
  // The editor's own icons are not in the project, and so are not drawn.
  TileKind kind{.tileset = tileset["identifier"].name(),
                .color = {0, 0, 0, 0},
                .size = to_vec2({side, side}),
                .offset = offset};
  if (tileset.has("relPath")) {
    kind.image = import_.image_beside(tileset["relPath"], import_.import.path()).name;
    kind.color = {};
  }
  const std::span<TileKind> kinds = std::span(map.kinds).subspan(first);
  for (TileKind& each : kinds) {
    const Vec2 corner =
        to_vec2(IVec2{padding, padding} + (IVec2{kind.id % columns, kind.id / columns} * pitch));
    kind.source = Rect::from_corners(corner, corner + kind.size);
    each = kind;
    ++kind.id;
  }
  describe_tiles(tileset, kinds);
  return found->second = {first, kind.id};
}

const std::map<int, Tile>& LdtkLevels::kinds_of_values(Node layer_definition, int cell_size) {
  const auto [found, is_new] = values_.try_emplace(layer_definition["uid"].integer());
  if (!is_new) return found->second;
  for (const Node& value : layer_definition["intGridValues"].items()) {
    const std::uint32_t index = MapImport::add_kinds(map, value, 1);
    TileKind& kind = map.kinds[index];
    kind = {.tileset = layer_definition["identifier"].name(),
            .id = value.required("value").integer(),
            .class_name = value["identifier"].name(),
            .color = value["color"].color(),
            .size = to_vec2({cell_size, cell_size})};
    for (const Node& group : layer_definition["intGridValuesGroups"].items()) {
      if (group["uid"].json() == value["groupUid"].json())
        set_property(kind, "group", group["identifier"].text());
    }
    found->second[kind.id] = {index};
  }
  return found->second;
}

Tile LdtkLevels::kind_of_picture(Node picture) {
  const auto [found, is_new] = pictures_.try_emplace(to_string(picture.json()));
  if (!is_new || !picture.has("tilesetUid")) return found->second;
  const Node tileset = definition("tilesets", picture["tilesetUid"]);
  if (!tileset.has("relPath")) return {};
  const std::uint32_t index = MapImport::add_kinds(map, picture, 1);
  const Vec2 corner = picture.pair("x", "y");
  const Vec2 size = picture.pair("w", "h");
  map.kinds[index] = {.id = -1,
                      .image = import_.image_beside(tileset["relPath"], import_.import.path()).name,
                      .source = Rect::from_corners(corner, corner + size),
                      .size = size};
  return found->second = {index};
}

void LdtkLevels::add(Node level, Vec2 corner) {
  const Vec2 size = level.pair("pxWid", "pxHei");
  const MapLevel about{.name = level.required("identifier").name(),
                       .area = {corner.x, corner.y, size.x, size.y},
                       .background = level["__bgColor"].color(),
                       .properties = {read_fields(level)}};
  map.area = map.levels.empty() ? about.area
                                : Rect::from_corners(min(map.area.min(), corner),
                                                     max(map.area.max(), about.area.max()));
  map.levels.push_back(about);
  add_background(level, about);
  std::vector<Node> instances = level["layerInstances"].items();
  std::ranges::reverse(instances);  // LDtk lists the front layer first.
  for (const Node& instance : instances) add_layer(instance, about);
}

void LdtkLevels::add_background(Node level, const MapLevel& about) {
  MapLayer layer{.name = "background",
                 .level = about.name,
                 .kind = MapLayerKind::image,
                 .tint = about.background,
                 .image_area = about.area};
  map.layers.push_back(layer);
  if (!level.has("bgRelPath") || !level.has("__bgPos")) return;
  const Node place = level["__bgPos"];
  const std::vector<Node> crop = place["cropRect"].items();
  if (crop.size() != 4) place.refuse("map.bad_value", {"'cropRect' must be four numbers"});
  layer.tint = {};
  layer.image = import_.image_beside(level["bgRelPath"], import_.import.path()).name;
  layer.image_source = {crop[0].number(), crop[1].number(), crop[2].number(), crop[3].number()};
  const Vec2 corner = about.area.min() + place["topLeftPx"].pair();
  layer.image_area =
      Rect::from_corners(corner, corner + (layer.image_source.size() * place["scale"].pair()));
  map.layers.push_back(layer);
}

void LdtkLevels::add_layer(Node instance, const MapLevel& about) {
  const Node layer_definition = definition("layers", instance.required("layerDefUid"));
  const int side = instance.required("__gridSize").integer(1, max_source_image_side);
  const IVec2 size{instance["__cWid"].integer(0, max_map_cell),
                   instance["__cHei"].integer(0, max_map_cell)};
  MapLayer layer{.name = instance.required("__identifier").name(), .level = about.name};
  layer.grid = {.cell_size = {side, side},
                .origin = about.area.min() + instance.pair("__pxTotalOffsetX", "__pxTotalOffsetY")};
  layer.visible = instance["visible"].flag(true);
  layer.tint.a = instance["__opacity"].number(1);
  layer.parallax = Vec2{1, 1} - layer_definition.pair("parallaxFactorX", "parallaxFactorY");
  layer.parallax_origin = about.area.center();

  enum Type : std::uint8_t { int_grid, entities, tiles, auto_layer };
  const std::size_t type =
      instance.required("__type").choice({"IntGrid", "Entities", "Tiles", "AutoLayer"});
  if (type == entities) return add_entities(instance, std::move(layer));
  import_.count_cells(instance, size);
  layer.bounds.last = size - IVec2{1, 1};
  if (type != int_grid)
    return add_tiles(instance, instance[type == tiles ? "gridTiles" : "autoLayerTiles"],
                     std::move(layer));
  if (instance.has("__tilesetDefUid")) {
    MapLayer look = layer;
    look.name = Name::intern(concat({layer.name, "/tiles"}));
    add_tiles(instance, instance["autoLayerTiles"], std::move(look));
    layer.visible = false;
  }
  add_values(instance, std::move(layer));
}

void LdtkLevels::add_tiles(Node instance, Node tiles, MapLayer layer) {
  const Node uid = instance["__tilesetDefUid"];
  const KindRange kinds = uid.json().is_null()
                              ? KindRange{}
                              : kinds_of_tileset(uid, definition("layers", instance["layerDefUid"]),
                                                 layer.grid.cell_size.x);
  const MapGrid grid{.cell_size = layer.grid.cell_size};
  CellGatherer gatherer;
  std::set<std::pair<int, int>> covered;
  for (const Node& each : tiles.items()) {
    const int id = each.required("t").integer(0);
    if (id >= kinds.count) {
      import_.warn(each, "map.unknown_tile",
                   {"the tileset has no tile ", id, ", so it and any like it are left out"},
                   "Open the project in LDtk, and save it again.");
      continue;
    }
    const int flips = each["f"].integer(0, 3);
    const Tile tile{(kinds.first + id) | (flips % 2 == 1 ? Tile::flip_x : 0) |
                    (flips >= 2 ? Tile::flip_y : 0)};
    const Vec2 at = each.required("px").pair();
    if (max(abs(at.x), abs(at.y)) >= max_map_cell)
      each.refuse("map.too_large", {"this tile is too far out"});
    const IVec2 cell = grid.cell_at(at + (to_vec2(grid.cell_size) / 2));
    const Decoration decoration{cell, at - grid.cell_box(cell).min(), tile, each["a"].number(1)};
    // The grid is drawn first, so it may take only what nothing earlier lies under.
    const bool is_first = covered.emplace(cell.x, cell.y).second;
    if (is_first && decoration.offset == Vec2{} && decoration.opacity == 1) {
      gatherer.set(cell, tile);
      continue;
    }
    layer.decorations.push_back(decoration);
    const IVec2 other = cell + floor_to_int({sign(decoration.offset.x), sign(decoration.offset.y)});
    covered.insert({{other.x, cell.y}, {cell.x, other.y}, {other.x, other.y}});
  }
  gatherer.move_into(layer);
  map.layers.push_back(std::move(layer));
}

void LdtkLevels::add_values(Node instance, MapLayer layer) {
  layer.kind = MapLayerKind::values;
  const std::map<int, Tile>& kinds =
      kinds_of_values(definition("layers", instance["layerDefUid"]), layer.grid.cell_size.x);
  const IVec2 size = layer.bounds.last + IVec2{1, 1};
  const std::vector<Node> values = instance.required("intGridCsv").items();
  if (values.size() != static_cast<std::size_t>(size.x) * size.y)
    instance.refuse("map.bad_cells", {"this layer has ", values.size(), " values, and should have ",
                                      size.x * size.y});
  CellGatherer gatherer;
  int index = 0;
  for (const Node& value : values) {
    if (const auto found = kinds.find(value.integer()); found != kinds.end())
      gatherer.set({index % size.x, index / size.x}, found->second);
    ++index;
  }
  gatherer.move_into(layer);
  map.layers.push_back(std::move(layer));
}

void LdtkLevels::add_entities(Node instance, MapLayer layer) {
  layer.kind = MapLayerKind::objects;
  for (const Node& entity : instance["entityInstances"].items()) {
    MapObject object{.id = ++entity_count_,
                     .name = entity["iid"].name(),
                     .class_name = entity.required("__identifier").name(),
                     .position = layer.grid.origin + entity.required("px").pair(),
                     .size = entity.pair("width", "height"),
                     .pivot = entity["__pivot"].pair(),
                     .tile = kind_of_picture(entity["__tile"]),
                     .properties = {read_fields(entity)}};
    if (object.tile) object.shape = MapShape::tile;
    if (entity["__tags"].json().size() != 0)
      object.properties.values.set("__tags", entity["__tags"].json());
    layer.objects.push_back(std::move(object));
  }
  map.layers.push_back(std::move(layer));
}

}  // namespace tw::maps
