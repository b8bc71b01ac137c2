#include <tickwork/encoding/binary_writer.hpp>
#include <tickwork/model/export.hpp>
#include <tickwork/state/json_form.hpp>

namespace tw {
namespace {

WriteOptions export_options(Export mode) {
  const bool everything = mode == Export::everything || mode == Export::changes;
  return {.cosmetic = everything, .unverified = everything};
}

void export_to(ValueWriter& writer, const modelling::ModelBase& model, Export mode) {
  const bool changes = mode == Export::changes || mode == Export::verified_changes;
  changes ? model.write_changes(writer) : model.write(writer);
}

}  // namespace

std::string export_json(const modelling::ModelBase& model, Export mode, JsonStyle style) {
  JsonWriter text(style);
  JsonTextWriter writer(text, export_options(mode));
  export_to(writer, model, mode);
  return text.take();
}

std::vector<std::byte> export_binary(const modelling::ModelBase& model, Export mode) {
  BinaryWriter writer(export_options(mode));
  export_to(writer, model, mode);
  return {writer.bytes().begin(), writer.bytes().end()};
}

}  // namespace tw
