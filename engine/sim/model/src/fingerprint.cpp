#include "fingerprint.hpp"

#include <cstring>

#include "form.hpp"

namespace tw::modelling {

std::uint64_t fingerprint(const Node& node, WriteOptions options) {
  options.sorted = false;
  HashWriter writer(options);
  write_node(writer, &node, nullptr);
  return writer.hash();
}

bool same_value(const Node& left, const Node& right, WriteOptions options) {
  const Type& tracked = described_type(left);
  const Type& type = tracked.element();
  const void* left_value = tracked.unwrap(address_of(left));
  const void* right_value = tracked.unwrap(address_of(right));
  if (type.kind < TypeKind::real || type.kind == TypeKind::enumeration) {
    return std::memcmp(left_value, right_value, type.size_bytes) == 0;
  }
  if (type.kind == TypeKind::text) {
    return *static_cast<const String*>(left_value) == *static_cast<const String*>(right_value);
  }
  return fingerprint(left, options) == fingerprint(right, options);
}

}  // namespace tw::modelling
