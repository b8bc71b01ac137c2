#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <tickwork/files/file_system.hpp>

namespace tw::duel {

inline constexpr const char* player = TICKWORK_BINARY_DIR "/bin/duel_headless";

inline std::string source() {
  return real_file_system()
      .read(TICKWORK_SOURCE_DIR "/tests/games/duel/src/duel.cpp", 1U << 20U)
      .value();
}

/// The line of the game's source that ends in this comment.
inline int line_marked(std::string_view comment) {
  std::string before = source();
  before.resize(before.find("// " + std::string(comment) + "\n"));
  return static_cast<int>(std::ranges::count(before, '\n')) + 1;
}

}  // namespace tw::duel
