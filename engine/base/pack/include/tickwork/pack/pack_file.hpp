#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>

// The two formats of a content folder. Neither holds a time or an absolute path.

namespace tw {

/// Of both formats, and of every cooked form that has no version of its own.
inline constexpr std::uint32_t pack_format_version = 1;

/// It borrows its text.
struct PackEntry {
  std::string_view kind;
  std::string_view name;
  std::string_view bytes;
};

struct PackListing {
  std::string file;  ///< A bare name.
  std::uint64_t size_bytes = 0;
  std::uint64_t checksum = 0;
};

struct ContentIndex {
  std::vector<PackListing> packs;
  std::uint64_t manifest_hash = 0;
  std::uint64_t source_hash = 0;  ///< Of the gameplay's source text; 0 if it has none.
};

/// The same bytes for the same entries in any order.
[[nodiscard]] std::string write_pack(std::vector<PackEntry> entries);
/// Verifies every byte. The entries borrow from `bytes`. `path` labels errors.
[[nodiscard]] Result<std::vector<PackEntry>> read_pack(std::string_view bytes,
                                                       std::string_view path);
/// Also refuses a sound pack that is not the one listed.
[[nodiscard]] Result<std::vector<PackEntry>> read_pack(std::string_view bytes,
                                                       std::string_view path,
                                                       const PackListing& listing);
/// The one that its header states.
[[nodiscard]] std::uint64_t pack_checksum(std::string_view bytes);

[[nodiscard]] std::string write_content_index(const ContentIndex& index);
[[nodiscard]] Result<ContentIndex> read_content_index(std::string_view bytes,
                                                      std::string_view path);

}  // namespace tw
