#include <tickwork/process/tree.hpp>

#include "runtime.hpp"

namespace tw {
namespace detail {
namespace {

/// A node as a traversal found it. Hooks may change the tree, so the walk is planned first.
struct Stop {
  ProcessHandle handle;
  std::size_t parent = 0;
  std::size_t branch_end = 0;
};

Vector<Stop> plan_walk(Node& top) {
  Vector<Stop> stops;
  std::size_t open = 0;
  for_each_in_branch(top, [&](const Node& node) {
    while (!stops.empty() && stops[open].handle != node.parent->handle) {
      stops[open].branch_end = stops.size();
      open = stops[open].parent;
    }
    stops.push_back({.handle = node.handle, .parent = open});
    open = stops.size() - 1;
  });
  for (; open != 0; open = stops[open].parent) stops[open].branch_end = stops.size();
  stops.front().branch_end = stops.size();
  return stops;
}

class Walk {
public:
  Walk(const Traversal& traversal, ErasedVisitor call, void* visitor, Node& top)
      : traversal_(traversal), call_(call), visitor_(visitor), stops_(plan_walk(top)) {}

  bool parents_first() {
    for (std::size_t index = 0; index < stops_.size();) {
      const Visit outcome = blocked(index) ? Visit::skip_branch : visit_stop(index);
      if (outcome == Visit::stop) return false;
      index = outcome == Visit::skip_branch ? stops_[index].branch_end : index + 1;
    }
    return true;
  }

  bool children_first() {
    Vector<std::size_t> open;
    for (std::size_t index = 0; index < stops_.size();) {
      if (blocked(index)) {
        index = stops_[index].branch_end;
      } else {
        open.push_back(index++);
      }
      for (; !open.empty() && stops_[open.back()].branch_end == index; open.pop_back()) {
        if (!blocked(open.back()) && visit_stop(open.back()) == Visit::stop) return false;
      }
    }
    return true;
  }

private:
  [[nodiscard]] bool blocked(std::size_t index) const {
    const ProcessBase* process = stops_[index].handle.get();
    return process != nullptr && process->mask().has(traversal_.blocking);
  }

  [[nodiscard]] Visit visit_stop(std::size_t index) const {
    if (index == 0 && !traversal_.with_top) return Visit::go_on;
    ProcessBase* process = stops_[index].handle.get();
    return process != nullptr ? call_(visitor_, *process) : Visit::go_on;
  }

  const Traversal& traversal_;
  ErasedVisitor call_;
  void* visitor_;
  Vector<Stop> stops_;
};

/// `found` returns false to stop.
template <class Found>
void search(const ProcessFilter& filter, Found found) {
  const Runtime* runtime = viewed_runtime();
  const Node* top = runtime != nullptr ? runtime->find(filter.under) : nullptr;
  for (const Node* node = top; node != nullptr; node = next_parents_first(*node, top)) {
    const bool matches = (filter.name.empty() || node->name == filter.name) &&
                         (filter.type == nullptr || node->type == filter.type) &&
                         (filter.any_of == mask::none || node->mask.has(filter.any_of));
    if (matches && !found(node->handle)) return;
  }
}

}  // namespace

bool traverse(const Traversal& traversal, ErasedVisitor call, void* visitor) {
  Node* top = runtime().find(traversal.top);
  if (top == nullptr) return true;
  Walk walk(traversal, call, visitor, *top);
  return traversal.order == TreeOrder::parents_first ? walk.parents_first() : walk.children_first();
}

}  // namespace detail

ProcessHandle find_process(const ProcessFilter& filter) {
  ProcessHandle first;
  detail::search(filter, [&](ProcessHandle found) {
    first = found;
    return false;
  });
  return first;
}

Vector<ProcessHandle> find_processes(const ProcessFilter& filter) {
  Vector<ProcessHandle> all;
  detail::search(filter, [&](ProcessHandle found) {
    all.push_back(found);
    return true;
  });
  return all;
}

int count_processes(const ProcessFilter& filter) {
  int count = 0;
  detail::search(filter, [&](ProcessHandle /*found*/) {
    ++count;
    return true;
  });
  return count;
}

int sweep(ProcessHandle under) {
  int killed_count = 0;
  for (const ProcessHandle handle : find_processes({.under = under, .any_of = mask::temporary})) {
    if (!handle.alive() || find_process({.under = handle, .any_of = mask::critical})) continue;
    handle.kill();
    ++killed_count;
  }
  return killed_count;
}

}  // namespace tw
