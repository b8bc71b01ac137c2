#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tw {

/// Lists the 4-byte words at which `target` differs from `base`. Their sizes may differ.
void make_delta(std::span<const std::byte> base, std::span<const std::byte> target,
                std::vector<std::uint32_t>& delta);

/// `target` must have the size that it had in `make_delta`.
void apply_delta(std::span<const std::byte> base, std::span<const std::uint32_t> delta,
                 std::span<std::byte> target);

}  // namespace tw
