#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>

namespace tw::cook {

inline constexpr std::string_view id_file_name = "assets.lock";

/// One line of assets.lock.
struct IdLine {
  std::uint64_t id = 0;
  std::uint64_t likeness = 0;  ///< Of the file's content, to know it again after a move.
  std::string path;
  std::vector<std::string> former_paths;
  int line = 0;
};

/// Takes both sides of a merge conflict, so that one needs no hand to resolve it.
[[nodiscard]] std::vector<IdLine> read_id_file(std::string_view text, Diagnostics& problems);
[[nodiscard]] std::string write_id_file(std::vector<const IdLine*> lines);

}  // namespace tw::cook
