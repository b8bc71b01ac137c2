#pragma once

#include <tickwork/model/node.hpp>
#include <tickwork/state/value_reader.hpp>

// Both of these write as a command would, and must run in one.

namespace tw::modelling {

/// Stops at the first problem, which it reports to `reader`.
void apply_diff(ValueReader& reader, const Json& diff, Node& node);

/// Gives `node` the contents of `source`, an unattached node of its type, which is left gutted.
/// Objects stay where they can, and so their subscriptions do.
void overwrite(Node& node, Node& source);

}  // namespace tw::modelling
