#include "arguments.hpp"

#include <algorithm>
#include <charconv>

#include <tickwork/core/text.hpp>

namespace tw::cli {
namespace {

std::string see_help(const Command& command) {
  return concat({"See 'tickwork ", command.name, " --help'."});
}

const Flag* find_flag(const Command& command, std::string_view name) {
  const auto found = std::ranges::find(command.flags, name, &Flag::name);
  return found == command.flags.end() ? nullptr : &*found;
}

std::string remedy_for_unknown(const Command& command, std::string_view name) {
  for (const Command* other : all_commands()) {
    if (find_flag(*other, name) == nullptr) continue;
    return concat({"It is a flag of 'tickwork ", other->name, "'. ", see_help(command)});
  }
  std::vector<std::string_view> names{"--help"};
  for (const Flag& flag : command.flags) names.push_back(flag.name);
  const std::string_view nearest = nearest_name(name, names);
  return nearest.empty() ? see_help(command) : concat({"Did you mean '", nearest, "'?"});
}

bool is_whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  return parsed.ec == std::errc{} && parsed.ptr == text.data() + text.size();
}

bool is_value_for(const Flag& flag, std::string_view next_word) {
  if (flag.value.starts_with("[=")) return std::ranges::count(flag.choices, next_word) != 0;
  return !flag.value.empty() && !next_word.starts_with("--");
}

Result<> check_value(const Flag& flag, const std::string& value) {
  const std::string usage =
      concat({"Write it as '", flag.name, flag.value.empty() ? "" : " ", flag.value, "'."});
  const bool is_required = !flag.value.empty() && !flag.value.starts_with("[=");
  if (flag.value.empty() && !value.empty()) {
    return failure(wrong_call(concat({flag.name, " takes no value"}), usage));
  }
  if (is_required && value.empty()) {
    return failure(wrong_call(concat({flag.name, " needs a value"}), usage));
  }
  if (!flag.choices.empty() && !value.empty() && std::ranges::count(flag.choices, value) == 0) {
    return failure(wrong_call(concat({flag.name, " cannot be '", value, "'"}),
                              suggest_name(value, flag.choices)));
  }
  const bool is_number = flag.value == "N" || flag.value == "TICK" || flag.value == "SEED";
  if (is_number && !is_whole_number(value)) {
    return failure(wrong_call(concat({flag.name, " needs a whole number, not '", value, "'"}),
                              "Use digits alone, such as 600."));
  }
  return {};
}

}  // namespace

Diagnostic wrong_call(std::string message, std::string remedy) {
  return {.code = "usage", .message = std::move(message), .remedy = std::move(remedy)};
}

Result<> Arguments::take_flag(const Command& command, std::span<const std::string>& words) {
  const std::string& word = words.front();
  words = words.subspan(1);
  const std::size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const Flag* flag = find_flag(command, name);
  if (flag == nullptr) {
    return failure(wrong_call(concat({"'tickwork ", command.name, "' has no flag '", name, "'"}),
                              remedy_for_unknown(command, name)));
  }
  std::string value;
  if (equals != std::string::npos) {
    value = word.substr(equals + 1);
  } else if (!words.empty() && is_value_for(*flag, words.front())) {
    value = words.front();
    words = words.subspan(1);
  }
  given_.push_back({flag, value});
  return check_value(*flag, value);
}

Result<Arguments> Arguments::parse(const Command& command, std::span<const std::string> words) {
  Arguments arguments;
  while (!words.empty()) {
    if (words.front() == "--") {
      arguments.operands_.insert(arguments.operands_.end(), words.begin() + 1, words.end());
      break;
    }
    if (!words.front().starts_with('-')) {
      arguments.operands_.push_back(words.front());
      words = words.subspan(1);
    } else if (const Result<> taken = arguments.take_flag(command, words); !taken) {
      return failure(taken.error());
    }
  }
  const std::vector<std::string>& operands = arguments.operands_;
  const std::string usage =
      concat({"Write it as 'tickwork ", command.name, " ", command.operands, "'."});
  if (operands.size() > command.max_operands) {
    return failure(
        wrong_call(concat({"'", operands[command.max_operands], "' is one word too many"}),
                   usage + " Put a path with spaces in quotes."));
  }
  if (operands.size() < command.min_operands || std::ranges::count(operands, "") != 0) {
    return failure(wrong_call("a path is missing", usage));
  }
  return arguments;
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  std::optional<std::string> last;
  for (const Given& given : given_) {
    if (given.flag->name == flag) last = given.value;
  }
  return last;
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  std::vector<std::string> all;
  for (const Given& given : given_) {
    if (given.flag->name == flag) all.push_back(given.value);
  }
  return all;
}

std::vector<std::string> Arguments::player_flags() const {
  std::vector<std::string> words;
  for (const auto& [flag, value] : given_) {
    if (!flag->is_own) words.push_back(concat({flag->name, value.empty() ? "" : "=", value}));
  }
  return words;
}

}  // namespace tw::cli
