#include <algorithm>
#include <limits>
#include <utility>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json_reader.hpp>

namespace tw {
namespace {

tl::unexpected<Diagnostic> out_of_range(const Json& value, std::string_view what, TextPiece min,
                                        TextPiece max) {
  return failure(error_at(value, "json.out_of_range",
                          concat({"'", what, "' is out of range: it is ", describe(value)}),
                          concat({"Give a number from ", min, " to ", max, "."})));
}

template <class T>
T value_or_report(Result<T> result, T fallback, Diagnostics& problems) {
  if (result) return *result;
  problems.push_back(std::move(result.error()));
  return fallback;
}

}  // namespace

Diagnostic error_at(const Json& value, std::string code, std::string message, std::string remedy) {
  return {.code = std::move(code),
          .message = std::move(message),
          .remedy = std::move(remedy),
          .place = value.place()};
}

Diagnostic wrong_type(const Json& value, std::string_view what, std::string_view expected) {
  return error_at(value, "json.wrong_type",
                  concat({"'", what, "' must be ", expected, ", but it is ", describe(value)}),
                  concat({"Change it to ", expected, "."}));
}

Diagnostic unknown_key(const JsonMember& member, std::string_view owner,
                       std::span<const std::string_view> known) {
  return {.code = "json.unknown_key",
          .message = concat({"'", member.key, "' is not known in ", owner}),
          .remedy = suggest_name(member.key, known),
          .place = member.place()};
}

Result<bool> read_bool(const Json& value, std::string_view what) {
  if (!value.is_bool()) return failure(wrong_type(value, what, "true or false"));
  return value.as_bool();
}

Result<std::int64_t> read_int(const Json& value, std::string_view what, std::int64_t min,
                              std::int64_t max) {
  if (!value.is_integer() && !value.fits_int64()) {
    return failure(wrong_type(value, what, "a whole number"));
  }
  if (!value.fits_int64() || value.as_int64() < min || value.as_int64() > max) {
    return out_of_range(value, what, min, max);
  }
  return value.as_int64();
}

Result<std::uint64_t> read_uint(const Json& value, std::string_view what, std::uint64_t max) {
  if (!value.is_integer() && !value.fits_int64()) {
    return failure(wrong_type(value, what, "a whole number"));
  }
  if (!value.fits_uint64() || value.as_uint64() > max) return out_of_range(value, what, 0, max);
  return value.as_uint64();
}

Result<double> read_double(const Json& value, std::string_view what) {
  if (value.is_number()) return value.as_double();
  if (value.is_string()) {
    if (value.as_string() == "nan") return std::numeric_limits<double>::quiet_NaN();
    if (value.as_string() == "inf") return std::numeric_limits<double>::infinity();
    if (value.as_string() == "-inf") return -std::numeric_limits<double>::infinity();
  }
  return failure(wrong_type(value, what, "a number"));
}

Result<float> read_float(const Json& value, std::string_view what) {
  if (!value.is_number()) {
    return read_double(value, what).map([](double wide) { return static_cast<float>(wide); });
  }
  constexpr float largest = std::numeric_limits<float>::max();
  const float number = value.as_float();
  if (number < -largest || number > largest) return out_of_range(value, what, -largest, largest);
  return number;
}

Result<std::string_view> read_string(const Json& value, std::string_view what) {
  if (!value.is_string()) return failure(wrong_type(value, what, "text in quotes"));
  return value.as_string();
}

Result<std::size_t> read_choice(const Json& value, std::string_view what,
                                std::span<const std::string_view> choices) {
  const auto text = read_string(value, what);
  if (!text) return failure(text.error());
  const auto found = std::ranges::find(choices, *text);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  return failure(error_at(value, "json.unknown_choice",
                          concat({"'", what, "' cannot be '", *text, "'"}),
                          suggest_name(*text, choices)));
}

ObjectReader::ObjectReader(const Json& object, std::string what, Diagnostics& problems)
    : object_(object), what_(std::move(what)), problems_(problems) {
  if (object.is_object()) return;
  problems.push_back(error_at(object, "json.wrong_type",
                              concat({what_, " must be an object, but it is ", describe(object)}),
                              R"(Write it as { "key": value, ... }.)"));
}

const Json* ObjectReader::optional(std::string_view key) {
  if (std::ranges::find(known_, key) == known_.end()) known_.push_back(key);
  return object_.find(key);
}

const Json* ObjectReader::required(std::string_view key) {
  const Json* value = optional(key);
  if (value == nullptr && object_.is_object()) {
    problems_.push_back(error_at(object_, "json.missing_key",
                                 concat({what_, " has no '", key, "'"}),
                                 concat({"Add \"", key, "\" to it."})));
  }
  return value;
}

bool ObjectReader::boolean(std::string_view key, bool fallback) {
  const Json* value = optional(key);
  return value == nullptr ? fallback : value_or_report(read_bool(*value, key), fallback, problems_);
}

int ObjectReader::integer(std::string_view key, int fallback, int min, int max) {
  const Json* value = optional(key);
  if (value == nullptr) return fallback;
  return static_cast<int>(
      value_or_report<std::int64_t>(read_int(*value, key, min, max), fallback, problems_));
}

float ObjectReader::number(std::string_view key, float fallback, float min, float max) {
  const Json* value = optional(key);
  if (value == nullptr) return fallback;
  Result<float> result = read_float(*value, key);
  const bool in_range = result && *result >= min && *result <= max;
  if (result && !in_range) result = out_of_range(*value, key, min, max);
  return value_or_report(std::move(result), fallback, problems_);
}

std::string_view ObjectReader::string(std::string_view key, std::string_view fallback) {
  const Json* value = optional(key);
  if (value == nullptr) return fallback;
  return value_or_report(read_string(*value, key), fallback, problems_);
}

std::size_t ObjectReader::choice(std::string_view key, std::span<const std::string_view> choices,
                                 std::size_t fallback) {
  const Json* value = optional(key);
  if (value == nullptr) return fallback;
  return value_or_report(read_choice(*value, key, choices), fallback, problems_);
}

std::span<const Json> ObjectReader::array(std::string_view key) {
  const Json* value = optional(key);
  if (value == nullptr) return {};
  if (!value->is_array()) problems_.push_back(wrong_type(*value, key, "a list"));
  return value->items();
}

std::span<const JsonMember> ObjectReader::object(std::string_view key) {
  const Json* value = optional(key);
  if (value == nullptr) return {};
  if (!value->is_object()) problems_.push_back(wrong_type(*value, key, "an object"));
  return value->members();
}

void ObjectReader::refuse_unknown_keys() {
  for (const JsonMember& member : object_.members()) {
    if (std::ranges::find(known_, member.key) == known_.end()) {
      problems_.push_back(unknown_key(member, what_, known_));
    }
  }
}

}  // namespace tw
