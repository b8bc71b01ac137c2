#include <algorithm>
#include <array>
#include <charconv>

#include <tickwork/core/text.hpp>
#include <tickwork/ui_binding/expression.hpp>

namespace tw::ui {
namespace {

constexpr std::array<std::string_view, 6> relations{"==", "!=", "<=", ">=", "<", ">"};

bool is_digit_letter(char letter) { return letter >= '0' && letter <= '9'; }

bool is_name_letter(char letter) {
  return is_digit_letter(letter) || letter == '_' || static_cast<unsigned char>(letter) >= 0x80 ||
         (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool relation_holds(const Json& left, std::string_view relation, const Json& right) {
  if (relation == "==") return left == right;
  if (relation == "!=") return left != right;
  if (!left.is_number() || !right.is_number()) return false;
  if (left == right) return relation.ends_with('=');
  return (left.as_double() < right.as_double()) == relation.starts_with('<');
}

}  // namespace

Result<Json> follow_path(const Json& root, std::span<const PathStep> path) {
  const Json* value = &root;
  for (const PathStep& step : path) {
    if (value->is_null() || (step.index && *step.index >= value->items().size())) return Json();
    const Json* next = step.index ? &value->at(*step.index) : value->find(step.key);
    if (next == nullptr) {
      std::vector<std::string_view> keys;
      for (const JsonMember& member : value->members()) keys.emplace_back(member.key);
      return failure({.code = "ui.unknown_value",
                      .message = concat({"there is no '", step.key, "' in ", describe(*value)}),
                      .remedy = keys.empty() ? std::string() : suggest_name(step.key, keys)});
    }
    value = next;
  }
  return *value;
}

bool is_truthy(const Json& value) {
  if (value.is_bool()) return value.as_bool();
  if (value.is_number()) return value.as_double() != 0;
  if (value.is_string()) return !value.as_string().empty();
  return value.is_object() || !value.items().empty();
}

class Expression::Parser {
public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  Result<Expression> parse() {
    Expression expression;
    do {
      std::vector<Comparison>& all = expression.alternatives_.emplace_back();
      do {
        all.push_back(comparison());
      } while (take("&&"));
    } while (take("||"));
    if (!rest_.empty()) expect("a comparison, && or ||");
    if (expected_.empty()) return expression;
    return failure({.code = "ui.bad_expression",
                    .message = concat({"in '", text_, "', ", expected_}),
                    .remedy = "Write a path, such as Match.sides[0].gold, or a condition, such as "
                              "hero.lives > 0 && Match.phase == 'playing'."});
  }

private:
  void expect(std::string_view what) {
    if (expected_.empty()) {
      expected_ = rest_.empty() ? concat({what, " is missing at the end"})
                                : concat({what, " should come before '", rest_, "'"});
    }
    rest_ = {};
  }

  bool take(std::string_view symbol) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  template <class Belongs>
  std::string_view take_while(Belongs belongs) {
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string name() {
    const std::string_view taken = take_while(is_name_letter);
    if (taken.empty()) expect("a name");
    return std::string(taken);
  }

  /// After the opening quote.
  std::string quoted() {
    const std::string_view taken = take_while([](char letter) { return letter != '\''; });
    if (!take("'")) expect("a closing quote");
    return std::string(taken);
  }

  /// After the opening bracket.
  Step bracketed() {
    Step step;
    if (take("'")) {
      step.key = quoted();
    } else if (const std::string_view digits = take_while(is_digit_letter); !digits.empty()) {
      step.index = SIZE_MAX;
      std::from_chars(digits.data(), digits.data() + digits.size(), *step.index);
    } else {
      step.key = name();
      step.is_variable = true;
    }
    if (!take("]")) expect("']'");
    return step;
  }

  Operand operand() {
    Operand result{.negated = take("!")};
    if (take("'")) {
      result.literal = quoted();
    } else if (rest_.starts_with('-') || (!rest_.empty() && is_digit_letter(rest_.front()))) {
      const std::string_view before = rest_;
      const std::string_view digits = take_while(
          [](char letter) { return is_digit_letter(letter) || letter == '-' || letter == '.'; });
      result.literal = parse_json(digits, "").value_or(Json());
      if (result.literal.is_null()) {
        rest_ = before;
        expect("a number");
      }
    } else if (std::string first = name(); first == "true" || first == "false") {
      result.literal = first == "true";
    } else {
      result.path.push_back({{.key = std::move(first)}});
      for (bool dot = false; (dot = take(".")) || take("[");) {
        result.path.push_back(dot ? Step{{.key = name()}} : bracketed());
      }
    }
    return result;
  }

  Comparison comparison() {
    Comparison result{.left = operand()};
    for (const std::string_view relation : relations) {
      if (!take(relation)) continue;
      result.relation = relation;
      result.right = operand();
      break;
    }
    return result;
  }

  std::string_view text_;
  std::string_view rest_;
  std::string expected_;
};

Result<Expression> Expression::parse(std::string_view text) {
  if (text.size() <= max_bytes) return Parser(text).parse();
  return failure({.code = "ui.bad_expression",
                  .message = concat({"an expression may have at most ", max_bytes, " bytes"}),
                  .remedy = "Work the value out in the view, and give it to the UI with set()."});
}

Result<Json> Expression::Operand::evaluate(const Lookup& lookup) const {
  std::vector<PathStep> steps;
  steps.reserve(path.size());
  for (const Step& step : path) {
    steps.push_back({step.key, step.index});
    if (!step.is_variable) continue;
    Result<Json> chosen = lookup(std::span(steps).last(1));
    if (!chosen) return chosen;
    steps.back() = chosen->is_string()
                       ? PathStep{.key = chosen->as_string()}
                       : PathStep{.index = chosen->fits_uint64() ? chosen->as_uint64() : SIZE_MAX};
  }
  Result<Json> value = steps.empty() ? Result<Json>(literal) : lookup(steps);
  if (value && negated) return Json(!is_truthy(*value));
  return value;
}

Result<Json> Expression::Comparison::evaluate(const Lookup& lookup) const {
  Result<Json> first = left.evaluate(lookup);
  if (!first || relation.empty()) return first;
  Result<Json> second = right.evaluate(lookup);
  if (!second) return second;
  return Json(relation_holds(*first, relation, *second));
}

Result<Json> Expression::evaluate(const Lookup& lookup) const {
  Result<Json> value = Json();
  for (const std::vector<Comparison>& all : alternatives_) {
    for (const Comparison& each : all) {
      value = each.evaluate(lookup);
      if (!value || !is_truthy(*value)) break;
    }
    if (!value || is_truthy(*value)) break;
  }
  return value;
}

}  // namespace tw::ui
