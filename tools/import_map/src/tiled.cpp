#include <algorithm>
#include <array>

#include <tickwork/import_map/import_map.hpp>

#include "map_builder.hpp"
#include "tiled_cells.hpp"
#include "tiled_objects.hpp"
#include "tiled_tilesets.hpp"
#include "tiled_xml.hpp"

namespace tw {
namespace maps {
namespace {

/// Tilesets by the global ID of their first tile.
using GlobalIds = std::map<std::uint32_t, const Tileset*>;

MapGrid read_grid(Node root) {
  MapGrid grid{.cell_size = {root.required("tilewidth").integer(1, max_source_image_side),
                             root.required("tileheight").integer(1, max_source_image_side)}};
  grid.orientation = static_cast<MapOrientation>(
      root["orientation"].choice({"orthogonal", "isometric", "staggered", "hexagonal"}));
  if (grid.orientation == MapOrientation::isometric)
    grid.origin.x = (root["height"].number() - 1) * static_cast<float>(grid.cell_size.x) / 2;
  if (grid.orientation == MapOrientation::hexagonal)
    grid.hex_side = root["hexsidelength"].integer(0);
  if (grid.orientation >= MapOrientation::staggered) {
    grid.stagger_columns = root["staggeraxis"].choice({"y", "x"}) == 1;
    grid.stagger_even = root["staggerindex"].choice({"odd", "even"}) == 1;
  }
  return grid;
}

Rect area_of_cells(const MapGrid& grid, const CellRange& cells) {
  if (cells.empty()) return {};
  Rect area = grid.cell_box(cells.first);
  // The cells next to the corners too, since they may be staggered further out.
  for (const int x : {cells.first.x, cells.first.x + 1, cells.last.x}) {
    for (const int y : {cells.first.y, cells.first.y + 1, cells.last.y}) {
      if (!cells.contains({x, y})) continue;
      const Rect box = grid.cell_box({x, y});
      area = Rect::from_corners(min(area.min(), box.min()), max(area.max(), box.max()));
    }
  }
  return area;
}

class TiledReader {
public:
  TiledReader(MapImport& import, Node root)
      : import_(import),
        root_(root),
        grid_(read_grid(root)),
        tilesets_(import, map_, grid_.cell_size) {}

  TileMapAsset read() && {
    map_.background = root_["backgroundcolor"].color(map_.background);
    map_.properties.values = read_tiled_properties(root_);
    for (const Node& entry : root_["tilesets"].items())
      add_tileset(entry, import_.import.path(), ids_);

    MapLayer base{.grid = grid_,
                  .parallax_origin = root_.pair("parallaxoriginx", "parallaxoriginy")};
    if (!root_["infinite"].flag()) base.bounds.last = size_of(root_) - IVec2{1, 1};
    if (grid_.orientation == MapOrientation::orthogonal) {
      const std::size_t order =
          root_["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});
      base.right_to_left = order >= 2;
      base.bottom_to_top = order % 2 == 1;
    }
    for (const Node& layer : root_["layers"].items()) read_layer(layer, base);

    CellRange cells = base.bounds;
    for (const MapLayer& layer : map_.layers) {
      if (layer.bounds.empty()) continue;
      cells.include(layer.bounds.first);
      cells.include(layer.bounds.last);
    }
    map_.area = area_of_cells(grid_, cells);
    return std::move(map_);
  }

private:
  struct Template {
    MapObject object;
    const Tileset* tileset = nullptr;
  };

  static IVec2 size_of(Node node) {
    return {node.required("width").integer(0, max_map_cell / 2),
            node.required("height").integer(0, max_map_cell / 2)};
  }

  void add_tileset(Node entry, std::string_view from, GlobalIds& ids) {
    const auto first =
        static_cast<std::uint32_t>(entry.required("firstgid").whole(1, ~Tile::all_flips));
    ids[first] = &tilesets_.add(entry, from);
  }

  std::pair<Tile, const Tileset*> find_tile(std::uint32_t global_id, const GlobalIds& ids,
                                            Node where) {
    const std::uint32_t id = global_id & ~Tile::all_flips;
    if (id == 0) return {};
    if (const auto next = ids.upper_bound(id); next != ids.begin()) {
      const auto& [first, tileset] = *std::prev(next);
      const std::uint32_t stray =
          grid_.orientation == MapOrientation::hexagonal ? 0 : Tile::turn_120;
      if (const std::uint32_t kind = tileset->kind_of(id - first))
        return {{kind | (global_id & Tile::all_flips & ~stray)}, tileset};
    }
    import_.warn(where, "map.unknown_tile",
                 {"no tileset has tile ", id, ", so it and any like it are left out"},
                 "Open the map in Tiled, and erase the tiles that it marks as missing.");
    return {};
  }

  void read_layer(Node node, MapLayer layer) {
    layer.name = node["name"].name();
    if (node.has("class")) layer.class_name = node["class"].name();
    merge_properties(layer.properties.values, read_tiled_properties(node));
    layer.grid.origin += node.pair("offsetx", "offsety");
    layer.visible = layer.visible && node["visible"].flag(true);
    layer.tint =
        layer.tint * node["tintcolor"].color() * Color{}.with_alpha(node["opacity"].number(1));
    layer.parallax = layer.parallax * node.pair("parallaxx", "parallaxy", {1, 1});
    const std::string_view mode = node["mode"].text("normal");
    layer.additive = layer.additive || mode == "add";
    if (mode != "normal" && mode != "add") {
      import_.warn(node, "map.unsupported", {"the blend mode '", mode, "' is drawn as 'normal'"},
                   "Use 'normal' or 'add'.");
    }

    switch (node.required("type").choice({"tilelayer", "objectgroup", "imagelayer", "group"})) {
      case 0:
        read_tiles(node, layer);
        break;
      case 1:
        read_objects(node, layer);
        break;
      case 2:
        read_image(node, layer);
        break;
      default:
        for (const Node& child : node["layers"].items()) read_layer(child, layer);
        return;
    }
    if (!layer.has_cells()) layer.bounds = {};
    map_.layers.push_back(std::move(layer));
  }

  void read_tiles(Node node, MapLayer& layer) {
    CellGatherer gatherer;
    for (const Node& part : node.has("chunks") ? node["chunks"].items() : std::vector{node}) {
      constexpr int reach = max_map_cell / 2;
      const IVec2 first{part["x"].integer(-reach, reach), part["y"].integer(-reach, reach)};
      const IVec2 size = size_of(part);
      import_.count_cells(part, size);
      const Node data = part["data"];
      int index = 0;
      for (const std::uint32_t id :
           read_cells(node, data, static_cast<std::size_t>(size.x) * size.y)) {
        if (id != 0)
          gatherer.set(first + IVec2{index % size.x, index / size.x},
                       find_tile(id, ids_, data).first);
        ++index;
      }
    }
    gatherer.move_into(layer);
  }

  void read_image(Node node, MapLayer& layer) {
    layer.kind = MapLayerKind::image;
    if (node["image"].text().empty() && !node.has("imagedata")) return;
    const MapImage image = tilesets_.image_of(node, import_.import.path());
    const Vec2 size = to_vec2({image.size.width, image.size.height});
    const Vec2 corner = layer.grid.origin - grid_.origin + node.pair("x", "y");
    layer.image = image.name;
    layer.image_source = {0, 0, size.x, size.y};
    layer.image_area = {corner.x, corner.y, size.x, size.y};
    layer.repeat_x = node["repeatx"].flag();
    layer.repeat_y = node["repeaty"].flag();
  }

  void read_over(Node node, const GlobalIds& ids, Template& into) {
    read_tiled_object(node, into.object);
    if (!node.has("gid")) return;
    std::tie(into.object.tile, into.tileset) =
        find_tile(static_cast<std::uint32_t>(node["gid"].whole(0, UINT32_MAX)), ids, node);
  }

  const Template& template_at(Node reference) {
    const std::string key(reference.text());
    if (const auto known = templates_.find(key); known != templates_.end()) return known->second;
    const auto [path, bytes] = import_.read_beside(reference, import_.import.path());
    const Json json = parse_tiled_file(bytes, path);
    const Node file(json);
    GlobalIds ids;
    if (file.has("tileset")) add_tileset(file["tileset"], path, ids);
    read_over(file.required("object"), ids, templates_[key]);
    return templates_[key];
  }

  void inherit_from_tile(MapObject& object, const Tileset& tileset) const {
    const TileKind& kind = map_.kind_of(object.tile);
    object.shape = MapShape::tile;
    if (object.class_name.empty()) object.class_name = kind.class_name;
    Json properties = kind.properties.values;
    merge_properties(properties, object.properties.values);
    object.properties.values = std::move(properties);
    if (object.size.x == 0) object.size.x = kind.source.width;
    if (object.size.y == 0) object.size.y = kind.source.height;
    const Vec2 usual{grid_.orientation == MapOrientation::isometric ? 0.5F : 0, 1};
    object.pivot =
        tileset.object_pivot.value_or(usual) - (tileset.tile_offset / kind.source.size());
  }

  void read_objects(Node node, MapLayer& layer) {
    layer.kind = MapLayerKind::objects;
    for (const Node& each : node["objects"].items()) {
      Template read = each.has("template") ? template_at(each["template"]) : Template{};
      read_over(each, ids_, read);
      if (read.tileset != nullptr) inherit_from_tile(read.object, *read.tileset);
      if (grid_.orientation == MapOrientation::isometric) project_isometric(read.object, grid_);
      read.object.position += layer.grid.origin - grid_.origin;
      layer.objects.push_back(std::move(read.object));
    }
    if (node["draworder"].choice({"topdown", "index"}) == 0)
      std::ranges::stable_sort(layer.objects, {},
                               [](const MapObject& object) { return object.position.y; });
  }

  MapImport& import_;
  Node root_;
  MapGrid grid_;
  TileMapAsset map_;
  Tilesets tilesets_;
  GlobalIds ids_;
  std::map<std::string, Template> templates_;
};

void read_tiled_map(MapImport& map_import) {
  Import& import = map_import.import;
  const std::optional<std::string> bytes = import.read_source();
  if (!bytes) return;
  const Json file = parse_tiled_file(*bytes, import.path());
  const Node root(file, "a map");
  if (root["type"].text("map") != "map")
    root.refuse("map.wrong_file", {"this is a ", root["type"].text(), ", not a Tiled map"},
                "Name a map's file.");
  TileMapAsset map = TiledReader(map_import, root).read();
  import.add_output(TileMapAsset::kind, map_import.cook(map));
  map_import.set_facts(map);
}

void import_tiled(Import& import) { run_map_import(import, read_tiled_map); }

/// Tiled can also save a map as plain .json.
bool is_tiled_map(std::string_view text) {
  if (text.find("\"tilewidth\"") == std::string_view::npos) return false;
  const Result<Json> json = parse_json(text, "", source_json_limits);
  return json && json->contains("orientation") && json->contains("layers") &&
         json->contains("tilesets");
}

constexpr std::array<std::string_view, 2> tiled_extensions{".tmx", ".tmj"};
constexpr std::array<std::string_view, 4> tiled_parts{".tsx", ".tsj", ".tx", ".tj"};

}  // namespace
}  // namespace maps

const Importer tiled_importer{.name = "tiled",
                              .extensions = maps::tiled_extensions,
                              .part_extensions = maps::tiled_parts,
                              .run = maps::import_tiled,
                              .scan = maps::import_tiled,
                              .claims_json = maps::is_tiled_map};

}  // namespace tw
