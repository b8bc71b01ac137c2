#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/importer/importer.hpp>

namespace tw {

std::uint64_t answer_for_bytes(std::string_view bytes) { return hash_text(bytes) | 1U; }

std::uint64_t answer_for_size(std::optional<ImageSize> size) {
  if (!size) return 0;
  return (static_cast<std::uint64_t>(size->width) << 32U) | static_cast<unsigned>(size->height);
}

std::uint64_t answer_for_listing(std::span<const std::string> paths) {
  std::uint64_t hash = 1;
  for (const std::string& path : paths) hash = hash_text(path, hash);
  return hash;
}

void Import::record(ImportInput input) {
  const bool known = std::ranges::any_of(result_.inputs, [&](const ImportInput& other) {
    return other.kind == input.kind && other.answer == input.answer && other.path == input.path;
  });
  if (!known) result_.inputs.push_back(std::move(input));
}

std::optional<std::string> Import::read_source() {
  Result<std::string> bytes = read(path());
  if (bytes) return *std::move(bytes);
  report(std::move(bytes.error()));
  return std::nullopt;
}

std::optional<Json> Import::read_source_json() {
  const std::optional<std::string> text = read_source();
  if (!text) return std::nullopt;
  Result<Json> json = parse_json(*text, path(), source_json_limits);
  if (json) return *std::move(json);
  report(std::move(json.error()));
  return std::nullopt;
}

std::string Import::resolve(std::string_view relative, std::string_view from) {
  if (from.empty()) from = path();
  std::string forward(relative);
  std::ranges::replace(forward, '\\', '/');
  std::string plain = normal_path(join_path(parent_path(from), forward));
  if (exists(plain)) return plain;
  record({.kind = InputKind::moves, .answer = files_->moves_hash()});
  for (const std::string& other : files_->other_paths(from)) {
    std::string candidate = normal_path(join_path(parent_path(other), forward));
    if (exists(candidate)) return candidate;
  }
  return plain;
}

Result<std::string> Import::read(std::string_view path, std::string_view through) {
  std::string normal = normal_path(path);
  Result<std::string> bytes = files_->read(normal);
  if (!bytes) bytes.error().place = {.file = normal};
  record({.path = std::move(normal),
          .answer = bytes ? answer_for_bytes(*bytes) : 0,
          .through = std::string(through)});
  return bytes;
}

bool Import::exists(std::string_view path) {
  std::string normal = normal_path(path);
  const bool found = files_->exists(normal);
  record({.kind = InputKind::presence, .path = std::move(normal), .answer = found ? 1U : 0U});
  return found;
}

std::vector<std::string> Import::list(std::string_view folder) {
  std::string normal = normal_path(folder);
  std::vector<std::string> paths = files_->list(normal);
  record(
      {.kind = InputKind::listing, .path = std::move(normal), .answer = answer_for_listing(paths)});
  return paths;
}

std::optional<ImageSize> Import::image_size(std::string_view path) {
  std::string normal = normal_path(path);
  const Result<std::string> bytes = files_->read(normal);
  const std::optional<ImageSize> size = bytes ? image_size_in(*bytes) : std::nullopt;
  record(
      {.kind = InputKind::image_size, .path = std::move(normal), .answer = answer_for_size(size)});
  return size;
}

std::string Import::name_of_id(std::string_view reference) {
  std::string found = files_->name_of_id(reference);
  record({.kind = InputKind::asset_id, .path = std::string(reference), .answer = hash_text(found)});
  return found;
}

std::string Import::refer_to_file(std::string_view kind, std::string_view path, Place place) {
  std::string normal = normal_path(path);
  const std::size_t dot = file_name(normal).rfind('.');
  const std::size_t extension = dot == std::string::npos ? 0 : file_name(normal).size() - dot;
  std::string asset = normal.substr(0, normal.size() - extension);
  refer_to({.kind = std::string(kind),
            .name = asset,
            .path = std::move(normal),
            .place = std::move(place)});
  return asset;
}

void Import::refer_to(AssetReference reference) {
  if (reference.place.file.empty()) reference.place.file = path();
  result_.references.push_back(std::move(reference));
}

void Import::add_output(std::string_view kind, std::string bytes) {
  result_.outputs.push_back({std::string(kind), name(), std::move(bytes)});
}

std::string Import::add_part(std::string_view kind, std::string_view part, std::string bytes) {
  result_.outputs.push_back({std::string(kind), concat({name(), "/", part}), std::move(bytes)});
  return result_.outputs.back().name;
}

void Import::set_fact(std::string_view key, Json value) {
  result_.facts.set(key, std::move(value));
}

ImportResult Import::finish() && {
  for (Diagnostic& problem : result_.diagnostics) {
    if (problem.place.file.empty()) problem.place.file = path();
    if (problem.asset.empty()) problem.asset = name();
  }
  if (!ok()) result_.outputs.clear();
  return std::move(result_);
}

}  // namespace tw
