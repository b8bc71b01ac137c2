#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/state/value_reader.hpp>

#include "tree.hpp"

// Nodes as JSON-like values. An object of another type than was declared names it in `$type`.

namespace tw::modelling {

inline constexpr std::string_view type_key = "$type";

/// Null is written as null.
void write_node(ValueWriter& writer, const Node* node, const NodeType* declared);

/// Empty after a problem that leaves nothing to return.
[[nodiscard]] LooseNode read_node(ValueReader& reader, const Json& json, const NodeType& declared);

/// Reads into an unattached object.
void read_object(ValueReader& reader, const Json& json, Node& object);

/// The type that may be made where `declared` is wanted and `name` given, or null. An empty name
/// means `declared` itself.
[[nodiscard]] const NodeType* concrete_type(const NodeType& declared, std::string_view name);

/// The index of the field, or else the number of fields.
[[nodiscard]] std::size_t field_index(const Type& type, std::string_view name);
void report_unknown_field(ValueReader& reader, const Type& type, const Json& at,
                          std::string_view name);
void report_bad_key(ValueReader& reader, const Node& dictionary, const Json& at,
                    std::string_view key);

}  // namespace tw::modelling
