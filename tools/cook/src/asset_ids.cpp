#include <algorithm>
#include <map>
#include <unordered_map>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

#include "source.hpp"
#include "text_rules.hpp"

namespace tw::cook {
namespace {

/// What a file that has gone and one that has come must share, to be taken for one.
using Trait = std::string (*)(std::string_view path, std::uint64_t likeness);

std::string content_and_file_name(std::string_view path, std::uint64_t likeness) {
  return concat({likeness, "/", file_name(path)});
}
std::string content_and_type(std::string_view path, std::uint64_t likeness) {
  return concat({likeness, "/", fold_case(extension_of(path))});
}
std::string file_name_alone(std::string_view path, std::uint64_t /*likeness*/) {
  return std::string(file_name(path));
}

class IdAssigner {
public:
  IdAssigner(std::deque<Source>& sources, Diagnostics& problems)
      : sources_(sources), problems_(problems) {}

  IdOutcome assign(std::vector<IdLine> lines) && {
    match_by_path(std::move(lines));
    if (!outcome_.gone.empty()) {
      match_by_id();
      match_by(content_and_file_name, false);
      match_by(content_and_type, false);
      match_by(file_name_alone, true);
    }
    report_duplicates();
    for (Source& source : sources_) complete(source);
    return std::move(outcome_);
  }

private:
  void match_by_path(std::vector<IdLine> lines) {
    by_path_.reserve(sources_.size());
    for (Source& source : sources_) by_path_.emplace(source.path(), &source);
    for (IdLine& line : lines) {
      const auto found = by_path_.find(line.path);
      if (found == by_path_.end()) {
        outcome_.gone.push_back(std::move(line));
      } else if (found->second->line.id == 0) {
        found->second->line = std::move(line);
      } else {
        merge_repeated(*found->second, std::move(line));
      }
    }
    for (Source& source : sources_) {
      if (source.pinned_id == 0 || source.pinned_id == source.line.id) continue;
      source.line.id = source.pinned_id;
      outcome_.has_changed = true;
    }
  }

  void merge_repeated(Source& source, IdLine line) {
    if (line.id == source.line.id) {
      inherit(source, std::move(line));
      return;
    }
    problems_.push_back(
        {.code = "asset.two_ids",
         .message = concat({"'", line.path, "' also has an ID on line ", source.line.line}),
         .remedy = "Delete the line whose ID nothing refers to.",
         .place = {std::string(id_file_name), line.line, 1}});
  }

  void inherit(Source& heir, IdLine line) {
    heir.line.id = line.id;
    line.former_paths.push_back(std::move(line.path));
    for (std::string& former : line.former_paths) {
      if (std::ranges::count(heir.line.former_paths, former) == 0) {
        heir.line.former_paths.push_back(std::move(former));
      }
    }
    outcome_.has_changed = true;
  }

  /// Gives each line that has gone to the source, if any, that `find_heir` names.
  template <class FindHeir>
  void hand_down(FindHeir find_heir) {
    std::vector<IdLine> left;
    for (IdLine& line : outcome_.gone) {
      Source* heir = find_heir(line);
      if (heir == nullptr) {
        left.push_back(std::move(line));
        continue;
      }
      problems_.push_back(
          {.severity = Severity::note,
           .code = "asset.moved",
           .message = concat({"this was '", line.path, "', and answers to both names"}),
           .place = {.file = heir->path()}});
      inherit(*heir, std::move(line));
    }
    outcome_.gone = std::move(left);
  }

  void match_by_id() {
    std::unordered_map<std::uint64_t, Source*> by_id;
    for (Source& source : sources_) by_id.emplace(source.line.id, &source);
    hand_down([&](const IdLine& line) {
      const auto found = by_id.find(line.id);
      return found != by_id.end() ? found->second : nullptr;
    });
  }

  /// A weak trait counts only if one file on each side has it.
  void match_by(Trait trait, bool is_weak) {
    std::multimap<std::string, Source*> newcomers;
    for (Source& source : sources_) {
      if (source.line.id != 0 || (is_weak && source.is_stray)) continue;
      newcomers.emplace(trait(source.path(), source.file->digest.likeness), &source);
    }
    std::map<std::string, int> gone_counts;
    for (const IdLine& line : outcome_.gone) ++gone_counts[trait(line.path, line.likeness)];
    hand_down([&](const IdLine& line) -> Source* {
      const std::string shared = trait(line.path, line.likeness);
      const auto found = newcomers.lower_bound(shared);
      if (found == newcomers.end() || found->first != shared) return nullptr;
      if (is_weak && (gone_counts[shared] != 1 || newcomers.count(shared) != 1)) return nullptr;
      return newcomers.extract(found).mapped();
    });
  }

  void report_duplicates() {
    owners_.reserve(sources_.size());
    for (const IdLine& line : outcome_.gone) owners_.emplace(line.id, line.path);
    for (const Source& source : sources_) {
      if (source.line.id == 0) continue;
      const auto [first, is_new] = owners_.emplace(source.line.id, source.path());
      if (is_new) continue;
      problems_.push_back({.code = "asset.duplicate_id",
                           .message = concat({"'", source.path(), "' and '", first->second,
                                              "' have the same ID, ", to_hex(source.line.id)}),
                           .remedy =
                               "Remove the copy's \"id\" from its .import.json, or its line from "
                               "assets.lock. It then gets an ID of its own.",
                           .place = {.file = source.path()},
                           .asset = std::string(source.name)});
    }
  }

  void complete(Source& source) {
    IdLine& line = source.line;
    source.is_stray = source.is_stray && line.id == 0;
    const bool is_new = line.path.empty();
    if (is_new) line.path = source.path();
    // From the path, so that two checkouts that each add a file agree on its ID.
    for (std::uint64_t seed = 0; line.id == 0; ++seed) {
      const std::uint64_t id = hash_text(line.path, seed);
      if (owners_.emplace(id, source.path()).second) line.id = id;
    }
    const bool is_on_disk = source.file->unsaved == nullptr && source.file->digest.hash != 0;
    const std::uint64_t likeness = is_on_disk ? source.file->digest.likeness : line.likeness;
    const bool was_edited = std::exchange(line.likeness, likeness) != likeness;
    const auto retaken = std::erase_if(
        line.former_paths, [this](const std::string& path) { return by_path_.contains(path); });
    if (!source.is_stray && (is_new || was_edited || retaken != 0)) outcome_.has_changed = true;
  }

  std::deque<Source>& sources_;
  Diagnostics& problems_;
  std::unordered_map<std::string_view, Source*> by_path_;
  std::unordered_map<std::uint64_t, std::string_view> owners_;
  IdOutcome outcome_;
};

}  // namespace

IdOutcome assign_ids(std::deque<Source>& sources, std::vector<IdLine> lines,
                     Diagnostics& problems) {
  return IdAssigner(sources, problems).assign(std::move(lines));
}

}  // namespace tw::cook
