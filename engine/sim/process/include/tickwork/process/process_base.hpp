#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/process/handle.hpp>
#include <tickwork/process/mask.hpp>
#include <tickwork/process/node.hpp>

namespace tw {

class Entity;

enum class Status : std::uint8_t {
  dead,
  ready,       ///< Activated, with no initialisation scheduled. A bucket stays so.
  init,        ///< Its initialisation is waiting or running.
  pending,     ///< A transition is waiting.
  transition,  ///< Its `exit`, `finalize` or `enter` is running.
  suspended,   ///< In a state.
};

struct SpawnOptions {
  /// Left empty, it is the spawning process for `self.spawn`, and otherwise the `default` bucket.
  ProcessHandle parent;
  Name name;
  /// Added to the type's `default_mask`.
  Mask mask;
};

namespace detail {

template <class P>
struct ProcessTypeOf;

/// Takes over `arguments`, which `world_new` made.
void request_transition(ProcessBase& process, const StateType& state, void* arguments);
/// Takes over `value`, which `world_new` made.
void schedule_action(ProcessBase& process, const ActionType& action, void* value);
void run_as_hook(ProcessHandle process, const char* name, void (*call)(void*), void* body);

}  // namespace detail

/// What every process has. A game derives from `Process<Self>`.
class ProcessBase {
public:
  ProcessBase() = default;
  ProcessBase(const ProcessBase&) = delete;
  ProcessBase& operator=(const ProcessBase&) = delete;

  /// None of these works in a constructor: use `init`.
  [[nodiscard]] ProcessHandle handle() const { return tw_node.handle; }
  [[nodiscard]] const ProcessType& type() const { return *tw_node.type; }
  [[nodiscard]] Name name() const { return tw_node.name; }
  void set_name(Name name) { tw_node.name = name; }
  [[nodiscard]] bool alive() const { return !tw_node.dead; }
  [[nodiscard]] Status status() const;
  /// Empty until its first state is entered.
  [[nodiscard]] std::string_view state_name() const;

  /// Null if it is of another type.
  template <class P>
  [[nodiscard]] P* as() {
    return tw_node.type == &detail::ProcessTypeOf<P>::get() ? static_cast<P*>(this) : nullptr;
  }
  template <class P>
  [[nodiscard]] const P* as() const {
    return const_cast<ProcessBase*>(this)->as<P>();
  }

  /// Each is dead where there is no such process.
  [[nodiscard]] ProcessHandle parent() const;
  [[nodiscard]] ProcessHandle first_child() const;
  [[nodiscard]] ProcessHandle next_sibling() const;
  /// Makes it the parent's last child. Faults if that is dead or in this process's own branch.
  void set_parent(ProcessHandle parent);

  [[nodiscard]] Mask mask() const { return tw_node.mask; }
  void set_mask(Mask mask);
  void add_mask(Mask mask) { set_mask(tw_node.mask | mask); }
  void remove_mask(Mask mask) { set_mask(tw_node.mask.without(mask)); }

  /// Ends it and its whole branch, without `exit`. A hook that kills its own process runs on until
  /// it returns or suspends.
  void kill();
  void kill_children();

  /// Its own entity, or else that of its nearest ancestor that has one.
  template <class E = Entity>
  [[nodiscard]] E entity() const {
    return E::from_raw(seen_entity_id());
  }
  /// `co_await self.play("wind_up")` plays a clip of its entity's sprite to the end.
  template <class E = Entity, class... Options>
  auto play(Name clip, Options... options) const {
    return entity<E>().play(clip, options...);
  }
  [[nodiscard]] std::uint32_t seen_entity_id() const;
  /// For the entity module, which keeps both sides of ownership in step.
  [[nodiscard]] std::uint32_t owned_entity_id() const { return tw_node.entity; }
  void set_owned_entity_id(std::uint32_t id) { tw_node.entity = id; }

  /// Whether an action or an initialisation is waiting.
  [[nodiscard]] bool has_scheduled() const { return tw_node.action != nullptr; }
  /// For tests: runs that now. False if there is none.
  bool run_scheduled();
  /// Schedules `init_from_entity()`, or, in a type that has none, `init`.
  void schedule_init_from_entity();
  /// The address that `type().fields()` describes, for reading a scene's values into.
  [[nodiscard]] void* fields_address() { return tw_node.type->object(*this); }

  TW_FIELDS()

  detail::Node tw_node;  ///< The runtime's.

protected:
  ~ProcessBase() = default;
};

/// Makes a process that stays `ready` until an initialisation is scheduled. Under a dead parent it
/// makes none, reports that, and gives a dead handle.
ProcessHandle activate(const ProcessType& type, const SpawnOptions& options = {});

/// Calls `body` as one of the process's hooks, under that name, unless the process is dead. As in
/// `on_event`, it may kill the process, and a `go_later` waits for the next visit.
template <class Body>
void run_as_hook(ProcessHandle process, const char* name, Body body) {
  detail::run_as_hook(process, name, [](void* erased) { (*static_cast<Body*>(erased))(); }, &body);
}

}  // namespace tw
