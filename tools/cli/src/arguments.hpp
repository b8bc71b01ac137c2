#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwork/core/result.hpp>

#include "command.hpp"

namespace tw::cli {

/// A command's words, checked against its flags before anything is built.
class Arguments {
public:
  /// Takes `--flag value` and `--flag=value`, anywhere. After `--`, every word is an operand.
  [[nodiscard]] static Result<Arguments> parse(const Command& command,
                                               std::span<const std::string> words);

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] bool has(std::string_view flag) const { return value(flag).has_value(); }
  /// The last one given.
  [[nodiscard]] std::optional<std::string> value(std::string_view flag) const;
  [[nodiscard]] std::vector<std::string> values(std::string_view flag) const;
  /// The flags that are the player's, one word each.
  [[nodiscard]] std::vector<std::string> player_flags() const;

private:
  struct Given {
    const Flag* flag;
    std::string value;
  };

  Result<> take_flag(const Command& command, std::span<const std::string>& words);

  std::vector<std::string> operands_;
  std::vector<Given> given_;
};

[[nodiscard]] Diagnostic wrong_call(std::string message, std::string remedy);

}  // namespace tw::cli
