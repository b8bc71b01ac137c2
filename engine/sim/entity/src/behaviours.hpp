#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/entity/behaviour.hpp>
#include <tickwork/state/containers.hpp>

namespace tw::detail {

class EntityStore;

/// The behaviour itself follows it in memory.
struct alignas(16) BehaviourRecord {
  const BehaviourType* type = nullptr;
  BehaviourRecord* next_of_entity = nullptr;
  std::uint64_t serial = 0;  ///< Counts up over the world's life, so it is the order of running.
  Entity entity;
  bool enabled = false;  ///< `enable` has run, and `disable` has not since.
  bool switched_on : 1 = true;
  bool initialised : 1 = false;
  bool initialising : 1 = false;
  bool removed : 1 = false;

  [[nodiscard]] void* behaviour() const { return const_cast<BehaviourRecord*>(this) + 1; }
  [[nodiscard]] static BehaviourRecord& of(const void* behaviour) {
    return *(static_cast<BehaviourRecord*>(const_cast<void*>(behaviour)) - 1);
  }
};

/// Every behaviour of a world. A removed one keeps its memory until `free_removed`.
class Behaviours {
public:
  [[nodiscard]] BehaviourRecord* first_of(Entity living) const {
    return living.index() < first_by_entity_.size() ? first_by_entity_[living.index()] : nullptr;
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
  void free_removed();
  void hash(StateHasher& hasher) const;

  void set_edit_mode(bool editing);
  [[nodiscard]] bool edit_mode() const { return edit_mode_; }

  /// For a save: behaviours are attached in any order, given their serials, and then sorted.
  void finish_loading(std::uint64_t last_serial, bool editing);
  [[nodiscard]] std::uint64_t last_serial() const { return last_serial_; }

private:
  static constexpr std::size_t pass_count = 3;

  void call(BehaviourRecord& record, BehaviourHook hook);
  [[nodiscard]] bool may_run(const BehaviourRecord& record) const;
  void initialise(BehaviourRecord& record);
  void start_from(std::size_t first);

  Vector<BehaviourRecord*> all_;
  std::array<Vector<BehaviourRecord*>, pass_count> passes_;
  Vector<BehaviourRecord*> first_by_entity_;
  std::uint64_t last_serial_ = 0;
  std::size_t removed_count_ = 0;
  int holds_ = 0;
  int nesting_ = 0;
  bool edit_mode_ = false;
};

}  // namespace tw::detail
