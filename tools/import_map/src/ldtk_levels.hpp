#pragma once

#include <map>
#include <tuple>

#include "map_builder.hpp"

namespace tw::maps {

/// Builds one map from some levels of an LDtk project.
class LdtkLevels {
public:
  LdtkLevels(MapImport& import, Node project)
      : import_(import), definitions_(project.required("defs")) {}

  /// With its top left corner at `corner`.
  void add(Node level, Vec2 corner);

  TileMapAsset map;

private:
  struct KindRange {
    std::uint32_t first = 0;
    int count = 0;
  };

  [[nodiscard]] Node definition(std::string_view list, Node uid) const;
  KindRange kinds_of_tileset(Node uid, Node layer_definition, int cell_size);
  const std::map<int, Tile>& kinds_of_values(Node layer_definition, int cell_size);
  Tile kind_of_picture(Node picture);

  void add_background(Node level, const MapLevel& about);
  void add_layer(Node instance, const MapLevel& about);
  void add_tiles(Node instance, Node tiles, MapLayer layer);
  void add_values(Node instance, MapLayer layer);
  void add_entities(Node instance, MapLayer layer);

  MapImport& import_;
  Node definitions_;
  std::map<std::tuple<int, float, float>, KindRange> tilesets_;  ///< By UID and offset.
  std::map<int, std::map<int, Tile>> values_;
  std::map<std::string, Tile> pictures_;
  int entity_count_ = 0;
};

}  // namespace tw::maps
