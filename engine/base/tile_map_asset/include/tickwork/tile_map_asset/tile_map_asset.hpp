#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/math/color.hpp>
#include <tickwork/tile_map_asset/map_grid.hpp>

// A map from Tiled or LDtk. Distances are in pixels from the map's origin, with y down. Reading
// one allocates nothing, so it is safe during a tick.

namespace tw {

/// No cell is further than this from cell (0, 0), along either axis.
inline constexpr int max_map_cell = 1 << 20;

/// What is in a cell: one of the map's kinds of tile, and how that is turned.
struct Tile {
  static constexpr std::uint32_t flip_x = 0x8000'0000;
  static constexpr std::uint32_t flip_y = 0x4000'0000;
  /// Swaps x and y, before the other flips. In a hexagonal map it turns by 60 degrees.
  static constexpr std::uint32_t flip_diagonal = 0x2000'0000;
  static constexpr std::uint32_t turn_120 = 0x1000'0000;  ///< In a hexagonal map only.
  static constexpr std::uint32_t all_flips = 0xf000'0000;

  std::uint32_t bits = 0;

  /// An index into `TileMapAsset::kinds`. 0 is no tile.
  [[nodiscard]] constexpr std::uint32_t kind() const { return bits & ~all_flips; }
  [[nodiscard]] constexpr bool has(std::uint32_t flip) const { return (bits & flip) != 0; }
  [[nodiscard]] constexpr Tile flipped(std::uint32_t flips) const { return {bits ^ flips}; }
  constexpr explicit operator bool() const { return kind() != 0; }

  bool operator==(const Tile&) const = default;
};

/// What a designer typed into the editor. One that is absent or of another type gives the fallback.
struct MapProperties {
  Json values;  ///< An object, or null. Classes are objects in it, and lists are arrays.

  [[nodiscard]] const Json* find(std::string_view key) const { return values.find(key); }
  [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
  [[nodiscard]] int integer(std::string_view key, int fallback = 0) const;
  [[nodiscard]] float number(std::string_view key, float fallback = 0) const;
  [[nodiscard]] std::string_view text(std::string_view key, std::string_view fallback = {}) const;
  [[nodiscard]] Color color(std::string_view key, Color fallback = {}) const;
};

/// Reads "#rrggbb" or "#aarrggbb", as the editors write them.
[[nodiscard]] std::optional<Color> parse_map_color(std::string_view text);

/// A convex polygon, clockwise on the screen, or a line if it has two points.
struct TileShape {
  static constexpr int max_points = 8;

  std::array<Vec2, max_points> points{};
  int point_count = 0;
  bool one_way = false;     ///< It stops only what comes down on it.
  bool fills_cell = false;  ///< It is exactly its orthogonal cell, so neighbours can be merged.
};

struct TileFrame {
  std::uint32_t kind = 0;
  int duration_ms = 1;
};

/// One tile of a tileset, or one value of an LDtk IntGrid.
struct TileKind {
  Name tileset;
  int id = 0;  ///< Within its tileset, as the editor shows it. For an IntGrid, the value.
  Name class_name;
  MapProperties properties;
  std::vector<TileShape> shapes;  ///< In fractions of the tile's width and height.
  bool solid = false;             ///< With no shapes, it fills its cell.
  bool one_way = false;           ///< All its shapes are.

  Name image;   ///< With none, it is drawn in `color`.
  Rect source;  ///< In pixels of the image.
  Color color;
  Vec2 size;    ///< As drawn in a cell, from the cell's bottom left corner.
  Vec2 offset;  ///< Added to that corner.
  std::vector<TileFrame> animation;
};

/// Where a tile's picture lies: its top left corner, and its top and left edges.
struct TilePlacement {
  Vec2 corner;
  Vec2 across;
  Vec2 down;

  [[nodiscard]] constexpr Vec2 at(Vec2 fraction) const {
    return corner + (across * fraction.x) + (down * fraction.y);
  }
};

enum class MapShape : std::uint8_t {
  rectangle,
  ellipse,
  capsule,
  point,
  polygon,
  polyline,
  tile,
  text
};

/// A Tiled object or an LDtk entity.
struct MapObject {
  int id = 0;
  Name name;  ///< In LDtk, its IID.
  Name class_name;
  MapShape shape = MapShape::rectangle;
  Vec2 position;  ///< Of its pivot, with its layer's offset added.
  Vec2 size;
  Vec2 pivot;                ///< In fractions of its size, from its top left corner.
  float rotation = 0;        ///< Radians, clockwise about the pivot.
  std::vector<Vec2> points;  ///< From `position`, before rotation.
  Tile tile;
  bool visible = true;
  Color color;  ///< Of its text; or it multiplies its tile.
  std::string text;
  float text_size = 16;
  Vec2 text_align;           ///< 0, 0.5 or 1 of the way across and down its box.
  MapProperties properties;  ///< Over those of its template and its tile.

  /// Its box, turned, and flipped as its tile is.
  [[nodiscard]] TilePlacement placement() const;
  [[nodiscard]] Vec2 center() const { return placement().at({0.5F, 0.5F}); }
};

struct TileChunk {
  static constexpr int side = 16;

  IVec2 first;  ///< Its top left cell: multiples of `side`.
  std::array<Tile, std::size_t{side} * side> tiles{};

  [[nodiscard]] static constexpr std::size_t index_of(IVec2 cell) {
    const int index = ((cell.y & (side - 1)) * side) + (cell.x & (side - 1));
    return static_cast<std::size_t>(index);
  }
};

/// A tile that LDtk drew over another, off the grid or faded. It is only for show.
struct Decoration {
  IVec2 cell;
  Vec2 offset;
  Tile tile;
  float opacity = 1;
};

enum class MapLayerKind : std::uint8_t { tiles, values, objects, image };

/// The offset, tint, parallax, visibility and properties of its groups are folded in.
struct MapLayer {
  Name name;
  Name level;  ///< In LDtk. A world has each layer once for every level.
  Name class_name;
  MapLayerKind kind = MapLayerKind::tiles;
  MapProperties properties;
  MapGrid grid;
  bool collides = true;
  bool solid = false;    ///< A tile with no shapes of its own fills its cell.
  bool one_way = false;  ///< All its shapes are.

  bool visible = true;
  Color tint;  ///< Its alpha is the opacity.
  bool additive = false;
  Vec2 parallax{1, 1};
  Vec2 parallax_origin;        ///< With the view centred here, it is not moved.
  bool right_to_left = false;  ///< The order of drawing.
  bool bottom_to_top = false;

  CellRange bounds;               ///< The cells that it has, filled or not.
  std::vector<TileChunk> chunks;  ///< By row, then by column. Empty ones are left out.
  std::vector<Decoration> decorations;
  std::vector<MapObject> objects;  ///< In the order of drawing.

  Name image;  ///< With none, its area is filled with its tint.
  Rect image_source;
  Rect image_area;
  bool repeat_x = false;
  bool repeat_y = false;

  [[nodiscard]] bool has_cells() const { return kind <= MapLayerKind::values; }
  /// Null if the cell is in none.
  [[nodiscard]] const TileChunk* chunk_at(IVec2 cell) const;
  /// As the file has it. Gameplay's changes are in <tickwork/tile_map/tile_map.hpp>.
  [[nodiscard]] Tile at(IVec2 cell) const;

  /// Calls `visit(cell, tile)` for each filled cell, in a fixed order.
  template <class Visit>
  void for_each_tile(Visit&& visit) const {
    for (const TileChunk& chunk : chunks) {
      for (int index = 0; index < TileChunk::side * TileChunk::side; ++index) {
        const Tile tile = chunk.tiles[static_cast<std::size_t>(index)];
        if (tile)
          visit(chunk.first + IVec2{index % TileChunk::side, index / TileChunk::side}, tile);
      }
    }
  }
};

struct MapLevel {
  Name name;
  Rect area;
  Color background;
  MapProperties properties;
};

struct TileMapAsset {
  static constexpr std::string_view kind = "tile_map";

  Name name;
  std::uint64_t fingerprint = 0;  ///< Set by `read_cooked_tile_map`.
  Rect area;                      ///< Around all its cells.
  Color background{0, 0, 0, 0};
  MapProperties properties;
  std::vector<TileKind> kinds{TileKind{}};  ///< The first stands for no tile.
  std::vector<MapLayer> layers;             ///< From back to front.
  std::vector<MapLevel> levels;             ///< In LDtk.

  [[nodiscard]] const TileKind& kind_of(Tile tile) const { return kinds[tile.kind()]; }
  /// The index of the first layer of that name, or -1.
  [[nodiscard]] int layer_index(Name layer_name) const;
  /// These give no tile if there is none such.
  [[nodiscard]] Tile find_tile(Name tileset, int id) const;
  [[nodiscard]] Tile find_tile(Name class_name) const;
  /// The first of that name, or null.
  [[nodiscard]] const MapObject* find_object(Name object_name) const;
  /// The filled cells of tile layers.
  [[nodiscard]] std::int64_t tile_count() const;

  [[nodiscard]] TilePlacement placement(const MapLayer& layer, IVec2 cell, Tile tile) const;
  /// What a tile collides with when it is in that cell: flipped, and in pixels of the map.
  [[nodiscard]] int shape_count(const MapLayer& layer, Tile tile) const;
  [[nodiscard]] TileShape shape(const MapLayer& layer, IVec2 cell, Tile tile, int index) const;
};

/// One of a `TileKind`'s shapes, moved to where its tile lies.
[[nodiscard]] TileShape place_shape(const TileShape& shape, const TilePlacement& placement);

[[nodiscard]] std::string write_cooked(const TileMapAsset& map);
[[nodiscard]] Result<TileMapAsset> read_cooked_tile_map(Name name, std::string_view bytes);

}  // namespace tw
