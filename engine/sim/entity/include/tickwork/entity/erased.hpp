#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/entity.hpp>

// What `Entity` does with types, for a scripting language, which knows them only at run time. Each
// faults as the method of that name does.

namespace tw::erased {

/// One that only the project's file declares is found too.
[[nodiscard]] std::optional<AnyKey> find_key(std::string_view name);

/// Sets slots aside for keys that are made at run time, and gives the first. Call it before `main`:
/// the keys of a project's file take the slots that follow.
[[nodiscard]] std::uint32_t reserve_key_slots(std::uint32_t count) noexcept;
/// Gives one of those slots to the key, which must last for as long as it has it.
void place_key(const AnyKey& key);

/// Null if it has none. Views may ask.
[[nodiscard]] void* try_get(Entity entity, const AnyKey& key);
[[nodiscard]] void* get(Entity entity, const AnyKey& key);
void* get_or_add(Entity entity, const AnyKey& key);

/// Null if it has none. Views may ask.
[[nodiscard]] void* behaviour(Entity entity, const detail::BehaviourType& type);
/// Adds a copy of `value`.
void add_behaviour(Entity entity, const detail::BehaviourType& type, const void* value);
bool remove_behaviour(Entity entity, const detail::BehaviourType& type);
void set_behaviour_enabled(Entity entity, const detail::BehaviourType& type, bool enabled);

/// `start`, but for scheduling the initialisation.
ProcessHandle activate_owner(Entity entity, const ProcessType& type, const SpawnOptions& options);

}  // namespace tw::erased
