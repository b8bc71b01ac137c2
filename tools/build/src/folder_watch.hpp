#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace tw::build {

/// Hears of changes at any depth in a project, apart from names that start with a dot. Each system
/// writes `of` and the virtual functions.
class FolderWatch {
public:
  [[nodiscard]] static std::unique_ptr<FolderWatch> of(const std::string& folder);
  virtual ~FolderWatch() = default;

  /// Waits for a change, and then for a quiet moment, since one save is often several writes. False
  /// if it was stopped. Where the system cannot watch, it tells of a change every second or so.
  [[nodiscard]] bool wait(const std::stop_token& stop);

protected:
  [[nodiscard]] static bool is_of_interest(std::string_view name);

  bool is_complete_ = true;

private:
  [[nodiscard]] virtual bool take_changes(int timeout_ms) = 0;
  /// Makes this and every later `take_changes` return at once. Any thread may call.
  virtual void wake() = 0;
};

}  // namespace tw::build
