#include "publication.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

namespace tw::build {

Publication::Publication(Disk& disk, std::string_view owner)
    : disk_(disk), owner_(to_hex(hash_text(owner)).substr(0, 8)) {}

Publication::~Publication() {
  for (const Item& item : items_) {
    // The next job that stages this path tries again.
    [[maybe_unused]] const Result<> removed = disk_.remove_all(item.staged);
  }
}

std::string Publication::stage(const std::string& path) {
  const std::string_view folder = parent_path(path);
  std::string staged = join_path(folder, concat({".", file_name(path), ".staging-", owner_}));
  must(disk_.create_folders(folder));
  must(disk_.remove_all(staged));
  items_.push_back({staged, path});
  return staged;
}

Witnesses Publication::witnesses() const {
  Witnesses stamps;
  for (const Item& item : items_) stamps[item.path] = stamp_of(item.staged);
  return stamps;
}

Result<> Publication::swap(const Item& item, bool is_undoing) {
  if (item.replaces) return disk_.exchange(item.staged, item.path);
  return is_undoing ? disk_.rename(item.path, item.staged) : disk_.rename(item.staged, item.path);
}

void Publication::commit() {
  for (std::size_t done = 0; done < items_.size(); ++done) {
    items_[done].replaces = disk_.exists(items_[done].path);
    const Result<> swapped = swap(items_[done], false);
    if (swapped) continue;
    while (done-- > 0) {
      // If even this fails, the path holds the new version, which is at least whole.
      [[maybe_unused]] const Result<> undone = swap(items_[done], true);
    }
    throw Fault(swapped.error());
  }
}

}  // namespace tw::build
