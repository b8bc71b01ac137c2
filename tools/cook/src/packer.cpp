#include "packer.hpp"

#include <algorithm>
#include <bit>
#include <chrono>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

namespace tw::cook {
namespace {

constexpr std::uint64_t assets_per_pack = 256;
constexpr std::uint64_t bytes_per_pack = std::uint64_t{32} << 20U;
constexpr std::uint64_t max_packs = 1024;

std::size_t pack_count_for(const std::vector<Unit*>& shipped) {
  std::uint64_t size_bytes = 0;
  for (const Unit* unit : shipped) {
    for (const OutputRecord& output : unit->outputs()) size_bytes += output.size_bytes;
  }
  const std::uint64_t wanted =
      std::max(shipped.size() / assets_per_pack, size_bytes / bytes_per_pack);
  return std::bit_ceil(std::min({wanted + 1, max_packs, std::uint64_t{shipped.size()} + 1}));
}

std::size_t pack_of(const Unit& unit, std::size_t count) { return hash_text(unit.name) % count; }

std::string why_written(const Pack& pack, bool is_first_time) {
  if (is_first_time) return "not packed before";
  for (const Unit* unit : pack.units) {
    if (unit->import.reason != "nothing changed") return concat({unit->source->path(), " changed"});
  }
  return "what it holds changed";
}

}  // namespace

std::string pack_file_name(std::size_t index) { return concat({"content-", index, ".twpack"}); }

Packer::Packer(const StepSetup& setup, Steps& steps, std::vector<PackRecord> earlier)
    : setup_(setup),
      steps_(steps),
      folder_(join_path(setup.request.work_folder, "packs")),
      earlier_(std::move(earlier)) {}

std::string Packer::path_of(const PackRecord& record) const {
  return join_path(folder_, to_hex(record.recipe));
}

bool Packer::is_intact(const PackRecord& record) const {
  FileSystem& files = *setup_.tools.files;
  const std::string path = path_of(record);
  if (setup_.request.by_content) {
    const std::string bytes = files.read(path, max_derived_bytes).value_or("");
    return read_pack(bytes, path, {"", record.size_bytes, record.checksum}).has_value();
  }
  const FileInfo info = files.info(path);
  return info.size_bytes == record.size_bytes && info.modified_ns == record.modified_ns;
}

void Packer::lay_out(const std::vector<Unit*>& shipped, const std::string& settings) {
  const std::vector<Pack> tried = std::exchange(packs_, std::vector<Pack>(pack_count_for(shipped)));
  packs_.front().record.recipe = hash_text(settings);
  for (Unit* unit : shipped) {
    Pack& pack = packs_[pack_of(*unit, packs_.size())];
    pack.units.push_back(unit);
    // A sum, since the order in which assets were found must not count.
    for (const OutputRecord& output : unit->outputs()) {
      pack.record.recipe += hash_text(output.name, hash_text(output.kind, output.hash));
    }
  }
  for (std::size_t index = 0; index != packs_.size(); ++index) {
    Pack& pack = packs_[index];
    if (index < tried.size() && tried[index].is_ready &&
        tried[index].record.recipe == pack.record.recipe) {
      pack = tried[index];
      continue;
    }
    const auto earlier = std::ranges::find(earlier_, pack.record.recipe, &PackRecord::recipe);
    if (earlier == earlier_.end()) {
      pack.reason = why_written(pack, earlier_.empty());
      continue;
    }
    pack.record = *earlier;
    pack.is_ready = is_intact(pack.record);
    pack.reason = pack.is_ready ? "nothing changed" : "it was damaged or removed";
  }
}

bool Packer::take_from_old_pack(const Unit& unit, std::vector<PackEntry>& entries) {
  if (earlier_.empty() || unit.import.ran) return false;
  const auto [opened, is_new] = opened_.try_emplace(pack_of(unit, earlier_.size()));
  OldPack& old = opened->second;
  if (is_new) {
    const std::string path = path_of(earlier_[opened->first]);
    old.bytes = setup_.tools.files->read(path, max_derived_bytes).value_or("");
    old.entries = read_pack(old.bytes, path).value_or(std::vector<PackEntry>());
  }
  const auto order = [](const auto& entry) {
    return std::pair<std::string_view, std::string_view>(entry.kind, entry.name);
  };
  std::vector<PackEntry> found;
  for (const OutputRecord& output : unit.outputs()) {
    const auto entry = std::ranges::lower_bound(old.entries, order(output), {}, order);
    if (entry == old.entries.end() || hash_text(entry->bytes) != output.hash) return false;
    found.push_back({output.kind, output.name, entry->bytes});
  }
  entries.insert(entries.end(), found.begin(), found.end());
  return true;
}

Result<> Packer::write(Pack& pack, const std::string* settings, std::vector<Step*>& lost) {
  const std::size_t lost_before = lost.size();
  opened_.clear();
  std::deque<std::string> storage;
  std::vector<PackEntry> entries;
  if (settings != nullptr) entries.push_back({"settings", "project", *settings});
  for (Unit* unit : pack.units) {
    if (take_from_old_pack(*unit, entries)) continue;
    const std::optional<Entry> cooked = steps_.cooked_bytes(unit->import, storage.emplace_back());
    if (!cooked) {
      lost.push_back(&unit->import);
      continue;
    }
    for (std::size_t index = 0; index != cooked->blobs.size(); ++index) {
      const OutputRecord& output = unit->outputs()[index];
      entries.push_back({output.kind, output.name, cooked->blobs[index]});
    }
  }
  if (lost.size() != lost_before) return {};

  FileSystem& files = *setup_.tools.files;
  const std::string bytes = write_pack(std::move(entries));
  const std::string path = path_of(pack.record);
  Result<> written =
      files.create_folders(folder_).and_then([&] { return files.write_atomically(path, bytes); });
  pack.record = {pack.record.recipe, pack_checksum(bytes), bytes.size(),
                 files.info(path).modified_ns};
  pack.is_ready = pack.was_written = written.has_value();
  return written;
}

Result<std::vector<Step*>> Packer::pack(const std::vector<Unit*>& shipped,
                                        const std::string& settings) {
  lay_out(shipped, settings);
  std::vector<Step*> lost;
  for (Pack& pack : packs_) {
    if (pack.is_ready || is_cancelled(setup_.tools)) continue;
    const auto start = std::chrono::steady_clock::now();
    Result<> written = write(pack, &pack == packs_.data() ? &settings : nullptr, lost);
    if (!written) return failure(std::move(written.error()));
    pack.duration_us = (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
  }
  opened_.clear();
  return lost;
}

void Packer::remove_old_packs() {
  FileSystem& files = *setup_.tools.files;
  std::vector<std::string> wanted;
  wanted.reserve(packs_.size());
  for (const Pack& pack : packs_) wanted.push_back(to_hex(pack.record.recipe));
  for (const FileInfo& file : files.list(folder_).value_or(std::vector<FileInfo>())) {
    if (std::ranges::count(wanted, file.name) == 0) {
      std::ignore = files.remove(join_path(folder_, file.name));
    }
  }
}

}  // namespace tw::cook
