// One way to walk and change any described value, whether it is plain or a part of a model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <tickwork/entity/function_ref.hpp>
#include <tickwork/model/node.hpp>
#include <tickwork/state/type.hpp>

namespace tw::lua {

inline constexpr std::size_t max_item_count = 65536;

/// Where a value is. It is good only until the game next runs.
struct Spot {
  const Type* type = nullptr;
  void* value = nullptr;
  modelling::Node* node = nullptr;  ///< The value itself, if it is a model's object or container.
  modelling::Node* tracked = nullptr;  ///< The model's field that a plain value is a part of.

  explicit operator bool() const { return value != nullptr; }
};

/// A `single` reaches a script whole, and the others as references.
enum class Form : std::uint8_t { single, record, list, optional, map };

// These two look through wrappers.
[[nodiscard]] Spot spot_at(const Type& type, void* value, modelling::Node* tracked = nullptr);
[[nodiscard]] Spot spot_of(modelling::Node& node);

[[nodiscard]] Form form_of(const Spot& spot);
/// What an optional holds, which may be nothing; or else the spot itself.
[[nodiscard]] Spot inside(Spot spot);
/// Call it before changing a plain value. In a model, it faults outside a command.
void note_change(const Spot& spot);

/// Empty if there is none.
[[nodiscard]] Spot find_field(const Spot& record, std::string_view name);
[[nodiscard]] Spot field_at(const Spot& record, std::size_t index);
[[nodiscard]] std::vector<std::string_view> field_names_of(const Type& record);

/// Of a list, an optional or a map.
[[nodiscard]] std::size_t size_of(const Spot& container);
[[nodiscard]] Spot item_at(const Spot& list, std::size_t index);
/// Keeps the items that fit.
void resize(const Spot& list, std::size_t size);

/// Empty if the key is absent.
[[nodiscard]] Spot find_entry(const Spot& map, const void* key);
Spot insert_entry(const Spot& map, const void* key);
void erase_entry(const Spot& map, const void* key);
void clear_entries(const Spot& map);
void for_each_entry(const Spot& map, FunctionRef<void(const Spot& key, const Spot& item)> visit);

}  // namespace tw::lua
