#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/json/json.hpp>

namespace tw::ui {

/// A member's key, or an item's index.
struct PathStep {
  std::string key;
  std::optional<std::size_t> index;
};

/// Gives the value at a path, which has at least one step.
using Lookup = std::function<Result<Json>(std::span<const PathStep> path)>;

/// Null for an item that is not there, or for anything inside null. A key that an object lacks
/// fails, as it is most likely misspelt.
[[nodiscard]] Result<Json> follow_path(const Json& root, std::span<const PathStep> path);

/// All but null, false, 0, and empty text and lists.
[[nodiscard]] bool is_truthy(const Json& value);

/// What a layout says of a value: a path, such as `Match.sides[player].gold`, or a condition, such
/// as `hero.lives > 0 && !time.rewinding || Match.phase == 'over'`. It cannot compute or change
/// anything.
class Expression {
public:
  static constexpr std::size_t max_bytes = 1000;

  /// Fails with "ui.bad_expression", and no place.
  [[nodiscard]] static Result<Expression> parse(std::string_view text);

  [[nodiscard]] Result<Json> evaluate(const Lookup& lookup) const;

private:
  class Parser;

  struct Step : PathStep {
    bool is_variable = false;  ///< `key` names the value that is the key or index.
  };
  struct Operand {
    bool negated = false;
    Json literal;
    std::vector<Step> path;

    [[nodiscard]] Result<Json> evaluate(const Lookup& lookup) const;
  };
  struct Comparison {
    Operand left;
    std::string_view relation;  ///< Empty if there is only `left`.
    Operand right;

    [[nodiscard]] Result<Json> evaluate(const Lookup& lookup) const;
  };

  std::vector<std::vector<Comparison>> alternatives_;
};

}  // namespace tw::ui
