#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/process/passes.hpp>
#include <tickwork/process/waits.hpp>
#include <tickwork/state/current_world.hpp>

#include "flat_order.hpp"
#include "links.hpp"

namespace tw::detail {

class Call;

inline constexpr std::size_t update_pass_index = 1;
inline constexpr std::size_t built_in_pass_count = 4;
inline constexpr std::uint32_t built_in_node_count = bucket::display.id;

struct Slot {
  Node* node = nullptr;
  std::uint32_t generation = 1;
  std::uint32_t next_free = 0;
};

struct PostedMessage {
  ProcessHandle to;
  Message message;

  TW_FIELDS(to, message)
};

/// The world's part that holds the processes. The files beside this one each do one job on it.
struct Runtime {
  static constexpr std::string_view tw_name = "processes";

  struct Corpse {
    void* block;
    std::size_t size_bytes;
  };

  Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime() = default;

  [[nodiscard]] Node* find(ProcessHandle handle) const {
    if (handle.id >= slots.size()) return nullptr;
    const Slot& slot = slots[handle.id];
    return slot.generation == handle.generation ? slot.node : nullptr;
  }
  [[nodiscard]] Node& root() const { return *slots[bucket::root.id].node; }

  void tw_phase(World& stepped, Phase phase);
  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);
  void tw_loaded(World& loaded, ValueReader& reader, const Json& json);

  World* world;
  Call* innermost_call = nullptr;
  Vector<Slot> slots;  ///< By ID. Slot 0 is never used.
  std::uint32_t first_free_slot = 0;

  FlatOrder order;
  bool order_in_use = false;       ///< A pass is walking it, so entries must not move.
  Vector<ProcessHandle> unplaced;  ///< New since it was last brought up to date.
  Vector<ProcessHandle> moved;     ///< Tops of branches that it has in their old place.

  Vector<Node*> dead_branches;  ///< Unlinked, and waiting for their hooks to return.
  Vector<Corpse> corpses;       ///< Destroyed. Freed late, so that a stray write harms nothing.
  bool reaping = false;

  Vector<Pass> passes;
  Mask blocked_by_some_pass;

  Vector<PostedMessage> queue;
  std::int32_t queue_limit = 65536;
  std::uint64_t shuffle_seed = 0;

  std::uint64_t resume_point = 0;  ///< These two are set only while a save is being loaded.
  std::uint64_t awaited_arrival = 0;
};

inline Runtime& runtime() { return world().part<Runtime>(); }

/// Null for a view of a world that has never had a process.
inline const Runtime* viewed_runtime() {
  if (World* changing = current_world.writable) return &changing->part<Runtime>();
  return viewed_world().find_part<Runtime>();
}

/// Destroys and frees a described value. Null is ignored.
void delete_value(Runtime& runtime, TypeRef type, void* value);
[[nodiscard]] void* new_value(Runtime& runtime, const Type& type);

}  // namespace tw::detail
