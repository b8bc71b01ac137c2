#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// A writable static or global of the gameplay code, in this running program.
struct GameplayStatic {
  std::string name;
  std::string file;
  std::span<std::byte> bytes;
};

/// Reads the listing that the build writes beside a player: for each static, a line of its offset
/// in hexadecimal, its size, its name and its file, between tabs. Lines that make no sense, or that
/// lie outside `writable`, are left out. Offsets count from `image`.
[[nodiscard]] std::vector<GameplayStatic> parse_statics(std::string_view listing,
                                                        const std::byte* image,
                                                        std::span<std::byte> writable);

}  // namespace tw
