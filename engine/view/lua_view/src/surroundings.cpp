#include "surroundings.hpp"

#include <tickwork/core/fault.hpp>

namespace tw::lua {
namespace {

constinit thread_local Surroundings present;

template <class T>
T& only_in(T* found, std::string_view hooks) {
  if (found == nullptr) fail("lua.wrong_hook", {"this can be called only from a view's ", hooks});
  return *found;
}

}  // namespace

SurroundingsScope::SurroundingsScope(const Surroundings& surroundings) { present = surroundings; }
SurroundingsScope::~SurroundingsScope() { present = {}; }

Layouts& these_layouts() { return only_in(present.layouts, "hooks, such as start"); }
const ViewFrame& this_frame() {
  return only_in(present.frame, "update, draw_world or draw_screen");
}
ViewFrame& frame_to_answer() { return only_in(present.answers, "update"); }
Canvas& this_canvas() { return only_in(present.canvas, "draw_world or draw_screen"); }

}  // namespace tw::lua
