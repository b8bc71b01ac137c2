#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "records.hpp"

namespace tw::cook {

/// Results of imports, by a hash of all that decided them. Any number of programs may use one
/// folder, and any of its files may vanish at any time.
class Cache {
public:
  /// What the project now answers to a question that an importer once asked.
  using Answer = std::function<std::uint64_t(const ImportInput&)>;

  Cache(FileSystem& files, std::string folder, std::uint64_t limit_bytes)
      : files_(files), folder_(std::move(folder)), limit_bytes_(limit_bytes) {}

  struct Lookup {
    std::optional<Entry> entry;
    bool was_damaged = false;
  };
  /// The entry borrows from `storage`.
  [[nodiscard]] Lookup find(std::uint64_t key, const Answer& answer, std::string& storage);

  /// Takes the result file away. A cache that cannot be written only makes later cooks slower.
  [[nodiscard]] Result<> add(std::uint64_t key, const Outcome& outcome, const std::string& file);
  /// Removes the entries that were used longest ago, if there are too many.
  void keep_within_limit();

private:
  [[nodiscard]] std::string path_of(std::uint64_t key) const;
  [[nodiscard]] Lookup read(std::uint64_t name, std::uint64_t key, std::string& storage);
  [[nodiscard]] std::uint64_t trim();

  FileSystem& files_;
  std::string folder_;
  std::uint64_t limit_bytes_;
  std::uint64_t added_bytes_ = 0;
};

}  // namespace tw::cook
