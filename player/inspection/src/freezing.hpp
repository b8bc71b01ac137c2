#pragma once

#include <functional>

#include <tickwork/json/json.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
class ProcessBase;
}

namespace tw::inspection {

/// The change that a "freeze" request asks for, to be run in the world.
[[nodiscard]] std::function<void()> freezing_change(const World& world, const Json& arguments);

/// Whether it is the top of a frozen subtree.
[[nodiscard]] bool is_frozen(const ProcessBase& process);

}  // namespace tw::inspection
