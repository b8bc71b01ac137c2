#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "map_builder.hpp"

namespace tw::maps {

struct Tileset {
  std::string path;  ///< Empty if it is in the map's own file.
  std::uint32_t first_kind = 0;
  std::uint32_t grid_count = 0;                       ///< Of the tiles that are cut from one image.
  std::map<std::uint32_t, std::uint32_t> collection;  ///< The kinds of the others, by ID.
  Vec2 tile_offset;
  std::optional<Vec2> object_pivot;

  /// 0 if it has no such tile.
  [[nodiscard]] std::uint32_t kind_of(std::uint32_t id) const;
};

/// Turns a Tiled map's tilesets into its kinds of tile.
class Tilesets {
public:
  Tilesets(MapImport& import, TileMapAsset& map, IVec2 cell_size)
      : import_(import), map_(map), cell_size_(cell_size) {}

  /// `entry` is a tileset in the file `from`, or names one. Each file is read once.
  const Tileset& add(Node entry, std::string_view from);
  /// The "image" of a tileset, tile or layer, with its "transparentcolor" made clear.
  [[nodiscard]] MapImage image_of(Node owner, std::string_view from);

private:
  void read(Node node, std::string_view file, Tileset& tileset);
  void cut_image(Node node, std::string_view file, Tileset& tileset);
  void add_to_collection(Node tile, std::string_view file, Tileset& tileset);
  void describe(Node tile, Node owner, const Tileset& tileset);

  MapImport& import_;
  TileMapAsset& map_;
  IVec2 cell_size_;
  std::deque<Tileset> tilesets_;
  int derived_image_count_ = 0;
};

}  // namespace tw::maps
