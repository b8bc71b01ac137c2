#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include <tickwork/model/erased_model.hpp>

#include "value.hpp"

namespace tw::lua {

/// What only a view's Lua state has.
struct ViewData {
  // These two stand in for what the world has not made yet.
  [[nodiscard]] void* default_of(const Type& type) {
    return objects.try_emplace(&type, type).first->second.get();
  }
  [[nodiscard]] const modelling::ModelBase& default_of(const modelling::RootType& type) {
    if (!models.contains(&type)) models.emplace(&type, modelling::make_model(type));
    return *models.at(&type);
  }

  std::vector<std::vector<std::byte>> commands;
  std::map<const Type*, Value> objects;
  std::map<const modelling::RootType*, modelling::ErasedModel> models;
};

}  // namespace tw::lua
