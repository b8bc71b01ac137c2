#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/core/result.hpp>

namespace tw {

struct PngHeader {
  int width = 0;
  int height = 0;
  int bit_depth = 0;
};

/// Checks what the decoder does not, or cannot explain: the kind of file, each chunk's length and
/// checksum, and the image's size. An error has no place.
[[nodiscard]] Result<PngHeader> check_png_chunks(std::span<const std::byte> bytes);

[[nodiscard]] std::uint32_t png_checksum(std::span<const std::byte> bytes);

[[nodiscard]] tl::unexpected<Diagnostic> damaged_png(std::string_view cause);

}  // namespace tw
