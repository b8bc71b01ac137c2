#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/entity/behaviour.hpp>
#include <tickwork/state/containers.hpp>

namespace tw::detail {

class EntityStore;

/// What a pass reads. The behaviour itself follows it in memory.
struct alignas(16) BehaviourRecord {
  const BehaviourType* type = nullptr;
  Entity entity;
  std::uint32_t index : 27 = 0;  ///< Of the rest of what is known about it.
  bool enabled : 1 = false;      ///< `enable` has run, and `disable` has not since.
  bool switched_on : 1 = true;
  bool initialised : 1 = false;
  bool initialising : 1 = false;
  bool removed : 1 = false;

  [[nodiscard]] void* behaviour() const { return const_cast<BehaviourRecord*>(this) + 1; }
  [[nodiscard]] static BehaviourRecord& of(const void* behaviour) {
    return *(static_cast<BehaviourRecord*>(const_cast<void*>(behaviour)) - 1);
  }
};

/// Every behaviour of a world. They lie in memory in the order in which they run, however they come
/// and go, so a pass reads straight through. A removed one keeps its room until `close_holes`.
class Behaviours {
public:
  [[nodiscard]] BehaviourRecord* first_of(Entity living) const {
    return living.index() < first_by_entity_.size() ? first_by_entity_[living.index()] : nullptr;
  }
  [[nodiscard]] BehaviourRecord* next_of_entity(const BehaviourRecord& record) const {
    return all_[record.index].next_of_entity;
  }
  /// Counts up over the world's life, so it is the order of running.
  [[nodiscard]] std::uint64_t serial_of(const BehaviourRecord& record) const {
    return all_[record.index].serial;
  }
  [[nodiscard]] BehaviourRecord* find(Entity living, const BehaviourType& type) const;

  /// Leaves the behaviour itself for the caller to construct.
  BehaviourRecord& attach(Entity entity, const BehaviourType& type);
  void remove(BehaviourRecord& record);
  void remove_all(Entity dying);
  /// Runs the hooks that bring it to the state that its switches ask for.
  void settle(BehaviourRecord& record);
  void settle_all(Entity entity);

  /// From `hold` to `release`, new behaviours wait, so that a whole scene exists before any `init`.
  [[nodiscard]] std::size_t hold();
  void release(std::size_t first_held);
  void abandon_hold() { --holds_; }

  void run_pass(const EntityStore& store, BehaviourHook pass, Mask blocking);
  /// Once there are enough holes to be worth it. It moves behaviours.
  void close_holes();
  void hash(StateHasher& hasher) const;

  void set_edit_mode(bool editing);
  [[nodiscard]] bool edit_mode() const { return edit_mode_; }

  /// For loading a save. The next to be attached gets the serial after this one.
  void skip_serials_to(std::uint64_t serial) { last_serial_ = std::max(last_serial_, serial); }
  void load_edit_mode(bool editing) { edit_mode_ = editing; }
  [[nodiscard]] std::uint64_t last_serial() const { return last_serial_; }

private:
  static constexpr std::size_t pass_count = 3;

  struct Listing {
    BehaviourRecord* record;
    std::uint64_t serial;
    BehaviourRecord* next_of_entity = nullptr;
  };

  struct Block {
    std::byte* begin;
    std::size_t size_bytes;

    [[nodiscard]] bool holds(const void* address) const {
      return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) <
             size_bytes;
    }
  };

  [[nodiscard]] void* take_room(const BehaviourType& type);
  void list(BehaviourRecord& record, std::uint64_t serial);
  void move_or_destroy(const Listing& listing);
  void call(BehaviourRecord& record, BehaviourHook hook);
  [[nodiscard]] bool may_run(const BehaviourRecord& record) const;
  void initialise(BehaviourRecord& record);
  void start_from(std::size_t first);

  Vector<Block> blocks_;
  std::size_t last_block_used_bytes_ = 0;
  Vector<Listing> all_;
  std::array<Vector<BehaviourRecord*>, pass_count> passes_;
  Vector<BehaviourRecord*> first_by_entity_;
  std::uint64_t last_serial_ = 0;
  std::size_t removed_count_ = 0;
  int holds_ = 0;
  int nesting_ = 0;
  bool edit_mode_ = false;
};

}  // namespace tw::detail
