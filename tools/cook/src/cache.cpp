#include "cache.hpp"

#include <algorithm>
#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>

#include "text_rules.hpp"

// An import that reads other files has two entries. The one under its own key lists those files,
// and the one under that key and their hashes holds the result.

namespace tw::cook {
namespace {

/// Sizes that cooks have added, so that only one that finds their sum too large lists the cache.
constexpr std::string_view ledger_name = "sizes";
constexpr std::size_t max_ledger_bytes = std::size_t{64} << 10U;

std::uint64_t key_with(std::uint64_t key, const ImportInput& input, std::uint64_t answer) {
  return hash_combine(hash_text(input.path, key + static_cast<unsigned>(input.kind)), answer);
}

}  // namespace

std::string Cache::path_of(std::uint64_t key) const {
  const std::string name = to_hex(key);
  return concat({folder_, "/", name.substr(0, 2), "/", name});
}

Cache::Lookup Cache::read(std::uint64_t name, std::uint64_t key, std::string& storage) {
  const std::string path = path_of(name);
  Result<std::string> bytes = files_.read(path, max_derived_bytes);
  if (!bytes) return {};
  storage = *std::move(bytes);
  std::optional<Entry> entry = read_entry(storage);
  if (!entry || entry->key != key) return {.was_damaged = true};
  host::touch(path);
  return {.entry = std::move(entry)};
}

Cache::Lookup Cache::find(std::uint64_t key, const Answer& answer, std::string& storage) {
  Lookup first = read(key, key, storage);
  if (!first.entry || !first.entry->is_list) return first;
  std::uint64_t name = key;
  for (const ImportInput& input : first.entry->outcome.inputs) {
    name = key_with(name, input, answer(input));
  }
  return read(name, key, storage);
}

Result<> Cache::add(std::uint64_t key, const Outcome& outcome, const std::string& file) {
  std::uint64_t name = key;
  for (const ImportInput& input : outcome.inputs) name = key_with(name, input, input.answer);
  const std::string path = path_of(name);
  added_bytes_ += files_.info(file).size_bytes;
  Result<> added = files_.create_folders(parent_path(path));
  if (added && !files_.rename(file, path)) {
    // The cache is on another disk.
    added = files_.read(file, max_derived_bytes).and_then([&](const std::string& bytes) {
      return write_by_rename(files_, path, bytes);
    });
  }
  if (!added || name == key) return added;
  const std::string list =
      write_entry({.key = key, .is_list = true, .outcome = {.inputs = outcome.inputs}});
  added_bytes_ += list.size();
  return files_.create_folders(parent_path(path_of(key))).and_then([&] {
    return write_by_rename(files_, path_of(key), list);
  });
}

void Cache::keep_within_limit() {
  if (added_bytes_ == 0) return;
  const std::string path = join_path(folder_, ledger_name);
  const Result<std::string> ledger = files_.read(path, max_ledger_bytes);
  std::uint64_t total_bytes = added_bytes_;
  if (ledger) {
    for (ByteCursor sizes(*ledger); !sizes.rest().empty();) total_bytes += sizes.fixed(8);
  }
  const bool is_within = ledger && total_bytes <= limit_bytes_;
  std::string line;
  put_fixed(line, is_within ? added_bytes_ : trim(), 8);
  std::ignore = is_within ? write_plainly(files_, path, line, WriteMode::append)
                          : write_by_rename(files_, path, line);
  added_bytes_ = 0;
}

std::uint64_t Cache::trim() {
  std::vector<FileInfo> entries;
  std::uint64_t total_bytes = 0;
  for (const FileInfo& shard : files_.list(folder_).value_or(std::vector<FileInfo>())) {
    if (shard.kind != FileKind::folder || shard.name.size() != 2) continue;
    const std::string folder = join_path(folder_, shard.name);
    for (FileInfo& entry : files_.list(folder).value_or(std::vector<FileInfo>())) {
      // The user chooses this folder, so nothing is removed that a cook did not name.
      if (!entry.name.starts_with(shard.name) || !parse_hex(entry.name.substr(0, 16))) continue;
      entry.name = join_path(folder, entry.name);
      total_bytes += entries.emplace_back(std::move(entry)).size_bytes;
    }
  }
  if (total_bytes <= limit_bytes_) return total_bytes;
  std::ranges::sort(entries, {}, &FileInfo::modified_ns);
  // To well under the limit, so that the next cook need not do this again.
  for (const FileInfo& entry : entries) {
    if (total_bytes <= limit_bytes_ / 4 * 3) break;
    if (files_.remove(entry.name)) total_bytes -= entry.size_bytes;
  }
  return total_bytes;
}

}  // namespace tw::cook
