#include <array>

#include <tickwork/import_gltf/gltf_importer.hpp>

#include "import_gltf.hpp"

namespace tw {
namespace {

constexpr std::array<std::string_view, 2> gltf_extensions{".gltf", ".glb"};
constexpr std::array<std::string_view, 1> gltf_part_extensions{".bin"};

GltfSource source_of(Import& import, const std::string& bytes) {
  return {.name = Name::intern(import.name()),
          .file = import.path(),
          .bytes = bytes,
          .read_beside =
              [&import](const std::string& path) { return import.read(import.resolve(path)); },
          .settings = import.settings()};
}

void scan_gltf(Import& import) {
  const std::optional<std::string> bytes = import.read_source();
  if (!bytes) return;
  for (Diagnostic& problem : check_gltf(source_of(import, *bytes)))
    import.report(std::move(problem));
}

void cook_gltf(Import& import) {
  const std::optional<std::string> bytes = import.read_source();
  if (!bytes) return;
  Result<ImportedModel> imported = import_gltf(source_of(import, *bytes));
  if (!imported) return import.report(std::move(imported.error()));

  for (Diagnostic& warning : imported->warnings) import.report(std::move(warning));
  import.add_output(ModelAsset::kind, write_cooked(imported->model));
  for (const TextureAsset& texture : imported->textures) {
    import.add_part(TextureAsset::kind, texture.name.text().substr(import.name().size() + 1),
                    write_cooked(texture));
  }
  const ModelCounts counts = counts_of(imported->model);
  import.set_fact("triangles", counts.triangles);
  import.set_fact("materials", counts.materials);
  import.set_fact("joints", counts.joints);
  import.set_fact("animations", counts.animations);
}

}  // namespace

const Importer gltf_importer{.name = "gltf",
                             .version = 1,
                             .extensions = gltf_extensions,
                             .part_extensions = gltf_part_extensions,
                             .run = &cook_gltf,
                             .scan = &scan_gltf};

}  // namespace tw
