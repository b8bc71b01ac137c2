#pragma once

#include <string>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/json/json.hpp>

namespace tw::cli {

/// Where a command's words go. For people, results go to standard output and the rest to standard
/// error, as they come. With `--json`, all is kept for the one object that `finish` prints.
class Output {
public:
  explicit Output(bool json);

  [[nodiscard]] bool is_json() const { return is_json_; }

  /// A line of the result, for people only.
  void print(std::string_view line);
  /// A remark, for people only.
  void remark(std::string_view line);
  /// Replaces the last status on a terminal, and shows nothing elsewhere.
  void progress(std::string_view status);
  void end_progress();
  void report(const Diagnostic& diagnostic);
  /// Diagnostics that people would sooner read as `log`, the text that they came from.
  void report(const Diagnostics& diagnostics, std::string_view log = {});
  /// Reports it, and returns the exit status that goes with it.
  [[nodiscard]] int fail(const Diagnostic& diagnostic);

  /// Adds a member to the JSON object.
  void set(std::string_view key, Json value);
  /// Takes in the object that a child printed. False if `text` is not one.
  [[nodiscard]] bool merge(std::string_view text);

  /// Returns the exit status, which is a failure if the result could not be written.
  [[nodiscard]] int finish(int exit_status);

private:
  bool is_json_;
  bool shows_progress_;
  bool has_status_line_ = false;
  Json result_;
};

}  // namespace tw::cli
