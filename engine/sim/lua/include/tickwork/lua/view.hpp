#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include <tickwork/lua/scripts.hpp>
#include <tickwork/state/describe.hpp>

namespace tw::lua {

/// Runs what scripts declare with `tw.view`, in a Lua state of its own outside any world. It reads
/// a world and cannot change one. It starts afresh when scripts are loaded or reloaded.
class View {
public:
  View();
  ~View();
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  /// Replaces the scripts that only this view runs, after the game's. They may declare nothing but
  /// views, and no world or replay depends on them. After a failure it keeps the earlier ones.
  [[nodiscard]] Result<> load(std::vector<Script> scripts);

  /// Calls the function of this name in each view that has one, in the order of declaring. One that
  /// fails is reported once, and is then left out until the scripts change.
  [[nodiscard]] Diagnostics call(const World& world, std::string_view hook) {
    return call_erased(world, hook, nullptr, nullptr);
  }
  /// The same, with a copy of any described value as the argument.
  template <class T>
  [[nodiscard]] Diagnostics call(const World& world, std::string_view hook, const T& argument) {
    return call_erased(world, hook, &type_of<T>(), &argument);
  }

  /// What was given to `tw.submit` since the last call, each as `ViewFrame::submit` takes it.
  [[nodiscard]] std::vector<std::vector<std::byte>> take_commands();

private:
  struct State;

  [[nodiscard]] Diagnostics call_erased(const World& world, std::string_view hook, const Type* type,
                                        const void* argument);

  std::unique_ptr<State> state_;
};

}  // namespace tw::lua
