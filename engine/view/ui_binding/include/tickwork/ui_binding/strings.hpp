#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/json/json.hpp>

namespace tw::ui {

/// A game's texts in each of its languages:
///
///     {"format": 1, "language": "en", "strings": {
///       "paused": "Paused",
///       "coins": {"one": "{count} coin", "other": "{count} coins"}}}
class Strings {
public:
  /// Adds a file's texts to those of its language. If there are problems, nothing changes.
  [[nodiscard]] Diagnostics add(const Json& file);

  /// In alphabetical order.
  [[nodiscard]] std::vector<std::string> languages() const;
  /// The one to use for someone who wants "pt-BR": that, or any "pt", or English, or the first.
  [[nodiscard]] std::string nearest_language(std::string_view wanted) const;

  /// In the form that goes with `count`. A text that the language lacks is taken from the same
  /// language without its region, and then from English. Null if none has it.
  [[nodiscard]] const std::string* find(std::string_view language, std::string_view key,
                                        std::optional<double> count = {}) const;
  [[nodiscard]] std::string suggest_key(std::string_view wrong) const;

private:
  using Texts = std::map<std::string, Json, std::less<>>;
  std::map<std::string, Texts, std::less<>> languages_;
};

/// "one", "few", "many" or "other", by Unicode's rules for whole numbers.
[[nodiscard]] std::string_view plural_form(std::string_view language, double count);

/// Gives the text for what stands between two braces: "gold" and "clock" for "{gold:clock}".
using PlaceholderFiller =
    std::function<Result<std::string>(std::string_view name, std::string_view format)>;

/// "{{" and "}}" stand for braces. What `fill` gives is never read for braces in turn.
[[nodiscard]] Result<std::string> fill_placeholders(std::string_view text,
                                                    const PlaceholderFiller& fill);
/// Fails with "ui.bad_placeholder" or "ui.bad_expression", and no place.
[[nodiscard]] Result<> check_placeholders(std::string_view text);

}  // namespace tw::ui
