// Models and commands, in both directions.
#pragma once

#include <array>
#include <string_view>

#include "program.hpp"
#include "spots.hpp"

namespace tw::lua {

inline constexpr std::array<std::string_view, 2> command_hook_names{"apply", "committed"};

[[nodiscard]] modelling::CommandType command_type_for(const Declared& declared,
                                                      const modelling::RootType& root);

[[nodiscard]] Spot model_root(lua_State* state, std::string_view name);

}  // namespace tw::lua
