#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include <tickwork/importer/importer.hpp>
#include <tickwork/tile_map_asset/tile_map_asset.hpp>

#include "node.hpp"

// What the importers of both editors share.

namespace tw::maps {

inline constexpr std::size_t max_tile_kinds = std::size_t{1} << 18U;
inline constexpr std::int64_t max_cells = std::int64_t{1} << 26U;

/// Gathers a layer's tiles in any order.
class CellGatherer {
public:
  void set(IVec2 cell, Tile tile);
  void move_into(MapLayer& layer);

private:
  std::map<std::pair<int, int>, TileChunk> chunks_;
  TileChunk* last_ = nullptr;
};

struct MapImage {
  Name name;
  ImageSize size;
};

/// One file on its way to one or more maps.
class MapImport {
public:
  /// Reads the import's settings.
  explicit MapImport(Import& source);

  Import& import;

  /// Refuses the map at `where` if it now has too many.
  void count_cells(Node where, IVec2 size);
  /// The index of the first of `count` new kinds.
  static std::uint32_t add_kinds(TileMapAsset& map, Node where, std::int64_t count);

  /// The file that `path` names from the file `from`, and its bytes.
  [[nodiscard]] std::pair<std::string, std::string> read_beside(Node path, std::string_view from);
  /// Ships the image that `path` names from the file `from`.
  [[nodiscard]] MapImage image_beside(Node path, std::string_view from);
  /// Once for each code.
  void warn(Node where, std::string_view code, TextPieces message, std::string_view remedy);

  /// Decides what is solid, refers to the prefabs that objects name, and cooks the map.
  [[nodiscard]] std::string cook(TileMapAsset& map);
  void set_facts(const TileMapAsset& map);
  /// Warns of each name in the settings that no map had.
  void finish();

private:
  struct Chosen {
    std::string name;
    Place place;
    bool used = false;
  };

  static bool is_chosen(std::vector<Chosen>& list, std::initializer_list<std::string_view> names);

  std::vector<Chosen> solid_;
  std::vector<Chosen> one_way_;
  std::set<std::string, std::less<>> warned_;
  std::map<std::string, MapImage> images_;
  std::set<std::uint64_t> classes_;
  std::int64_t cell_count_ = 0;
};

/// Calls `read`, and reports a `Refusal`.
void run_map_import(Import& import, void (*read)(MapImport&));

/// Puts `over`'s members into `properties`, merging classes.
void merge_properties(Json& properties, const Json& over);

}  // namespace tw::maps
