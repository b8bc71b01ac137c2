#pragma once

#include <tickwork/physics/common.hpp>

namespace tw::lua {

struct FilterTable : BodyFilter {
  TW_FIELDS(layers, ignore, triggers)
};

}  // namespace tw::lua
