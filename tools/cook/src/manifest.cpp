#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>

#include "packer.hpp"

namespace tw::cook {
namespace {

struct PackedUnit {
  const Unit* unit = nullptr;
  std::size_t pack = 0;
};

std::vector<std::uint64_t> needed_ids(std::span<const PackedUnit> units) {
  std::vector<std::uint64_t> ids;
  for (const PackedUnit& each : units) {
    for (const Need& need : each.unit->needs) {
      if (need.unit->source != each.unit->source) ids.push_back(need.unit->source->line.id);
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

/// `units` are those of one source.
void write_asset(JsonWriter& json, std::span<const PackedUnit> units, std::string_view profile) {
  const Source& source = *units.front().unit->source;
  json.key(to_hex(source.line.id)).begin_object(true);
  json.member("source", source.path()).member("revision", to_hex(source.file->digest.hash));
  json.member("variant", profile).key("dependencies").begin_array();
  for (const std::uint64_t id : needed_ids(units)) json.value(to_hex(id));
  json.end_array().key("cooked").begin_array();
  for (const auto& [unit, pack] : units) {
    for (const OutputRecord& output : unit->outputs()) {
      json.begin_object().member("type", output.kind).member("name", output.name);
      json.member("pack", pack_file_name(pack)).member("size", output.size_bytes);
      json.member("hash", to_hex(output.hash)).end_object();
    }
  }
  json.end_array().end_object();
}

}  // namespace

std::uint64_t manifest_digest(const std::vector<Pack>& packs) {
  std::uint64_t digest = 0;
  for (const Pack& pack : packs) {
    digest = hash_combine(digest, pack.record.checksum);
    for (const Unit* unit : pack.units) {
      std::uint64_t needs = 0;
      for (const Need& need : unit->needs) needs += need.unit->source->line.id;
      const Source& source = *unit->source;
      digest += hash_text(source.path(), hash_combine(hash_combine(source.line.id, needs),
                                                      source.file->digest.hash));
    }
  }
  return digest;
}

std::string write_manifest(const std::vector<Pack>& packs, std::string_view profile) {
  JsonWriter json(JsonStyle::readable);
  json.begin_object().member("format", 1).key("packs").begin_array();
  std::vector<PackedUnit> units;
  for (std::size_t index = 0; index != packs.size(); ++index) {
    const PackRecord& record = packs[index].record;
    json.begin_object(true).member("file", pack_file_name(index)).member("size", record.size_bytes);
    json.member("checksum", to_hex(record.checksum)).end_object();
    for (const Unit* unit : packs[index].units) units.push_back({unit, index});
  }
  json.end_array().key("assets").begin_object();
  std::ranges::sort(units, {}, [](const PackedUnit& each) {
    return std::tie(each.unit->source->line.id, each.unit->name);
  });
  for (auto first = units.begin(); first != units.end();) {
    const auto end = std::find_if(first, units.end(), [&](const PackedUnit& each) {
      return each.unit->source != first->unit->source;
    });
    write_asset(json, {first, end}, profile);
    first = end;
  }
  return json.end_object().end_object().take() + '\n';
}

}  // namespace tw::cook
