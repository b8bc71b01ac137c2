#pragma once

// All that is needed to declare state: `TW_FIELDS`, `type_of`, and the types that fields may have.
// `Map` is in map.hpp.

#include <tickwork/state/containers.hpp>
#include <tickwork/state/describe_fwd.hpp>
#include <tickwork/state/describe_lists.hpp>
#include <tickwork/state/describe_math.hpp>
#include <tickwork/state/describe_records.hpp>
#include <tickwork/state/describe_scalars.hpp>
#include <tickwork/state/fields.hpp>
