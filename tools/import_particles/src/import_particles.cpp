#include <array>

#include <tickwork/import_particles/import_particles.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/particle_asset/particle_asset.hpp>

namespace tw {
namespace {

void import_particles(Import& import) {
  ObjectReader(import.settings(), "the import settings of particles", import.problems())
      .refuse_unknown_keys();
  std::optional<Json> file = import.read_source_json();
  if (!file) return;
  const ParticleAsset style = read_particle_file(*file, import.problems());
  if (!style.sheet.empty())
    import.refer_to({.name = std::string(style.sheet.text()), .place = file->at("sheet").place()});
  import.add_output(ParticleAsset::kind, to_string(*file));
}

constexpr std::array<std::string_view, 1> particle_extensions{".particles.json"};

}  // namespace

const Importer particles_importer{.name = "particles",
                                  .extensions = particle_extensions,
                                  .run = import_particles,
                                  .scan = import_particles};

}  // namespace tw
