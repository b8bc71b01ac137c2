#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw {

/// All that the player says: text as it goes, or with `--json` one object at the end.
class Console {
public:
  explicit Console(bool json);

  [[nodiscard]] bool json() const { return json_; }
  /// Whether any error has been reported.
  [[nodiscard]] bool failed() const { return failed_; }

  void report(const Diagnostic& diagnostic);
  void report(std::span<const Diagnostic> diagnostics);
  /// Reports a failure. True for success.
  template <class T>
  bool check(const Result<T>& result) {
    if (!result) report(result.error());
    return result.has_value();
  }

  /// These three print nothing with `--json`. Text for standard output, as it is.
  void print(std::string_view text);
  /// A line about the outcome. It goes to standard error once `keep_output_for_data` is called.
  void say(TextPieces line);
  /// Shown on a terminal only, until the next output.
  void show_progress(TextPieces line);
  /// True a few times a second, if progress is shown at all.
  [[nodiscard]] bool progress_due();
  void keep_output_for_data() { output_is_data_ = true; }

  /// For adding members to the object that `--json` prints.
  [[nodiscard]] JsonWriter& members() { return members_; }

  /// If it is set, it gets each report, which is then not printed.
  std::function<void(const Diagnostic&)> forward;

  /// Prints the object. False if there was an error, or the output could not be written.
  [[nodiscard]] bool finish();

private:
  void print_error(std::string_view text);
  void clear_progress();

  bool json_;
  bool on_terminal_;
  bool failed_ = false;
  bool output_is_data_ = false;
  std::size_t progress_width_ = 0;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
  Diagnostics diagnostics_;
  std::size_t report_count_ = 0;
  JsonWriter members_;
};

}  // namespace tw
