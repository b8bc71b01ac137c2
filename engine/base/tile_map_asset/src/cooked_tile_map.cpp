#include <algorithm>
#include <bit>
#include <utility>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/tile_map_asset/tile_map_asset.hpp>

namespace tw {
namespace {

constexpr unsigned cooked_map_version = 1;

template <class T, class Wanted>
concept IsA = std::same_as<std::remove_const_t<T>, Wanted>;

template <class T>
concept PlainPart = IsA<T, float> || IsA<T, Vec2> || IsA<T, Rect> || IsA<T, Color>;

// One list of each struct's members serves both the writer and the reader.

void parts(auto& io, IsA<IVec2> auto& at) { io(at.x, at.y); }
void parts(auto& io, IsA<TileFrame> auto& frame) { io(frame.kind, frame.duration_ms); }
void parts(auto& io, IsA<TileChunk> auto& chunk) { io(chunk.first, chunk.tiles); }
void parts(auto& io, IsA<TileShape> auto& shape) {
  io(shape.points, shape.point_count, shape.one_way);
}
void parts(auto& io, IsA<Decoration> auto& it) { io(it.cell, it.offset, it.tile, it.opacity); }
void parts(auto& io, IsA<MapLevel> auto& it) { io(it.name, it.area, it.background, it.properties); }
void parts(auto& io, IsA<TileKind> auto& it) {
  io(it.tileset, it.id, it.class_name, it.properties, it.shapes, it.solid, it.one_way, it.image,
     it.source, it.color, it.size, it.offset, it.animation);
}
void parts(auto& io, IsA<MapObject> auto& it) {
  io(it.id, it.name, it.class_name, it.shape, it.position, it.size, it.pivot, it.rotation,
     it.points, it.tile, it.visible, it.color, it.text, it.text_size, it.text_align, it.properties);
}
void parts(auto& io, IsA<MapGrid> auto& it) {
  io(it.orientation, it.cell_size, it.origin, it.hex_side, it.stagger_columns, it.stagger_even);
}
void parts(auto& io, IsA<MapLayer> auto& it) {
  io(it.name, it.level, it.class_name, it.kind, it.properties, it.grid, it.collides, it.solid,
     it.one_way, it.visible, it.tint, it.additive, it.parallax, it.parallax_origin,
     it.right_to_left, it.bottom_to_top, it.bounds.first, it.bounds.last, it.chunks, it.decorations,
     it.objects, it.image, it.image_source, it.image_area, it.repeat_x, it.repeat_y);
}
void parts(auto& io, IsA<TileMapAsset> auto& it) {
  io(it.area, it.background, it.properties, it.kinds, it.layers, it.levels);
}

class MapWriter {
public:
  std::string out;

  void operator()(const auto&... values) { (put(values), ...); }

private:
  void put(Name name) { put_text(out, name.text()); }
  void put(const std::string& text) { put_text(out, text); }
  void put(const MapProperties& properties) {
    put_text(out, properties.values.size() == 0 ? "" : to_string(properties.values));
  }
  /// Flips last, so that a flipped tile is short too.
  void put(Tile tile) { put_varint(out, std::rotl(tile.bits, 4)); }
  template <class T>
  void put(const std::vector<T>& items) {
    put_varint(out, items.size());
    for (const T& item : items) put(item);
  }
  template <class T, std::size_t Count>
  void put(const std::array<T, Count>& items) {
    for (const T& item : items) put(item);
  }
  template <class T>
  void put(const T& value) {
    if constexpr (PlainPart<T>) {
      put_plain(out, value);
    } else if constexpr (std::is_scalar_v<T>) {
      put_varint(out, static_cast<std::uint32_t>(value));
    } else {
      parts(*this, value);
    }
  }
};

class MapReader {
public:
  ByteCursor in;

  void operator()(auto&... values) { (get(values), ...); }

private:
  void get(Name& name) { name = Name::intern(in.text()); }
  void get(std::string& text) { text = in.text(); }
  void get(MapProperties& properties) {
    const std::string_view text = in.text();
    if (text.empty()) return;
    Result<Json> values = parse_json(text, "", {.max_size_bytes = text.size(), .max_depth = 512});
    if (!values) return in.refuse();
    properties.values = *std::move(values);
  }
  void get(Tile& tile) { tile.bits = std::rotr(static_cast<std::uint32_t>(in.varint()), 4); }
  template <class T>
  void get(std::vector<T>& items) {
    items.clear();
    for (std::size_t left = in.count(); left > 0 && in.ok(); --left) get(items.emplace_back());
  }
  template <class T, std::size_t Count>
  void get(std::array<T, Count>& items) {
    for (T& item : items) get(item);
  }
  template <class T>
  void get(T& value) {
    if constexpr (PlainPart<T>) {
      value = in.plain<T>();
    } else if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(static_cast<std::uint32_t>(in.varint(UINT32_MAX)));
    } else {
      parts(*this, value);
    }
  }
};

bool is_sound(const TileKind& kind, std::size_t kind_count) {
  const auto sound_shape = [](const TileShape& shape) {
    return shape.point_count >= 2 && shape.point_count <= TileShape::max_points;
  };
  const auto sound_frame = [&](const TileFrame& frame) {
    return frame.kind < kind_count && frame.duration_ms > 0;
  };
  return std::ranges::all_of(kind.shapes, sound_shape) &&
         std::ranges::all_of(kind.animation, sound_frame);
}

bool is_sound(const MapLayer& layer, std::size_t kind_count) {
  constexpr CellRange anywhere{{-max_map_cell, -max_map_cell}, {max_map_cell, max_map_cell}};
  const MapGrid& grid = layer.grid;
  bool sound = layer.kind <= MapLayerKind::image && grid.orientation <= MapOrientation::hexagonal &&
               min(grid.cell_size.x, grid.cell_size.y) > 0 && grid.hex_side >= 0 &&
               anywhere.contains(layer.bounds.first) && anywhere.contains(layer.bounds.last);
  for (const TileChunk& chunk : layer.chunks) {
    sound = sound && anywhere.contains(chunk.first) && TileChunk::index_of(chunk.first) == 0;
    for (const Tile tile : chunk.tiles) sound = sound && tile.kind() < kind_count;
  }
  for (const Decoration& decoration : layer.decorations)
    sound = sound && anywhere.contains(decoration.cell) && decoration.tile.kind() < kind_count;
  for (const MapObject& object : layer.objects)
    sound = sound && object.shape <= MapShape::text && object.tile.kind() < kind_count;
  return sound;
}

}  // namespace

std::string write_cooked(const TileMapAsset& map) {
  MapWriter writer;
  writer(cooked_map_version, map);
  return std::move(writer.out);
}

Result<TileMapAsset> read_cooked_tile_map(Name name, std::string_view bytes) {
  MapReader reader{ByteCursor(bytes)};
  if (reader.in.varint() != cooked_map_version) reader.in.refuse();
  TileMapAsset map{.name = name, .fingerprint = hash_text(bytes)};
  reader(map);
  const auto sound = [&](const auto& part) { return is_sound(part, map.kinds.size()); };
  if (reader.in.ok() && reader.in.rest().empty() && !map.kinds.empty() &&
      std::ranges::all_of(map.kinds, sound) && std::ranges::all_of(map.layers, sound)) {
    return map;
  }
  return failure({.code = "map.bad_cooked_form",
                  .message = concat({"the map '", name, "' is damaged, or from another version"}),
                  .remedy = "Build the game again.",
                  .asset = std::string(name.text())});
}

}  // namespace tw
