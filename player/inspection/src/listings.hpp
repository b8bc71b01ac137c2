#pragma once

#include <optional>
#include <string>

#include <tickwork/json/json.hpp>
#include <tickwork/state/world.hpp>

// What a world holds at its present tick.

namespace tw::inspection {

/// Empty if the state has no such value.
[[nodiscard]] std::optional<Json> value_at(const World& world, const std::string& path);
[[nodiscard]] Json list_processes(const World& world);
[[nodiscard]] Json list_entities(const World& world);

}  // namespace tw::inspection
