#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <tickwork/json/json_writer.hpp>
#include <tickwork/state/diff.hpp>

namespace tw {

/// A field that has two values, and the hook that gave it one of them.
struct WrittenField {
  FieldDifference values;
  std::string writer;  ///< Empty if unknown.
};

/// A static or global of the gameplay code that changed during a tick.
struct StaticChange {
  std::string name;
  std::string file;
  std::string before;  ///< Both are empty for one too large to show.
  std::string after;
  std::string writer;
};

/// Where two runs that should agree first part.
struct Divergence {
  std::int64_t tick = 0;
  std::vector<WrittenField> fields;
  std::vector<StaticChange> statics;
};

/// No report lists more.
inline constexpr std::size_t max_reported_fields = 50;

/// The fields, among those that the hash sees, at which two states differ. No writer is set.
[[nodiscard]] std::vector<WrittenField> differing_fields(const Json& first, const Json& second);
[[nodiscard]] std::vector<std::string> paths_of(std::span<const WrittenField> fields);
/// Takes each field's writer from `writers`, unless it has a better one.
void credit_writers(std::span<WrittenField> fields, std::span<const std::string> writers);

/// "path: 1 -> 2, written by Boss#12 Barrage.code"
[[nodiscard]] std::string to_string(const WrittenField& field);
/// An indented line for each static and for the first few fields, each after a line break.
[[nodiscard]] std::string list_causes(const Divergence& divergence);

/// These add members to the object that is open.
void write_members(JsonWriter& out, const WrittenField& field);
void write_members(JsonWriter& out, const Divergence& divergence);

}  // namespace tw
