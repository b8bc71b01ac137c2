#pragma once

#include <gmock/gmock.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/import_map/import_map.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/tile_map_asset/tile_map_asset.hpp>

#include "../../import_image/test/make_png.hpp"

namespace tw::test {

using testing::ElementsAre;
using testing::HasSubstr;

inline const Importer& importer_for(std::string_view path) {
  return path.ends_with(".ldtk") ? ldtk_importer : tiled_importer;
}

/// By default, the file's own.
inline TileMapAsset map_in(const ImportResult& result, std::string_view name = {}) {
  for (const Diagnostic& problem : result.diagnostics)
    EXPECT_NE(problem.severity, Severity::error) << to_string(problem);
  const CookedOutput* found = nullptr;
  for (const CookedOutput& output : result.outputs) {
    const bool is_shortest = found == nullptr || output.name.size() < found->name.size();
    if (output.kind == TileMapAsset::kind && (name.empty() ? is_shortest : output.name == name))
      found = &output;
  }
  return read_cooked_tile_map("map", found != nullptr ? found->bytes : "").value();
}

class MapImportTest : public testing::Test {
protected:
  MapImportTest() { files.put("art/tiles.png", make_png({.width = 32, .height = 32})); }

  const ImportResult& import(std::string_view path, std::string_view text,
                             std::string_view settings = "{}") {
    files.put(path, text);
    return result = import_alone(importer_for(path), files, path,
                                 {.settings = parse_json(settings, "settings").value()});
  }
  [[nodiscard]] std::string problems() const {
    std::string text;
    for (const Diagnostic& problem : result.diagnostics) text += to_string(problem);
    return text;
  }

  MemoryFileSystem files;
  ImportResult result;
};

/// The picture's top left, top right and bottom left corners.
inline std::string corners(const TilePlacement& placed) {
  std::string text;
  for (const Vec2 fraction : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}})
    text += concat(
        {"(", round_to_int(placed.at(fraction).x), ",", round_to_int(placed.at(fraction).y), ")"});
  return text;
}

}  // namespace tw::test
