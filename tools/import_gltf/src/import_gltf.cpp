#include "import_gltf.hpp"

#include <tickwork/json/json_reader.hpp>

#include "steps.hpp"
#include "uri.hpp"

namespace tw {
namespace {

gltf::Settings read_model_settings(const Json& json) {
  Diagnostics problems;
  ObjectReader reader(json, "the settings of a model", problems);
  gltf::Settings settings;
  settings.lods = reader.boolean("lods", settings.lods);
  settings.compress_textures = reader.boolean("compress_textures", settings.compress_textures);
  settings.collision_triangles = static_cast<std::size_t>(reader.integer(
      "collision_triangles", static_cast<int>(settings.collision_triangles), 0, 16'000'000));
  static_cast<void>(reader.object("events"));
  reader.refuse_unknown_keys();
  if (!problems.empty()) throw gltf::Refusal{problems.front()};
  return settings;
}

}  // namespace

Result<ImportedModel> import_gltf(const GltfSource& source) {
  try {
    gltf::Document document(source);
    gltf::Work work{.document = document,
                    .settings = read_model_settings(source.settings),
                    .model = {.name = source.name}};
    gltf::read_materials(work);
    gltf::read_meshes(work);
    gltf::read_nodes(work);
    gltf::read_skins(work);
    gltf::read_clips(work, gltf::Value(source.settings)["events"]);
    gltf::find_bounds_and_collision(work);
    work.model.fingerprint = fingerprint_of(work.model);
    return ImportedModel{std::move(work.model), std::move(work.textures),
                         std::move(document.warnings)};
  } catch (const gltf::Refusal& refusal) {
    return failure(refusal.diagnostic);
  }
}

Diagnostics check_gltf(const GltfSource& source) {
  Diagnostics problems;
  const auto attempt = [&](const auto& check) {
    try {
      check();
    } catch (const gltf::Refusal& refusal) {
      problems.push_back(refusal.diagnostic);
    }
  };
  attempt([&] {
    const gltf::Document document(source);
    for (const std::string_view list : {"buffers", "images"}) {
      for (const gltf::Value& item : document[list].items()) {
        const gltf::Value uri = item["uri"];
        if (!uri || gltf::is_data_uri(uri.text())) continue;
        attempt([&] { static_cast<void>(document.read_uri(uri)); });
      }
    }
  });
  return problems;
}

}  // namespace tw
