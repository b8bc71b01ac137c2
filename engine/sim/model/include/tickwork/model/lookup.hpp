#pragma once

#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

namespace tw {

class World;

namespace modelling {

struct RootType;

struct LookedUp {
  Json value;             ///< Null if there is no such item, key or object just now.
  std::string_view rest;  ///< What is left of a path that leads into a plain value.
};

/// For a view that knows a model only by names. It costs the size of what is found, and not of the
/// model. Fails with "model.unknown_field".
[[nodiscard]] Result<LookedUp> look_up(const World& world, const RootType& root,
                                       std::string_view path);

}  // namespace modelling
}  // namespace tw
