#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/statics.hpp>

namespace tw {

class World;

/// The bytes of all the statics, one after another.
void copy_statics(std::span<const GameplayStatic> statics, std::vector<std::byte>& image);

/// Puts back the statics that hold a small number. One that may hold an address is left alone.
void put_back_plain_statics(std::span<const GameplayStatic> statics,
                            std::span<const std::byte> image);

/// The statics that differ between two images. `run_tick` is as for `find_writers`.
[[nodiscard]] std::vector<StaticChange> explain_static_changes(
    std::span<const GameplayStatic> statics, std::span<const std::byte> before,
    std::span<const std::byte> after, World& world, const std::function<Result<>()>& run_tick);

}  // namespace tw
