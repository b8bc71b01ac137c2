#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>

#include "import_gltf.hpp"

namespace tw::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

inline Json json_of(std::string_view text) {
  Result<Json> parsed = parse_json(text, "test.json");
  EXPECT_TRUE(parsed) << to_string(parsed.error());
  return parsed.value_or(Json());
}

MATCHER_P(is_near, expected, "") { return distance(arg, expected) < 1e-3F; }

/// Writes small glTF files. It starts as one triangle that faces +z, whose positions are accessor
/// 0.
class Gltf : public testing::Test {
protected:
  Gltf() { floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  /// Each of these three gives the index of what it adds.
  template <class T>
  std::size_t view(const std::vector<T>& numbers) {
    std::string& buffer = files["data.bin"];
    const std::size_t size_bytes = numbers.size() * sizeof(T);
    json.at("bufferViews")
        .push_back(Json::object(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size_bytes}}));
    buffer.append(reinterpret_cast<const char*>(numbers.data()), size_bytes);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    json.at("buffers").at(0).set("byteLength", buffer.size());
    return json.at("bufferViews").size() - 1;
  }
  std::size_t accessor(std::size_t view_index, int component, std::string_view type, int count) {
    json.at("accessors")
        .push_back(Json::object({{"bufferView", view_index},
                                 {"componentType", component},
                                 {"type", type},
                                 {"count", count}}));
    return json.at("accessors").size() - 1;
  }
  std::size_t floats(std::string_view type, int count, const std::vector<float>& numbers) {
    return accessor(view(numbers), 5126, type, count);
  }

  Json& primitive() { return json.at("meshes").at(0).at("primitives").at(0); }
  void attribute(std::string_view name, std::size_t index) {
    primitive().at("attributes").set(name, index);
  }
  void set(std::string_view key, std::string_view text) { json.set(key, json_of(text)); }

  Result<ImportedModel> import_bytes(std::string_view bytes) {
    const auto read = [this](const std::string& path) -> Result<std::string> {
      if (files.contains(path)) return files[path];
      return failure({.code = "file.missing", .message = "it is not there"});
    };
    return import_gltf({"art/test", "art/test.gltf", bytes, read, settings});
  }
  /// As a player gets it.
  ModelAsset model() {
    Result<ImportedModel> imported = import_bytes(to_string(json));
    if (!imported) throw std::runtime_error(to_string(imported.error()));
    return read_cooked_model("art/test", write_cooked(imported->model)).value();
  }
  std::string problem() {
    const Result<ImportedModel> imported = import_bytes(to_string(json, JsonStyle::readable));
    return imported ? "none" : to_string(imported.error());
  }
  /// The positions of the first primitive, index by index.
  std::vector<Vec3> corners() {
    const ModelAsset read = model();
    std::vector<Vec3> points(read.meshes[0].primitives[0].lods[0].index_count);
    for (std::size_t at = 0; at < points.size(); ++at) {
      points[at] = read.vertices[read.indices[at]].position;
    }
    return points;
  }

  Json json = json_of(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "buffers": [{"uri": "data.bin"}], "bufferViews": [], "accessors": []})");
  Json settings = Json::object();
  std::map<std::string, std::string> files;
};

}  // namespace tw::test
