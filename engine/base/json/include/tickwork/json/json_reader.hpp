#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

// Reading what a user typed. `what` names the value in the message: "'health' must be a whole
// number, but it is the text "abc"". The `read_` functions allocate only when they fail.

namespace tw {

[[nodiscard]] Diagnostic error_at(const Json& value, std::string code, std::string message,
                                  std::string remedy = {});
[[nodiscard]] Diagnostic wrong_type(const Json& value, std::string_view what,
                                    std::string_view expected);
/// Points at the key, and suggests the nearest of `known`.
[[nodiscard]] Diagnostic unknown_key(const JsonMember& member, std::string_view owner,
                                     std::span<const std::string_view> known);

[[nodiscard]] Result<bool> read_bool(const Json& value, std::string_view what);
[[nodiscard]] Result<std::int64_t> read_int(const Json& value, std::string_view what,
                                            std::int64_t min = INT64_MIN,
                                            std::int64_t max = INT64_MAX);
[[nodiscard]] Result<std::uint64_t> read_uint(const Json& value, std::string_view what,
                                              std::uint64_t max = UINT64_MAX);
/// These two also take the strings "nan", "inf" and "-inf".
[[nodiscard]] Result<double> read_double(const Json& value, std::string_view what);
[[nodiscard]] Result<float> read_float(const Json& value, std::string_view what);
[[nodiscard]] Result<std::string_view> read_string(const Json& value, std::string_view what);
/// The index of the string in `choices`.
[[nodiscard]] Result<std::size_t> read_choice(const Json& value, std::string_view what,
                                              std::span<const std::string_view> choices);

/// Reads one object's members, adding each problem to a list and going on with the fallback, so
/// that one pass reports them all. Keys must outlive the reader.
class ObjectReader {
public:
  /// Reports at once if `object` is not one. `what` names it: "the project", "clip 'run'".
  ObjectReader(const Json& object, std::string what, Diagnostics& problems);

  /// Null if absent.
  const Json* optional(std::string_view key);
  /// Null, and reported, if absent.
  const Json* required(std::string_view key);

  bool boolean(std::string_view key, bool fallback);
  int integer(std::string_view key, int fallback, int min, int max);
  float number(std::string_view key, float fallback, float min, float max);
  std::string_view string(std::string_view key, std::string_view fallback = {});
  std::size_t choice(std::string_view key, std::span<const std::string_view> choices,
                     std::size_t fallback = 0);
  /// Empty if absent or of another kind.
  std::span<const Json> array(std::string_view key);
  std::span<const JsonMember> object(std::string_view key);

  /// Reports each key that nothing above asked for.
  void refuse_unknown_keys();

private:
  const Json& object_;
  std::string what_;
  Diagnostics& problems_;
  std::vector<std::string_view> known_;
};

}  // namespace tw
