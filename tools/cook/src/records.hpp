#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/bytes.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/importer/importer.hpp>

// What the cooker keeps between runs and hands between processes. All of it is derived, so a file
// that is damaged or of another version is simply not used.

namespace tw::cook {

inline constexpr std::size_t max_derived_bytes = std::size_t{16} << 30U;

/// What reading a file taught.
struct FileDigest {
  std::uint64_t hash = 0;      ///< 0 if it has not been read, or cannot be.
  std::uint64_t likeness = 0;  ///< The same whichever line endings a checkout gave it.
  std::uint64_t image_size = 0;
  /// The text of import settings, the literals of code, or the importer that claims a .json.
  std::string note;
};

struct FileRecord {
  std::string path;
  std::uint64_t size_bytes = 0;
  std::int64_t modified_ns = 0;
  FileDigest digest;
};

/// Hashes of what decides an import, apart from the other files that it reads.
struct StepKey {
  std::uint64_t tool = 0;
  std::uint64_t target = 0;
  std::uint64_t settings = 0;
  std::uint64_t source = 0;

  bool operator==(const StepKey&) const = default;
};

struct OutputRecord {
  std::string kind;
  std::string name;
  std::uint64_t hash = 0;
  std::uint64_t size_bytes = 0;
};

/// An `ImportResult` without the bytes.
struct Outcome {
  std::vector<ImportInput> inputs;
  std::vector<AssetReference> references;
  std::vector<OutputRecord> outputs;
  Diagnostics diagnostics;
};

struct StepRecord {
  std::uint64_t identity = 0;  ///< Of its source's path, its name, and whether it is a scan.
  StepKey key;
  Outcome outcome;
};

struct PackRecord {
  std::uint64_t recipe = 0;  ///< A hash of its entries' names and hashes.
  std::uint64_t checksum = 0;
  std::uint64_t size_bytes = 0;
  std::int64_t modified_ns = 0;
};

/// What the last cook in a work folder left.
struct Memory {
  std::uint64_t importers_hash = 0;
  std::uint64_t settings_hash = 0;
  std::vector<FileRecord> files;
  std::vector<StepRecord> steps;
  std::vector<PackRecord> packs;
};

/// The same, borrowed.
struct MemoryView {
  std::uint64_t importers_hash = 0;
  std::uint64_t settings_hash = 0;
  std::vector<const FileRecord*> files;
  std::vector<const StepRecord*> steps;
  std::vector<PackRecord> packs;
};

[[nodiscard]] std::string write_memory(const MemoryView& memory);
[[nodiscard]] Memory read_memory(std::string_view bytes);

/// A result file, which is also a cache entry. `blobs` borrows, and matches `outcome.outputs`.
struct Entry {
  std::uint64_t key = 0;
  bool is_list = false;  ///< Only of the inputs, which lead to another entry.
  Outcome outcome;
  std::vector<std::string_view> blobs;
};

[[nodiscard]] std::string write_entry(const Entry& entry);
[[nodiscard]] std::optional<Entry> read_entry(std::string_view bytes);

void put_references(std::string& out, const std::vector<AssetReference>& references);
[[nodiscard]] std::vector<AssetReference> take_references(ByteCursor& cursor);

/// With no sync: what is written this way is verified when it is read.
[[nodiscard]] Result<> write_plainly(FileSystem& files, const std::string& path,
                                     std::string_view bytes, WriteMode mode = WriteMode::replace);
/// The same, and no reader ever sees a part of it.
[[nodiscard]] Result<> write_by_rename(FileSystem& files, const std::string& path,
                                       std::string_view bytes);

}  // namespace tw::cook
