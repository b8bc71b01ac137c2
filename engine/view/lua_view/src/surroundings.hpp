#pragma once

#include <tickwork/game_view/game_view.hpp>

namespace tw::lua {

class Layouts;

/// What the hook of a view that is running may reach. Each is null in a hook that has none.
struct Surroundings {
  Layouts* layouts = nullptr;
  const ViewFrame* frame = nullptr;
  ViewFrame* answers = nullptr;
  Canvas* canvas = nullptr;
};

/// Until the end of its scope, the functions below give these.
class SurroundingsScope {
public:
  explicit SurroundingsScope(const Surroundings& surroundings);
  ~SurroundingsScope();
  SurroundingsScope(const SurroundingsScope&) = delete;
  SurroundingsScope& operator=(const SurroundingsScope&) = delete;
};

// Each faults in the wrong hook, and names the right ones.
[[nodiscard]] Layouts& these_layouts();
[[nodiscard]] const ViewFrame& this_frame();
[[nodiscard]] ViewFrame& frame_to_answer();
[[nodiscard]] Canvas& this_canvas();

}  // namespace tw::lua
