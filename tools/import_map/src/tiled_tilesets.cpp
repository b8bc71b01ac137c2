#include "tiled_tilesets.hpp"

#include <algorithm>

#include <tickwork/import_image/decode.hpp>

#include "convex_pieces.hpp"
#include "tiled_cells.hpp"
#include "tiled_objects.hpp"
#include "tiled_xml.hpp"

namespace tw::maps {
namespace {

constexpr int max_tile_id = 0x0fff'ffff;

std::optional<Vec2> read_alignment(Node node) {
  const std::size_t choice =
      node.choice({"unspecified", "topleft", "top", "topright", "left", "center", "right",
                   "bottomleft", "bottom", "bottomright"});
  if (choice == 0) return std::nullopt;
  const int index = static_cast<int>(choice) - 1;
  return to_vec2({index % 3, index / 3}) / 2;
}

void clear_color(ImageAsset& image, Color color) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(round_to_int(value * 255));
  };
  const std::array key{byte(color.r), byte(color.g), byte(color.b)};
  for (auto pixel = image.pixels.begin(); pixel != image.pixels.end(); pixel += 4) {
    if (std::equal(key.begin(), key.end(), pixel)) std::fill_n(pixel, 4, 0);
  }
}

/// Sets the size and offset that a tile is drawn with.
void fit_to_cell(Node tileset, Vec2 cell, Vec2 offset, TileKind& kind) {
  const Vec2 natural = kind.source.size();
  kind.size = natural;
  kind.offset = offset;
  if (tileset["tilerendersize"].choice({"tile", "grid"}) == 0) return;
  Vec2 scale = cell / natural;
  if (tileset["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1)
    scale.x = scale.y = min(scale.x, scale.y);
  kind.size = natural * scale;
  kind.offset = (offset * scale) + ((cell - kind.size) * Vec2{0.5F, -0.5F});
}

void add_shapes(Node node, Node grid, TileKind& kind) {
  MapObject object;
  read_tiled_object(node, object);
  if (object.points.size() > max_outline_points) {
    node.refuse("map.too_large",
                {"a tile's collision shape has more than ", max_outline_points, " points"},
                "Simplify it.");
  }
  const Vec2 size = kind.source.size();
  if (grid["orientation"].text() == "isometric") {
    const IVec2 cell{grid.required("width").integer(1), grid.required("height").integer(1)};
    project_isometric(object, {.cell_size = cell, .origin = {0, size.y - to_vec2(cell).y}});
  }
  std::vector<Vec2> outline = outline_of(object);
  for (Vec2& point : outline) point = (object.position + rotate(point, object.rotation)) / size;
  for (TileShape shape :
       object.shape == MapShape::polyline ? line_pieces(outline) : convex_pieces(outline)) {
    shape.one_way = object.properties.flag("one_way", object.class_name == Name("one_way"));
    kind.shapes.push_back(shape);
  }
}

}  // namespace

std::uint32_t Tileset::kind_of(std::uint32_t id) const {
  if (id < grid_count) return first_kind + id;
  const auto found = collection.find(id);
  return found != collection.end() ? found->second : 0;
}

const Tileset& Tilesets::add(Node entry, std::string_view from) {
  if (!entry.has("source")) {
    read(entry, from, tilesets_.emplace_back());
    return tilesets_.back();
  }
  const auto [path, bytes] = import_.read_beside(entry["source"], from);
  const auto known = std::ranges::find(tilesets_, path, &Tileset::path);
  if (known != tilesets_.end()) return *known;
  const Json file = parse_tiled_file(bytes, path);
  if (Node(file)["type"].text("tileset") != "tileset")
    entry.refuse("map.wrong_file", {"'", path, "' is not a Tiled tileset"});
  read(file, path, tilesets_.emplace_back(Tileset{.path = path}));
  return tilesets_.back();
}

MapImage Tilesets::image_of(Node owner, std::string_view from) {
  const bool is_embedded = owner.has("imagedata");
  const Node key = owner["transparentcolor"];
  if (!is_embedded && key.text().empty()) return import_.image_beside(owner["image"], from);
  const auto [path, bytes] = is_embedded
                                 ? std::pair(std::string(from), decode_base64(owner["imagedata"]))
                                 : import_.read_beside(owner["image"], from);
  Result<ImageAsset> image = decode_image(bytes, path);
  if (!image) throw Refusal{image.error()};
  if (!key.text().empty()) clear_color(*image, key.color());
  const std::string part = concat({"image_", ++derived_image_count_});
  return {Name::intern(import_.import.add_part("image", part, write_cooked_image(*image))),
          {image->width, image->height}};
}

void Tilesets::read(Node node, std::string_view file, Tileset& tileset) {
  const auto has_image = [](Node owner) {
    return !owner["image"].text().empty() || owner.has("imagedata");
  };
  tileset.first_kind = static_cast<std::uint32_t>(map_.kinds.size());
  tileset.tile_offset = node["tileoffset"].pair("x", "y");
  tileset.object_pivot = read_alignment(node["objectalignment"]);
  const std::vector<Node> tiles = node["tiles"].items();
  if (has_image(node)) cut_image(node, file, tileset);
  for (const Node& tile : tiles) {
    if (has_image(tile)) add_to_collection(tile, file, tileset);
  }
  const Name name = node["name"].name();
  const Json properties = read_tiled_properties(node);
  for (std::size_t index = tileset.first_kind; index < map_.kinds.size(); ++index) {
    TileKind& kind = map_.kinds[index];
    kind.tileset = name;
    kind.properties.values = properties;
    fit_to_cell(node, to_vec2(cell_size_), tileset.tile_offset, kind);
  }
  for (const Node& tile : tiles) describe(tile, node, tileset);
}

void Tilesets::cut_image(Node node, std::string_view file, Tileset& tileset) {
  const IVec2 size{node.required("tilewidth").integer(1), node.required("tileheight").integer(1)};
  const int margin = node["margin"].integer(0);
  const int spacing = node["spacing"].integer(0);
  const MapImage image = image_of(node, file);
  const auto fitting = [&](int pixels, int tile) {
    return max((pixels - margin + spacing) / (tile + spacing), 0);
  };
  const int rows = fitting(image.size.height, size.y);
  int columns = fitting(image.size.width, size.x);
  const int saved_columns =
      fitting(node["imagewidth"].integer(0, max_pixels, image.size.width), size.x);
  if (saved_columns != columns && saved_columns > 0) {
    import_.warn(
        node, "map.tileset_resized",
        {"the tileset was saved with ", saved_columns, " columns, but its image now has ", columns},
        "Open the map in Tiled, let it adjust the tiles, and save the map and the tileset.");
    columns = min(columns, saved_columns);
  }
  MapImport::add_kinds(map_, node, std::int64_t{columns} * rows);
  tileset.grid_count = static_cast<std::uint32_t>(columns * rows);
  for (int id = 0; id < columns * rows; ++id) {
    const Vec2 corner = to_vec2({margin + (id % columns * (size.x + spacing)),
                                 margin + (id / columns * (size.y + spacing))});
    map_.kinds[tileset.first_kind + id] = {
        .id = id,
        .image = image.name,
        .source = Rect::from_corners(corner, corner + to_vec2(size))};
  }
}

void Tilesets::add_to_collection(Node tile, std::string_view file, Tileset& tileset) {
  const int id = tile.required("id").integer(0, max_tile_id);
  const MapImage image = image_of(tile, file);
  const auto [width, height] = image.size;
  const IVec2 corner{tile["x"].integer(0, width - 1), tile["y"].integer(0, height - 1)};
  const IVec2 room = IVec2{width, height} - corner;
  const IVec2 size{tile["width"].integer(1, room.x, room.x),
                   tile["height"].integer(1, room.y, room.y)};
  const std::uint32_t kind = MapImport::add_kinds(map_, tile, 1);
  tileset.collection[static_cast<std::uint32_t>(id)] = kind;
  map_.kinds[kind] = {.id = id,
                      .image = image.name,
                      .source = Rect::from_corners(to_vec2(corner), to_vec2(corner + size))};
}

void Tilesets::describe(Node tile, Node owner, const Tileset& tileset) {
  const auto kind_at = [&](Node id) {
    return tileset.kind_of(static_cast<std::uint32_t>(id.integer(0, max_tile_id)));
  };
  const std::uint32_t index = kind_at(tile.required("id"));
  if (index == 0) return;  // Tiled keeps what it knew of tiles that an image has lost.
  TileKind& kind = map_.kinds[index];
  kind.class_name = read_tiled_class(tile);
  merge_properties(kind.properties.values, read_tiled_properties(tile));
  for (const Node& shape : tile["objectgroup"]["objects"].items())
    add_shapes(shape, owner["grid"], kind);
  for (const Node& frame : tile["animation"].items()) {
    // In Tiled, an animation stops for good at a frame of no duration.
    const int duration_ms = frame["duration"].integer(0, INT32_MAX);
    kind.animation.push_back(
        {kind_at(frame.required("tileid")), duration_ms > 0 ? duration_ms : INT32_MAX});
  }
}

}  // namespace tw::maps
