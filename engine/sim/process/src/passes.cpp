#include <algorithm>

#include <tickwork/process/passes.hpp>

#include "placement.hpp"

namespace tw {

void set_pass(const Pass& pass) {
  detail::Runtime& runtime = detail::runtime();
  const auto found = std::ranges::find(runtime.passes, pass.name, &Pass::name);
  if (found != runtime.passes.end()) {
    const bool built_in = found < runtime.passes.begin() + detail::built_in_pass_count;
    const Phase phase = built_in ? found->phase : pass.phase;
    *found = pass;
    found->phase = phase;
  } else if (runtime.passes.size() < max_passes) {
    runtime.passes.push_back(pass);
  } else {
    fail("process.too_many_passes", {"there is no room for the pass '", pass.name, "'"},
         {"A world has at most ", max_passes, " passes."}, {});
  }
  detail::refresh_all_blocking(runtime);
}

Pass get_pass(Name name) {
  const Vector<Pass>& passes = detail::runtime().passes;
  const auto found = std::ranges::find(passes, name, &Pass::name);
  if (found == passes.end()) {
    fail("process.unknown_pass", {"there is no pass '", name, "'"}, {"Add it with set_pass."}, {});
  }
  return *found;
}

void block(Mask mask) {
  detail::Runtime& runtime = detail::runtime();
  for (Pass& pass : runtime.passes) pass.blocking = pass.blocking | mask;
  detail::refresh_all_blocking(runtime);
}

void unblock(Mask mask) {
  detail::Runtime& runtime = detail::runtime();
  for (Pass& pass : runtime.passes) pass.blocking = pass.blocking.without(mask);
  detail::refresh_all_blocking(runtime);
}

Mask blocking_mask() {
  const detail::Runtime* runtime = detail::viewed_runtime();
  return runtime != nullptr ? runtime->passes[detail::update_pass_index].blocking : Pass().blocking;
}

bool is_blocked(const ProcessBase& process) {
  return detail::blocked_in(process.tw_node, detail::update_pass_index);
}

}  // namespace tw
