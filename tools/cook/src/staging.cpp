#include "staging.hpp"

#include <fstream>

#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/pack/load_content.hpp>

namespace tw {

Result<> cook::stage_content(const StepSetup& setup, const Packer& packer,
                             std::uint64_t source_hash, std::string_view folder) {
  FileSystem& files = *setup.tools.files;
  if (Result<> made = files.create_folders(folder); !made) return made;
  const std::string manifest = write_manifest(packer.packs(), setup.request.profile);
  ContentIndex index{.manifest_hash = hash_text(manifest), .source_hash = source_hash};
  for (const Pack& pack : packer.packs()) {
    const std::string name = pack_file_name(index.packs.size());
    index.packs.push_back({name, pack.record.size_bytes, pack.record.checksum});
    const std::string from = packer.path_of(pack.record);
    const std::string to = join_path(folder, name);
    // A link costs nothing, and is safe because no pack is ever rewritten. A release shares
    // nothing.
    if (!setup.request.by_content && host::hard_link(from, to)) continue;
    Result<> copied = files.read(from, max_derived_bytes).and_then([&](const std::string& bytes) {
      return write_plainly(files, to, bytes);
    });
    if (!copied) return copied;
  }
  return write_plainly(files, join_path(folder, manifest_file_name), manifest).and_then([&] {
    return write_plainly(files, join_path(folder, content_index_name), write_content_index(index));
  });
}

bool is_same_pack(const std::string& first, const std::string& second) {
  const auto stated_checksum = [](const std::string& path) {
    std::string header(64, '\0');
    std::ifstream(path, std::ios::binary).read(header.data(), std::ssize(header));
    return pack_checksum(header);
  };
  if (!first.ends_with(".twpack")) return false;
  const std::uint64_t checksum = stated_checksum(first);
  return checksum != 0 && checksum == stated_checksum(second);
}

Result<> verify_content(FileSystem& files, std::string_view folder) {
  const std::string index_path = join_path(folder, content_index_name);
  const Result<ContentIndex> index =
      files.read(index_path, cook::max_derived_bytes).and_then([&](const std::string& bytes) {
        return read_content_index(bytes, index_path);
      });
  if (!index) return failure(index.error());
  for (const PackListing& pack : index->packs) {
    const std::string path = join_path(folder, pack.file);
    const Result<std::string> bytes = files.read(path, cook::max_derived_bytes);
    if (!bytes) return failure(bytes.error());
    if (const auto entries = read_pack(*bytes, path, pack); !entries) {
      return failure(entries.error());
    }
  }
  const std::string path = join_path(folder, cook::manifest_file_name);
  const Result<std::string> manifest = files.read(path, cook::max_derived_bytes);
  if (!manifest) return failure(manifest.error());
  if (hash_text(*manifest) == index->manifest_hash) return {};
  return failure({.code = "pack.foreign",
                  .message = "this manifest is not that of the packs beside it",
                  .remedy = "Build the game again.",
                  .place = {.file = path}});
}

}  // namespace tw
