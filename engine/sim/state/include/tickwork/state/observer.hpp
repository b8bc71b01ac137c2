#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/core/text.hpp>

namespace tw {

/// Whose code is running: a process, a behaviour or a command.
struct HookOwner {
  std::string_view type;   ///< "Boss"
  std::string_view name;   ///< The instance's own name, if it has one.
  std::uint32_t id = 0;    ///< Of the process or entity; 0 if it has none.
  std::string_view state;  ///< "Barrage"; empty for a hook that is not a state's.
};

/// A call into gameplay. It is described only when someone asks, so that running one costs little.
struct Hook {
  const char* name = "";  ///< "code"
  const void* context = nullptr;
  HookOwner (*describe)(const Hook& hook) = nullptr;

  [[nodiscard]] HookOwner owner() const { return describe(*this); }
};

/// "Boss#12", as in paths.
[[nodiscard]] std::string to_string(const HookOwner& owner);
/// "Boss#12 Barrage.code"
[[nodiscard]] std::string to_string(const Hook& hook);

/// Each level takes in those before it.
enum class TraceLevel : std::uint8_t { notes, transitions, messages, hooks };

/// Watches a world from outside: a trace, or a search for who wrote a field. It may use the heap,
/// and may read the world, but must not change it. Hooks nest: `send` runs one inside another.
class Observer {
public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual void on_tick_begin(std::int64_t /*tick*/) {}
  virtual void on_tick_end(std::int64_t /*tick*/) {}
  virtual void on_hook_begin(const Hook& /*hook*/) {}
  virtual void on_hook_end(const Hook& /*hook*/) {}
  /// A transition, a message, or a note from `tw::trace`.
  virtual void on_event(TraceLevel /*level*/, const HookOwner& /*owner*/, TextPieces /*text*/) {}
};

}  // namespace tw
