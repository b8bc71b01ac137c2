#include <algorithm>
#include <tuple>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/pack/pack_file.hpp>

namespace tw {
namespace {

constexpr std::string_view pack_magic = "TWPK";
constexpr std::string_view index_magic = "TWIX";
constexpr std::size_t header_bytes = 16;

tl::unexpected<Diagnostic> refused(std::string_view path, std::string code, std::string message) {
  return failure({.code = std::move(code),
                  .message = std::move(message),
                  .remedy = "Install the game again. If it is yours, build it with --clean.",
                  .place = {.file = std::string(path)}});
}

tl::unexpected<Diagnostic> damaged(std::string_view path) {
  return refused(path, "pack.damaged", "this file of the game's content is damaged");
}

/// `file` starts with room for the header.
std::string sealed(std::string_view magic, std::string file) {
  std::string header(magic);
  put_fixed(header, pack_format_version, 4);
  put_fixed(header, hash_text(std::string_view(file).substr(header_bytes)), 8);
  file.replace(0, header_bytes, header);
  return file;
}

Result<ByteCursor> unsealed(std::string_view magic, std::string_view bytes, std::string_view path) {
  ByteCursor cursor(bytes);
  const bool is_ours = cursor.take(magic.size()) == magic;
  const std::uint64_t version = cursor.fixed(4);
  const std::uint64_t checksum = cursor.fixed(8);
  if (!is_ours || !cursor.ok()) return damaged(path);
  if (version != pack_format_version) {
    return refused(path, "pack.version",
                   concat({"this file has format ", version, ", and this player reads format ",
                           pack_format_version}));
  }
  if (hash_text(cursor.rest()) != checksum) return damaged(path);
  return cursor;
}

}  // namespace

std::string write_pack(std::vector<PackEntry> entries) {
  std::ranges::sort(entries, [](const PackEntry& left, const PackEntry& right) {
    return std::tie(left.kind, left.name) < std::tie(right.kind, right.name);
  });
  std::string file(header_bytes, '\0');
  put_varint(file, entries.size());
  for (const PackEntry& entry : entries) {
    put_text(file, entry.kind);
    put_text(file, entry.name);
    put_text(file, entry.bytes);
  }
  return sealed(pack_magic, std::move(file));
}

Result<std::vector<PackEntry>> read_pack(std::string_view bytes, std::string_view path) {
  Result<ByteCursor> cursor = unsealed(pack_magic, bytes, path);
  if (!cursor) return failure(std::move(cursor.error()));
  std::vector<PackEntry> entries(cursor->count(3));
  for (PackEntry& entry : entries) entry = {cursor->text(), cursor->text(), cursor->text()};
  if (!cursor->ok() || !cursor->rest().empty()) return damaged(path);
  return entries;
}

Result<std::vector<PackEntry>> read_pack(std::string_view bytes, std::string_view path,
                                         const PackListing& listing) {
  Result<std::vector<PackEntry>> entries = read_pack(bytes, path);
  if (entries && (bytes.size() != listing.size_bytes || pack_checksum(bytes) != listing.checksum)) {
    return refused(path, "pack.foreign", "this pack is from another build than those beside it");
  }
  return entries;
}

std::uint64_t pack_checksum(std::string_view bytes) {
  ByteCursor cursor(bytes);
  cursor.take(header_bytes - 8);
  return cursor.fixed(8);
}

std::string write_content_index(const ContentIndex& index) {
  std::string file(header_bytes, '\0');
  put_fixed(file, index.manifest_hash, 8);
  put_fixed(file, index.source_hash, 8);
  put_varint(file, index.packs.size());
  for (const PackListing& pack : index.packs) {
    put_text(file, pack.file);
    put_varint(file, pack.size_bytes);
    put_fixed(file, pack.checksum, 8);
  }
  return sealed(index_magic, std::move(file));
}

Result<ContentIndex> read_content_index(std::string_view bytes, std::string_view path) {
  Result<ByteCursor> cursor = unsealed(index_magic, bytes, path);
  if (!cursor) return failure(std::move(cursor.error()));
  ContentIndex index;
  index.manifest_hash = cursor->fixed(8);
  index.source_hash = cursor->fixed(8);
  index.packs.resize(cursor->count(10));
  for (PackListing& pack : index.packs) {
    pack = {std::string(cursor->text()), cursor->varint(), cursor->fixed(8)};
    if (pack.file.find_first_of("/\\:") != std::string::npos) cursor->refuse();
  }
  if (!cursor->ok() || !cursor->rest().empty()) return damaged(path);
  return index;
}

}  // namespace tw
