#include "value.hpp"

#include <algorithm>

namespace tw::gltf {

Value Value::operator[](std::string_view key) const {
  if (json_ != nullptr) expect(&Json::is_object, "an object");
  return {json_ != nullptr ? json_->find(key) : nullptr, nearest_,
          concat({path_, path_.empty() ? "" : ".", key})};
}

std::size_t Value::size() const {
  if (json_ == nullptr) return 0;
  expect(&Json::is_array, "a list");
  return json_->size();
}

Value Value::at(std::size_t index) const {
  return {index < size() ? &json_->at(index) : nullptr, nearest_, concat({path_, "[", index, "]"})};
}

std::vector<Value> Value::items() const {
  std::vector<Value> all;
  all.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) all.push_back(at(index));
  return all;
}

bool Value::flag() const {
  if (json_ == nullptr) return false;
  expect(&Json::is_bool, "true or false");
  return json_->as_bool();
}

std::size_t Value::whole() const {
  expect(&Json::fits_uint64, "a whole number, 0 or more");
  // No sum or product of two of these can then overflow.
  if (json_->as_uint64() > INT32_MAX) {
    refuse("gltf.too_large", {"is ", json_->as_uint64(), ", and the limit is ", INT32_MAX},
           "Split the model into several files.");
  }
  return json_->as_uint64();
}

float Value::number() const {
  expect(&Json::is_number, "a number");
  if (!is_finite(json_->as_float())) refuse("gltf.bad_value", {"is too large a number"});
  return json_->as_float();
}

std::string_view Value::text() const {
  expect(&Json::is_string, "text");
  return json_->as_string();
}

std::size_t Value::choice(std::initializer_list<std::string_view> choices) const {
  const auto* found = std::ranges::find(choices, text());
  if (found == choices.end()) {
    refuse("gltf.bad_value", {"cannot be '", text(), "'"}, suggest_name(text(), choices));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::size_t Value::index_in(const Value& list) const {
  const std::size_t index = whole();
  if (index >= list.size()) {
    refuse("gltf.bad_index", {"is ", index, ", but '", list.path_, "' holds ", list.size()});
  }
  return index;
}

void Value::read_numbers(std::span<float> numbers) const {
  if (json_ == nullptr) return;
  if (size() != numbers.size()) {
    refuse("gltf.bad_value", {"must hold ", numbers.size(), " numbers, but holds ", size()});
  }
  for (std::size_t index = 0; index < numbers.size(); ++index) numbers[index] = at(index).number();
}

Vec3 Value::vector(Vec3 fallback) const {
  const auto [x, y, z] = numbers<3>({fallback.x, fallback.y, fallback.z});
  return {x, y, z};
}

Diagnostic Value::diagnostic(std::string_view code, TextPieces problem,
                             std::string_view remedy) const {
  const std::string subject = path_.empty() ? "the file" : concat({"'", path_, "'"});
  return {.code = std::string(code),
          .message = concat({subject, " ", concat(problem)}),
          .remedy = std::string(remedy),
          .place = nearest_->place()};
}

void Value::refuse(std::string_view code, TextPieces problem, std::string_view remedy) const {
  throw Refusal{diagnostic(code, problem, remedy)};
}

void Value::expect(bool (Json::*is_kind)() const, std::string_view kind) const {
  if (json_ == nullptr) refuse("gltf.missing", {"is missing"});
  if (!(json_->*is_kind)()) {
    refuse("gltf.bad_value", {"must be ", kind, ", but it is ", describe(*json_)});
  }
}

}  // namespace tw::gltf
