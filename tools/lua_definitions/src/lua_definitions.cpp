#include <tickwork/lua_definitions/lua_definitions.hpp>

#include "sections.hpp"

namespace tw {

std::string lua_definitions(const Json& schema, const Json& functions) {
  return "---@meta\n-- Made from the game's schema by each build, which undoes any edit.\n" +
         definitions::declare_functions(functions) + definitions::declare_types(schema);
}

}  // namespace tw
