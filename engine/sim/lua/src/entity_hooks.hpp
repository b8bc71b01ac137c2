// The engine's calls into a script's behaviours, installers and keys.
#pragma once

#include <array>
#include <string_view>

#include "program.hpp"

namespace tw::lua {

/// In the order of `detail::BehaviourHook`.
inline constexpr std::array<std::string_view, detail::behaviour_hook_count> behaviour_hook_names{
    "update", "fixed_update", "late_update", "init", "enable", "disable", "dispose"};
inline constexpr std::array<std::string_view, 1> installer_hook_names{"install"};

[[nodiscard]] detail::BehaviourType behaviour_type_for(const Declared& declared);
[[nodiscard]] detail::ValueType value_type_for(const Layout& layout);
void run_script_installer(const void* installer, Entity entity);

}  // namespace tw::lua
