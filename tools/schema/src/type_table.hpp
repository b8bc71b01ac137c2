#pragma once

#include <map>
#include <set>
#include <string>

#include <tickwork/json/json.hpp>
#include <tickwork/state/type.hpp>

namespace tw {

/// What a file gets for the fields that it leaves out. Null if making one needs a world.
[[nodiscard]] Json default_value(const Type& type);

/// Names types for the schema, and describes each record and enumeration that it meets.
class TypeTable {
public:
  /// "int32", "list<Item>", "map<name, float>", or the name of an entry in the table.
  [[nodiscard]] std::string name_of(const Type& type);
  /// Gives `defaults` to this record, and to each that it holds.
  void add_defaults(const Type& type);

  /// An object with a member for each, in the order of their names.
  [[nodiscard]] Json to_json() const;

private:
  std::string name_with_arguments(std::string_view name, const Type& type);
  std::string add(const Type& type);
  Json describe_record(const Type& type);

  std::map<const Type*, std::string> names_;
  std::map<std::string, Json> entries_;
  std::set<const Type*> defaulted_;
};

}  // namespace tw
