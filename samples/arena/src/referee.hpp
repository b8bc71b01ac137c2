#pragma once

#include <tickwork/tickwork.hpp>

namespace arena {

/// Tells the referee that the boss is gone.
struct Won {
  TW_FIELDS()
};

}  // namespace arena
