#include "why.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

#include "text_rules.hpp"

namespace tw::cook {
namespace {

std::vector<const Source*> sources_meant_by(Catalogue& catalogue, const std::string& text) {
  const Source* exact = catalogue.with_id(parse_hex(text) ? concat({id_prefix, text}) : text);
  if (exact == nullptr) exact = catalogue.at_path(text);
  if (exact != nullptr) return {exact};
  std::vector<const Source*> sources;
  for (const NamedSource& each : catalogue.find(text)) sources.push_back(each.source);
  return sources;
}

std::vector<Cook::Link> chain_from_root(const Unit* unit) {
  std::vector<Cook::Link> chain;
  for (; unit != nullptr; unit = unit->named_by) {
    chain.push_back({.name = unit->name,
                     .path = unit->source->path(),
                     .id = to_hex(unit->source->line.id),
                     .reason = unit->is_root
                                   ? *unit->root_reason
                                   : concat({"named by ", unit->named_by->source->path()}),
                     .place = unit->place != nullptr ? *unit->place : Place()});
  }
  std::ranges::reverse(chain);
  return chain;
}

/// The first that reads the file, such as the model of a .bin or the atlas of an image.
const Unit* reader_of(Catalogue& catalogue, const Source& part) {
  for (const Source& source : catalogue.sources()) {
    for (const Unit* unit : source.units) {
      for (const ImportInput& input : unit->latest_step().record.outcome.inputs) {
        if (input.kind == InputKind::bytes && &catalogue.locate(input.path) == part.file) {
          return unit;
        }
      }
    }
  }
  return nullptr;
}

}  // namespace

Result<std::vector<Cook::Link>> chain_to(Catalogue& catalogue, const Reach& reach,
                                         std::string_view asset) {
  const std::string text = normal_path(asset);
  const std::vector<const Source*> sources = sources_meant_by(catalogue, text);
  if (sources.empty()) {
    return failure({.code = "asset.missing",
                    .message = concat({"no asset has the name, path or ID '", text, "'"}),
                    .remedy = catalogue.remedy_for({.name = text})});
  }
  for (const Source* source : sources) {
    if (!source->units.empty()) return chain_from_root(source->units.front());
  }
  const Source& source = *sources.front();
  if (const Unit* reader = reader_of(catalogue, source)) {
    std::vector<Cook::Link> chain = chain_from_root(reader);
    chain.push_back({.name = std::string(source.name),
                     .path = source.path(),
                     .id = to_hex(source.line.id),
                     .reason = concat({"cooked into ", reader->source->path()})});
    return chain;
  }
  const bool is_excluded = reach.is_excluded(source);
  return failure(
      {.code = "asset.not_shipped",
       .message = concat({"this is not shipped: ",
                          is_excluded ? "content.exclude matches it" : "no root reaches it"}),
       .remedy = is_excluded ? "Narrow that filter in project.json."
                             : "If the game loads it by a name that it works out, add "
                               "it to a set under content.sets in project.json.",
       .place = {.file = source.path()},
       .asset = std::string(source.name)});
}

}  // namespace tw::cook
