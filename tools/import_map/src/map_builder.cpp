#include "map_builder.hpp"

#include <algorithm>

#include <tickwork/import_image/decode.hpp>
#include <tickwork/json/json_reader.hpp>

namespace tw::maps {
namespace {

/// Those of tile layers, counting a cell that holds only decorations.
std::int64_t filled_cells(const TileMapAsset& map) {
  std::int64_t count = map.tile_count();
  for (const MapLayer& layer : map.layers) {
    std::set<std::pair<int, int>> decorated;
    for (const Decoration& each : layer.decorations) {
      if (!layer.at(each.cell)) decorated.emplace(each.cell.x, each.cell.y);
    }
    count += static_cast<std::int64_t>(decorated.size());
  }
  return count;
}

}  // namespace

void CellGatherer::set(IVec2 cell, Tile tile) {
  if (!tile) return;
  const IVec2 first{cell.x & -TileChunk::side, cell.y & -TileChunk::side};
  if (last_ == nullptr || last_->first != first) {
    last_ = &chunks_[{first.y, first.x}];
    last_->first = first;
  }
  last_->tiles[TileChunk::index_of(cell)] = tile;
}

void CellGatherer::move_into(MapLayer& layer) {
  for (const auto& [key, chunk] : chunks_) layer.chunks.push_back(chunk);
  layer.for_each_tile([&](IVec2 cell, Tile /*tile*/) {
    if (!layer.bounds.contains(cell)) layer.bounds.include(cell);
  });
  *this = {};
}

MapImport::MapImport(Import& source) : import(source) {
  ObjectReader settings(import.settings(), "a map's import settings", import.problems());
  for (const auto& [key, list] : {std::pair("solid", &solid_), std::pair("one_way", &one_way_)}) {
    for (const Json& item : settings.array(key)) {
      if (const auto name = read_string(item, key)) {
        list->push_back({std::string(*name), item.place()});
      } else {
        import.report(name.error());
      }
    }
  }
  settings.refuse_unknown_keys();
}

void MapImport::count_cells(Node where, IVec2 size) {
  // In whole chunks, which is what they take.
  const auto rounded = [](int cells) {
    return std::int64_t{(cells + TileChunk::side - 1) & -TileChunk::side};
  };
  cell_count_ += rounded(size.x) * rounded(size.y);
  if (cell_count_ > max_cells) {
    where.refuse("map.too_large", {"the map's layers have more than ", max_cells, " cells in all"},
                 "Split it into several maps.");
  }
}

std::uint32_t MapImport::add_kinds(TileMapAsset& map, Node where, std::int64_t count) {
  const std::size_t first = map.kinds.size();
  if (first + static_cast<std::size_t>(count) > max_tile_kinds) {
    where.refuse("map.too_large", {"the map's tilesets have more than ", max_tile_kinds, " tiles"},
                 "Check the size of their tiles, or use smaller tilesets.");
  }
  map.kinds.resize(first + static_cast<std::size_t>(count));
  return static_cast<std::uint32_t>(first);
}

std::pair<std::string, std::string> MapImport::read_beside(Node path, std::string_view from) {
  std::string file = import.resolve(path.text(), from);
  Result<std::string> bytes = import.read(file, from == import.path() ? "" : from);
  if (!bytes) {
    path.refuse("map.missing_file", {"the map needs '", file, "', but ", bytes.error().message},
                "Restore the file, or choose another in the editor.");
  }
  return {std::move(file), *std::move(bytes)};
}

MapImage MapImport::image_beside(Node path, std::string_view from) {
  const std::string file = import.resolve(path.text(), from);
  if (const auto known = images_.find(file); known != images_.end()) return known->second;
  // A JPEG's header does not say whether it is to be turned, and a bad file's does not say why.
  std::optional<ImageSize> size = file.ends_with(".png") ? import.image_size(file) : std::nullopt;
  if (!size || max(size->width, size->height) > max_source_image_side) {
    const Result<ImageAsset> image = decode_image(read_beside(path, from).second, file);
    if (!image) throw Refusal{image.error()};
    size = {image->width, image->height};
  }
  return images_[file] = {Name::intern(import.refer_to_file("image", file, path.json().place())),
                          *size};
}

void MapImport::warn(Node where, std::string_view code, TextPieces message,
                     std::string_view remedy) {
  if (!warned_.emplace(code).second) return;
  import.report({.severity = Severity::warning,
                 .code = std::string(code),
                 .message = concat(message),
                 .remedy = std::string(remedy),
                 .place = where.json().place()});
}

bool MapImport::is_chosen(std::vector<Chosen>& list,
                          std::initializer_list<std::string_view> names) {
  bool found = false;
  for (Chosen& chosen : list) {
    if (chosen.name.empty() || std::ranges::count(names, chosen.name) == 0) continue;
    chosen.used = found = true;
  }
  return found;
}

std::string MapImport::cook(TileMapAsset& map) {
  const auto decide = [&](auto& part, std::string_view other_name) {
    const auto is = [&](std::string_view word, std::vector<Chosen>& list) {
      const bool named = is_chosen(list, {part.class_name.text(), other_name});
      return part.properties.flag(word, named || part.class_name.text() == word);
    };
    part.one_way = is("one_way", one_way_);
    part.solid = is("solid", solid_) || part.one_way;
  };
  for (TileKind& kind : map.kinds) decide(kind, kind.properties.text("group"));
  for (MapLayer& layer : map.layers) {
    decide(layer, layer.name.text());
    layer.collides = layer.properties.flag("solid", true) || layer.one_way;
    for (const MapObject& object : layer.objects) {
      if (object.class_name.empty() || !classes_.insert(object.class_name.id()).second) continue;
      import.refer_to(
          {.kind = "prefab", .name = std::string(object.class_name.text()), .required = false});
    }
  }
  return write_cooked(map);
}

void MapImport::set_facts(const TileMapAsset& map) {
  std::size_t object_count = 0;
  std::size_t value_count = 0;
  for (const MapLayer& layer : map.layers) {
    object_count += layer.objects.size();
    if (layer.kind == MapLayerKind::values)
      layer.for_each_tile([&](IVec2, Tile) { ++value_count; });
  }
  import.set_fact("tiles", filled_cells(map));
  if (value_count != 0) import.set_fact("values", value_count);
  import.set_fact("layers", map.layers.size());
  import.set_fact("objects", object_count);
  import.set_fact("width", ceil_to_int(map.area.width));
  import.set_fact("height", ceil_to_int(map.area.height));
}

void MapImport::finish() {
  for (const std::vector<Chosen>* list : {&solid_, &one_way_}) {
    for (const Chosen& chosen : *list) {
      if (chosen.used) continue;
      import.report({.severity = Severity::warning,
                     .code = "map.unknown_name",
                     .message = concat({"'", import.path(),
                                        "' has no layer, class of tile or IntGrid value '",
                                        chosen.name, "'"}),
                     .remedy = "Spell it as the editor does.",
                     .place = chosen.place});
    }
  }
}

void run_map_import(Import& import, void (*read)(MapImport&)) {
  try {
    MapImport map_import(import);
    read(map_import);
    map_import.finish();
  } catch (const Refusal& refusal) {
    import.report(refusal.problem);
  }
}

void merge_properties(Json& properties, const Json& over) {
  if (over.members().empty()) return;
  if (!properties.is_object()) properties = Json::object();
  for (const JsonMember& member : over.members()) {
    Json* under = properties.find(member.key);
    if (under != nullptr && under->is_object() && member.value.is_object()) {
      merge_properties(*under, member.value);
    } else {
      properties.set(member.key, member.value);
    }
  }
}

}  // namespace tw::maps
