#include "node.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <tickwork/tile_map_asset/tile_map_asset.hpp>

namespace tw::maps {

Node Node::operator[](std::string_view key) const {
  static const Json absent;
  if (!json_->is_object() && !json_->is_null()) refuse_type("an object");
  const Json* found = json_->find(key);
  return {found != nullptr ? *found : absent, key};
}

Node Node::required(std::string_view key) const {
  if (!has(key)) refuse("map.missing_value", {"'", key, "' is missing here"});
  return (*this)[key];
}

std::vector<Node> Node::items() const {
  if (!json_->is_array() && !json_->is_null()) refuse_type("a list");
  std::vector<Node> nodes;
  nodes.reserve(json_->size());
  for (const Json& item : json_->items()) nodes.emplace_back(item, key_);
  return nodes;
}

std::int64_t Node::whole(std::int64_t min, std::int64_t max, std::int64_t fallback) const {
  if (json_->is_null()) return fallback;
  const double value = real();
  if (value != std::floor(value) || value < static_cast<double>(min) ||
      value > static_cast<double>(max))
    refuse_type(concat({"a whole number from ", min, " to ", max}));
  return static_cast<std::int64_t>(value);
}

double Node::real(double fallback) const {
  if (json_->is_null()) return fallback;
  if (json_->is_number()) return json_->as_double();
  if (!json_->is_string()) refuse_type("a number");
  const std::string& digits = json_->as_string();
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value))
    refuse_type("a number");
  return value;
}

float Node::number(float fallback) const {
  constexpr double limit = 1e9;
  const double value = real(fallback);
  if (std::abs(value) > limit) refuse_type("a number within a billion of 0");
  return static_cast<float>(value);
}

bool Node::flag(bool fallback) const {
  if (json_->is_bool()) return json_->as_bool();
  if (json_->is_string() && (text() == "true" || text() == "false")) return text() == "true";
  return whole(0, 1, fallback ? 1 : 0) != 0;
}

std::string_view Node::text(std::string_view fallback) const {
  if (json_->is_null()) return fallback;
  if (!json_->is_string()) refuse_type("text");
  return json_->as_string();
}

Color Node::color(Color fallback) const {
  if (text().empty()) return fallback;
  const std::optional<Color> parsed = parse_map_color(text());
  if (!parsed) refuse_type("a colour, #rrggbb or #aarrggbb");
  return *parsed;
}

std::size_t Node::choice(std::initializer_list<std::string_view> choices) const {
  if (text().empty()) return 0;
  const auto* found = std::ranges::find(choices, text());
  if (found == choices.end()) {
    refuse("map.unsupported", {"'", key_, "' is '", text(), "', which is not supported"},
           suggest_name(text(), choices));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

Vec2 Node::pair(std::string_view x, std::string_view y, Vec2 fallback) const {
  return {(*this)[x].number(fallback.x), (*this)[y].number(fallback.y)};
}

Vec2 Node::pair() const {
  if (json_->is_null()) return {};
  if (!json_->is_array() || json_->size() != 2) refuse_type("two numbers");
  return {Node(json_->at(0), key_).number(), Node(json_->at(1), key_).number()};
}

void Node::refuse(std::string_view code, TextPieces message, std::string_view remedy) const {
  throw Refusal{{.code = std::string(code),
                 .message = concat(message),
                 .remedy = std::string(remedy),
                 .place = json_->place()}};
}

void Node::refuse_type(std::string_view expected) const {
  refuse("map.bad_value", {"'", key_, "' must be ", expected, ", but it is ", describe(*json_)});
}

}  // namespace tw::maps
