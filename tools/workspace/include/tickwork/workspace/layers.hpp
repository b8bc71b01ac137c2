#pragma once

#include <tickwork/json/json.hpp>

// An instance of a prefab is its own description, laid over the prefab's.

namespace tw::editing {

/// Spells out `"process": "Boss"` and `"installers": ["Move"]`.
void expand_shorthand(Json& layer);
/// Puts one layer on another. Without `keeps_nulls`, a null takes the member away.
void merge_layer(Json& base, Json layer, bool keeps_nulls);

}  // namespace tw::editing
