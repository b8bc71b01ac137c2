#pragma once

#include <cstdint>
#include <type_traits>

#include <tickwork/process/process_base.hpp>
#include <tickwork/state/containers.hpp>

namespace tw {

/// Plain nodes that every world starts with. The five are the root's children, in this order.
namespace bucket {

inline constexpr ProcessHandle root{.id = 1, .generation = 1};
inline constexpr ProcessHandle default_bucket{.id = 2, .generation = 1};
inline constexpr ProcessHandle entity{.id = 3, .generation = 1};
inline constexpr ProcessHandle target{.id = 4, .generation = 1};
inline constexpr ProcessHandle camera{.id = 5, .generation = 1};
inline constexpr ProcessHandle display{.id = 6, .generation = 1};

}  // namespace bucket

/// A plain node of the game's own. Unlike the built-in ones, it can be moved and killed.
ProcessHandle add_bucket(Name name, ProcessHandle parent = bucket::root, Mask mask = {});

enum class TreeOrder : std::uint8_t { parents_first, children_first };

/// What a visitor may return. Children first, there is no branch left to skip.
enum class Visit : std::uint8_t { go_on, skip_branch, stop };

struct Traversal {
  ProcessHandle top = bucket::root;
  TreeOrder order = TreeOrder::parents_first;
  bool with_top = true;
  Mask blocking;
};

/// Picks processes. What is left empty matches all.
struct ProcessFilter {
  ProcessHandle under = bucket::root;  ///< Itself included.
  Name name;
  const ProcessType* type = nullptr;
  Mask any_of;
};

namespace detail {

using ErasedVisitor = Visit (*)(void* visitor, ProcessBase& process);
bool traverse(const Traversal& traversal, ErasedVisitor call, void* visitor);

}  // namespace detail

/// Calls `visitor(ProcessBase&)`, which may return a `Visit`, and may spawn, kill and move
/// anything. It visits, at most once each, those that were there when it began. False if it was
/// stopped.
template <class Visitor>
bool traverse(const Traversal& traversal, Visitor visitor) {
  const auto call = [](void* erased, ProcessBase& process) {
    auto& typed = *static_cast<Visitor*>(erased);
    if constexpr (std::is_void_v<decltype(typed(process))>) {
      typed(process);
      return Visit::go_on;
    } else {
      return typed(process);
    }
  };
  return detail::traverse(traversal, call, &visitor);
}

// These walk the tree, parents first, so keep what they find. Views may use them.

[[nodiscard]] ProcessHandle find_process(const ProcessFilter& filter);
[[nodiscard]] Vector<ProcessHandle> find_processes(const ProcessFilter& filter);
[[nodiscard]] int count_processes(const ProcessFilter& filter = {});

template <class P>
[[nodiscard]] Handle<P> find_process(Name name = {}) {
  return Handle<P>(find_process({.name = name, .type = &detail::ProcessTypeOf<P>::get()}));
}

template <class P>
[[nodiscard]] int count_processes() {
  return count_processes({.type = &detail::ProcessTypeOf<P>::get()});
}

/// Calls `visitor(P&)` for each that is still alive when its turn comes.
template <class P, class Visitor>
void for_each_process(Visitor visitor) {
  for (const ProcessHandle found : find_processes({.type = &detail::ProcessTypeOf<P>::get()})) {
    if (P* process = Handle<P>(found).get()) visitor(*process);
  }
}

/// Kills each `temporary` process, unless it or one of its descendants is `critical`. Gives how
/// many branches it killed.
int sweep(ProcessHandle under = bucket::root);

}  // namespace tw
