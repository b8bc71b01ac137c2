#include <algorithm>

#include <tickwork/content/packed_marker.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/pack/kinds.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/pack/mapped_file.hpp>
#include <tickwork/pack/pack_file.hpp>

namespace tw {
namespace {

constexpr std::size_t max_index_bytes = std::size_t{1} << 20U;

struct LocatedAsset {
  CookedAsset asset;
  const PackListing* pack = nullptr;
};

Result<ContentIndex> load_index(std::string_view folder) {
  const std::string path = join_path(folder, content_index_name);
  Result<std::string> bytes = real_file_system().read(path, max_index_bytes);
  if (bytes) return read_content_index(*bytes, path);
  if (bytes.error().code != "file.missing") return failure(std::move(bytes.error()));
  return failure({.code = "pack.no_content",
                  .message = "the game's content is not here",
                  .remedy = "Keep that folder beside the program, or name it with --content.",
                  .place = {.file = std::string(folder)}});
}

}  // namespace

Result<Content> load_content(std::string_view folder, std::string_view source_folder) {
  const Result<ContentIndex> index = load_index(folder);
  if (!index) return failure(index.error());
  std::vector<MappedFile> mapped;
  std::vector<LocatedAsset> assets;
  for (const PackListing& pack : index->packs) {
    const std::string path = join_path(folder, pack.file);
    Result<MappedFile> file = MappedFile::open(path, TICKWORK_DEVELOPMENT != 0);
    if (!file) return failure(std::move(file.error()));
    const auto entries = read_pack(mapped.emplace_back(*std::move(file)).bytes(), path, pack);
    if (!entries) return failure(entries.error());
    for (const PackEntry& entry : *entries) {
      assets.push_back({{entry.kind, Name::intern(entry.name), entry.bytes, source_folder}, &pack});
    }
  }
  // In the order that `Content` keeps, so that each is added at an end.
  std::ranges::sort(assets, {}, [](const LocatedAsset& each) {
    return std::pair(each.asset.kind, each.asset.name.id());
  });
  Content content;
  for (const auto& [asset, pack] : assets) {
    if (Result<> added = add_cooked(content, asset); !added) {
      added.error().place = {.file = join_path(folder, pack->file)};
      added.error().asset = asset.name.text();
      return failure(std::move(added.error()));
    }
  }
  content.add_stored({.kind = packed_marker_kind});
  return content;
}

std::uint64_t content_revision(std::string_view folder) {
  const Result<ContentIndex> index = load_index(folder);
  if (!index) return 0;
  std::uint64_t revision = 0;
  for (const PackListing& pack : index->packs) revision = hash_combine(revision, pack.checksum);
  return revision | 1U;
}

std::uint64_t content_source_hash(std::string_view folder) {
  const Result<ContentIndex> index = load_index(folder);
  return index ? index->source_hash : 0;
}

}  // namespace tw
