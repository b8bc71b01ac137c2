#include "catalogue.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/project/common_values.hpp>

#include "text_rules.hpp"

namespace tw::cook {
namespace {

bool is_part(Importers importers, std::string_view path) {
  const std::string extension = fold_case(extension_of(path));
  return std::ranges::any_of(importers, [&](const Importer* importer) {
    return std::ranges::count(importer->part_extensions, extension) != 0;
  });
}

std::uint64_t take_pinned_id(Json& settings, Diagnostics& problems) {
  const Json* given = settings.find("id");
  if (given == nullptr) return 0;
  std::string_view text = given->is_string() ? given->as_string() : std::string_view();
  if (text.starts_with(id_prefix)) text.remove_prefix(id_prefix.size());
  const std::uint64_t id = parse_hex(text).value_or(0);
  if (id == 0) problems.push_back(wrong_type(*given, "id", "sixteen hexadecimal digits"));
  settings.erase("id");
  return id;
}

}  // namespace

void Catalogue::build() {
  has_settings_files_ = std::ranges::any_of(snapshot_.files(), [](const SnapshotFile& file) {
    return file.path.ends_with(settings_suffix);
  });
  for (SnapshotFile& file : snapshot_.files()) {
    if (file.is_listed && !file.path.ends_with(settings_suffix)) add_source(file);
  }
  std::vector<IdLine> lines;
  if (SnapshotFile* file = snapshot_.find(id_file_name)) {
    // Never by size and time, which a cook's own writing would leave behind.
    file->digest = {};
    file->is_settled = false;
    if (const auto text = report(snapshot_.read(*file), problems_)) {
      lines = read_id_file(*text, problems_);
    }
  }
  const auto count_errors = [this] {
    return std::ranges::count(problems_, Severity::error, &Diagnostic::severity);
  };
  const bool was_read_whole = std::ranges::none_of(problems_, [](const Diagnostic& problem) {
    return problem.place.file == id_file_name || problem.code.starts_with("file.") ||
           problem.code.starts_with("cook.");
  });
  const auto known_errors = count_errors();
  ids_ = assign_ids(sources_, std::move(lines), problems_);
  check_names(sources_, problems_);
  ids_are_sound_ = was_read_whole && count_errors() == known_errors;
  index_names();
  if (has_settings_files_) warn_of_unused_settings();
}

void Catalogue::warn_of_unused_settings() {
  for (const SnapshotFile& file : snapshot_.files()) {
    if (!file.is_listed || !file.path.ends_with(settings_suffix)) continue;
    const std::string owner = file.path.substr(0, file.path.size() - settings_suffix.size());
    if (snapshot_.find(owner) != nullptr || moved_from_.contains(owner)) continue;
    problems_.push_back(
        {.severity = Severity::warning,
         .code = "asset.unused_settings",
         .message = concat({"these import settings are for '", owner, "', which is not there"}),
         .remedy = "Name them after the whole file, as in hero.png.import.json, or delete them.",
         .place = {.file = file.path}});
  }
}

void Catalogue::add_source(SnapshotFile& file) {
  if (file.path == project_file_name || file.path == "build.json") return;
  ImporterMatch match = find_importer(importers_, file.path);
  if (match.importer == nullptr && !is_part(importers_, file.path)) return;
  const FileDigest& digest = snapshot_.digest(file);
  const std::string_view extension = std::string_view(file.path).substr(match.name.size());
  for (const Importer* importer : importers_) {
    if (extension == ".json" && importer->name == digest.note) match.importer = importer;
  }
  Source& source = sources_.emplace_back();
  source.file = &file;
  source.importer = match.importer;
  source.name = match.name;
  if (file.path.find('/') == std::string::npos && digest.note.empty()) {
    source.is_stray = is_stray_at_top(extension);
  }
  read_own_settings(source, file.path);
}

void Catalogue::read_own_settings(Source& source, std::string_view path) {
  if (!has_settings_files_ || source.own_settings != nullptr) return;
  SnapshotFile* file = snapshot_.find(concat({path, settings_suffix}));
  if (file == nullptr || snapshot_.digest(*file).hash == 0) return;
  std::optional<Json> settings = report(parse_json(file->digest.note, file->path), problems_);
  if (!settings) return;
  ObjectReader reader(*settings, "the import settings", problems_);
  if (!settings->is_object() || !read_format(reader, problems_)) return;
  settings->erase("format");
  source.pinned_id = take_pinned_id(*settings, problems_);
  source.own_settings = std::make_unique<Json>(*std::move(settings));
}

std::string_view Catalogue::name_at(const Source& source, std::string_view path) const {
  return source.importer != nullptr ? find_importer(importers_, path).name : path;
}

void Catalogue::index_names() {
  for (Source& source : sources_) {
    if (source.importer != nullptr && !source.is_stray) names_.push_back({source.name, &source});
  }
  std::ranges::stable_sort(names_, {}, &NamedSource::name);
  std::vector<NamedSource> former_names;
  for (Source& source : sources_) {
    for (const std::string& former : source.line.former_paths) {
      if (!moved_from_.emplace(former, &source).second) continue;
      moves_hash_ = hash_text(former, hash_text(source.path(), moves_hash_));
      // Settings that were left behind still apply.
      read_own_settings(source, former);
      const std::string_view name = name_at(source, former);
      const bool is_taken = std::ranges::any_of(named(name), [&](const NamedSource& other) {
        return other.source->importer == source.importer;
      });
      if (source.importer != nullptr && !is_taken) former_names.push_back({name, &source});
    }
  }
  if (former_names.empty()) return;
  names_.insert(names_.end(), former_names.begin(), former_names.end());
  std::ranges::stable_sort(names_, {}, &NamedSource::name);
}

std::optional<std::string> Catalogue::id_file_update(bool is_whole) const {
  if (!ids_are_sound_ || !(ids_.has_changed || (is_whole && !ids_.gone.empty()))) return {};
  std::vector<const IdLine*> lines;
  for (const Source& source : sources_) {
    if (!source.is_stray && source.line.likeness != 0) lines.push_back(&source.line);
  }
  for (const IdLine& line : ids_.gone) {
    if (!is_whole) lines.push_back(&line);
  }
  return write_id_file(std::move(lines));
}

std::span<const NamedSource> Catalogue::named(std::string_view name) const {
  return {std::ranges::lower_bound(names_, name, {}, &NamedSource::name),
          std::ranges::upper_bound(names_, name, {}, &NamedSource::name)};
}

std::vector<NamedSource> Catalogue::find(std::string_view name) const {
  for (;; name = name.substr(0, name.rfind('/'))) {
    const Source* identified = with_id(name);
    const std::span<const NamedSource> found =
        named(identified != nullptr ? identified->name : name);
    std::vector<NamedSource> sources(found.begin(), found.end());
    for (NamedSource& each : sources) each.name = name;
    if (!sources.empty() || name.find('/') == std::string_view::npos) return sources;
  }
}

Source* Catalogue::at_path(std::string_view path) {
  if (by_file_.empty()) {
    for (Source& source : sources_) by_file_.emplace(source.file, &source);
  }
  const auto found = by_file_.find(&locate(path));
  return found != by_file_.end() ? found->second : nullptr;
}

Source* Catalogue::with_id(std::string_view reference) const {
  if (!reference.starts_with(id_prefix)) return nullptr;
  if (by_id_.empty()) {
    for (const NamedSource& each : names_) by_id_.emplace(each.source->line.id, each.source);
  }
  const auto found = by_id_.find(parse_hex(reference.substr(id_prefix.size())).value_or(0));
  return found != by_id_.end() ? found->second : nullptr;
}

SnapshotFile& Catalogue::locate(std::string_view path) {
  const auto moved = moved_from_.find(path);
  return moved != moved_from_.end() ? *moved->second->file : snapshot_.file(path);
}

std::vector<std::string> Catalogue::other_paths(std::string_view path) {
  const Source* source = at_path(path);
  if (source == nullptr) return {};
  std::vector<std::string> paths{source->path()};
  paths.insert(paths.end(), source->line.former_paths.rbegin(), source->line.former_paths.rend());
  std::erase(paths, path);
  return paths;
}

std::string Catalogue::name_of_id(std::string_view reference) const {
  const Source* source = with_id(reference);
  return source != nullptr ? std::string(source->name) : std::string();
}

std::uint64_t Catalogue::answer(const ImportInput& input) {
  switch (input.kind) {
    case InputKind::bytes:
      return snapshot_.digest(locate(input.path)).hash;
    case InputKind::presence:
      return locate(input.path).exists ? 1 : 0;
    case InputKind::image_size:
      return snapshot_.digest(locate(input.path)).image_size;
    case InputKind::listing:
      return answer_for_listing(snapshot_.list(input.path));
    case InputKind::moves:
      return moves_hash_;
    case InputKind::asset_id:
      return hash_text(name_of_id(input.path));
  }
  return 0;
}

}  // namespace tw::cook
