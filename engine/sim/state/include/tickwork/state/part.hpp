#pragma once

#include <cstddef>
#include <cstdint>

#include <tickwork/state/catalogue.hpp>

namespace tw {

class World;

/// The steps of a tick, in order.
enum class Phase : std::uint8_t { input, scheduled, update, fixed, physics, late, messages, end };

inline constexpr std::size_t max_parts = 128;

/// A world is made of parts: one object of each of some described types, such as the processes, the
/// entities and the model. A part is made on first use, and is hashed and saved under its
/// `type_name`. It may have:
///
/// - `void tw_phase(World&, Phase)`, called for each phase of each tick;
/// - `void tw_loaded(World&, ValueReader&, const Json&)`, called once every part has been read;
/// - `static constexpr int tw_order`: lower goes first in both of those, and in reading;
/// - `static constexpr bool tw_takes_commands`: a tick whose input has commands makes the part;
/// - `static constexpr bool tw_cosmetic`: it is in no hash, and nor is whether the world has it.
struct PartType {
  TypeRef type = nullptr;
  int order = 0;
  bool takes_commands = false;
  bool cosmetic = false;
  void (*phase)(void* part, World& world, Phase phase) = nullptr;
  void (*loaded)(void* part, World& world, ValueReader& reader, const Json& json) = nullptr;
};

namespace detail {

/// Slots count from 1, and depend on the order of linking, so nothing else may depend on them.
[[nodiscard]] std::size_t claim_part_slot(const CatalogueEntry& entry) noexcept;

template <class T>
constexpr PartType make_part_type() {
  PartType part{.type = &type_of<T>};
  if constexpr (requires { T::tw_order; }) part.order = T::tw_order;
  if constexpr (requires { T::tw_takes_commands; }) part.takes_commands = T::tw_takes_commands;
  if constexpr (requires { T::tw_cosmetic; }) part.cosmetic = T::tw_cosmetic;
  if constexpr (requires { &T::tw_phase; }) {
    part.phase = [](void* self, World& world, Phase phase) {
      static_cast<T*>(self)->tw_phase(world, phase);
    };
  }
  if constexpr (requires { &T::tw_loaded; }) {
    part.loaded = [](void* self, World& world, ValueReader& reader, const Json& json) {
      static_cast<T*>(self)->tw_loaded(world, reader, json);
    };
  }
  return part;
}

template <class T>
std::size_t register_part() noexcept {
  static constexpr PartType part = make_part_type<T>();
  static const CatalogueEntry entry("part", type_name<T>, &type_of<T>, &part);
  return claim_part_slot(entry);
}

template <class T>
inline const std::size_t part_slot = register_part<T>();

}  // namespace detail
}  // namespace tw
