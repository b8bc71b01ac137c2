#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>

#include "packer.hpp"
#include "text_rules.hpp"

namespace tw::cook {
namespace {

struct PackedUnit {
  std::uint64_t id = 0;
  const Unit* unit = nullptr;
  std::string_view pack;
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

void append_text(std::string& out, std::string_view text) {
  const bool is_plain = std::ranges::all_of(text, [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  });
  if (is_plain) {
    out.append("\"").append(text).append("\"");
  } else {
    out += JsonWriter().value(text).take();
  }
}

/// One line, for the units of one source. It is put together by hand because every edit writes the
/// lines of all assets again.
void append_asset(std::string& out, std::span<const PackedUnit> units, std::string_view profile) {
  const Source& source = *units.front().unit->source;
  append_hex(out += '"', source.line.id);
  append_text(out += R"(": {"source": )", source.path());
  append_hex(out += R"(, "revision": ")", source.file->digest.hash);
  append_text(out += R"(", "variant": )", profile);
  out += R"(, "dependencies": [)";
  for (const std::uint64_t id : needed_ids(units)) {
    append_hex(out += out.back() == '[' ? "\"" : ", \"", id);
    out += '"';
  }
  out += R"(], "cooked": [)";
  for (const PackedUnit& each : units) {
    for (const OutputRecord& output : each.unit->outputs()) {
      if (out.back() != '[') out += ", ";
      append_text(out += R"({"type": )", output.kind);
      append_text(out += R"(, "name": )", output.name);
      out.append(R"(, "pack": ")").append(each.pack).append(R"(", "size": )");
      out += TextPiece(output.size_bytes).view();
      append_hex(out += R"(, "hash": ")", output.hash);
      out += "\"}";
    }
  }
  out += "]}";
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
  std::string out = "{\n  \"format\": 1,\n  \"packs\": [";
  std::deque<std::string> names;
  std::vector<PackedUnit> units;
  for (const Pack& pack : packs) {
    out += names.empty() ? "\n    " : ",\n    ";
    const std::string& name = names.emplace_back(pack_file_name(names.size()));
    out += concat({R"({"file": ")", name, R"(", "size": )", pack.record.size_bytes,
                   R"(, "checksum": ")", to_hex(pack.record.checksum), "\"}"});
    for (const Unit* unit : pack.units) units.push_back({unit->source->line.id, unit, name});
  }
  out += "\n  ],\n  \"assets\": {";
  out.reserve(units.size() * 320);
  std::ranges::sort(units, [](const PackedUnit& left, const PackedUnit& right) {
    return left.id != right.id ? left.id < right.id : left.unit->name < right.unit->name;
  });
  for (auto first = units.begin(); first != units.end();) {
    const auto end = std::find_if(first, units.end(),
                                  [&](const PackedUnit& each) { return each.id != first->id; });
    append_asset(out += first == units.begin() ? "\n    " : ",\n    ", {first, end}, profile);
    first = end;
  }
  out += "\n  }\n}\n";
  return out;
}

}  // namespace tw::cook
