#pragma once

#include <array>
#include <cstdint>

#include <tickwork/entity/entity.hpp>
#include <tickwork/entity/value_ref.hpp>

namespace tw {
namespace detail {

enum class BehaviourHook : std::uint8_t {
  update,
  fixed_update,
  late_update,
  init,
  enable,
  disable,
  dispose
};
inline constexpr std::size_t behaviour_hook_count = 7;

struct BehaviourType {
  /// By `BehaviourHook`; null for those that it lacks.
  std::array<void (*)(void* behaviour, Entity entity), behaviour_hook_count> hooks{};
  Name name;
  TypeRef type = nullptr;
  std::size_t size_bytes = 0;
  Relocate relocate = nullptr;
  bool runs_in_edit_mode = false;
};

// A hook is found by name alone, so that one with the wrong parameters does not compile.
#define TW_FIND_BEHAVIOUR_HOOK(hook)                                                            \
  if constexpr (requires { &B::hook; }) {                                                       \
    type.hooks[static_cast<std::size_t>(BehaviourHook::hook)] = [](void* self, Entity entity) { \
      static_cast<B*>(self)->hook(entity);                                                      \
    };                                                                                          \
  }

template <class B>
BehaviourType make_behaviour_type() {
  static_assert(alignof(B) <= 16, "world memory is aligned to 16 bytes");
  BehaviourType type{.name = Name::intern(type_name<B>),
                     .type = &type_of<B>,
                     .size_bytes = sizeof(B),
                     .relocate = relocator_of<B>()};
  TW_FIND_BEHAVIOUR_HOOK(update)
  TW_FIND_BEHAVIOUR_HOOK(fixed_update)
  TW_FIND_BEHAVIOUR_HOOK(late_update)
  TW_FIND_BEHAVIOUR_HOOK(init)
  TW_FIND_BEHAVIOUR_HOOK(enable)
  TW_FIND_BEHAVIOUR_HOOK(disable)
  TW_FIND_BEHAVIOUR_HOOK(dispose)
  if constexpr (requires { B::runs_in_edit_mode; }) type.runs_in_edit_mode = B::runs_in_edit_mode;
  return type;
}

#undef TW_FIND_BEHAVIOUR_HOOK

struct RegisteredBehaviour : BehaviourType {
  explicit RegisteredBehaviour(const BehaviourType& behaviour) noexcept;
  CatalogueEntry entry;
};

template <class B>
inline const RegisteredBehaviour registered_behaviour{make_behaviour_type<B>()};

/// Names one behaviour for as long as it is on its entity, in this run or after a save.
struct BehaviourId {
  Entity entity;
  std::uint64_t serial = 0;
};

/// Faults unless `behaviour` is on an entity.
[[nodiscard]] BehaviourId identify_behaviour(const void* behaviour);

struct FoundBehaviour {
  void* behaviour = nullptr;  ///< Null once it has been removed.
  const BehaviourType* type = nullptr;
};
[[nodiscard]] FoundBehaviour find_behaviour(BehaviourId id);

}  // namespace detail

/// Logic that can be put on any entity:
///
///     struct Drift : tw::Behaviour<Drift> {
///       void update(tw::Entity entity) { entity.move_by(entity.get(velocity)); }
///     };
///
/// It may have any of `init`, `enable`, `update`, `fixed_update`, `late_update`, `disable` and
/// `dispose`, each taking the entity. In each pass, behaviours run after the processes, in the
/// order in which they were added. Members go in `TW_FIELDS`, where a scene can set them. With
/// `static constexpr bool runs_in_edit_mode = true;` it runs in edit mode too.
template <class Self>
struct Behaviour {
  static const detail::BehaviourType& tw_behaviour_type() {
    return detail::registered_behaviour<Self>;
  }
  static const void* tw_register() { return &detail::registered_behaviour<Self>; }
};

/// In edit mode, only the behaviours marked for it start and run, and entities are born without
/// their processes. The other behaviours catch up when it ends.
void set_edit_mode(bool editing);
[[nodiscard]] bool edit_mode();

}  // namespace tw
