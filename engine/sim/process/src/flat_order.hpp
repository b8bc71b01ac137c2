#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <tickwork/process/node.hpp>
#include <tickwork/state/containers.hpp>

namespace tw::detail {

/// The passes, other than update, that a process has work for.
enum class Interest : std::uint8_t { scheduled, fixed, late, custom };

constexpr std::uint8_t bit_of(Interest interest) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(interest));
}

/// A run of the tree in parents-first order, holding densely all that a pass needs to skip a node.
struct OrderChunk {
  static constexpr std::size_t capacity = 64;
  static constexpr std::int16_t longest_rest = INT16_MAX;
  static constexpr std::int16_t blocked = INT16_MIN;

  OrderChunk() { rest.fill(blocked); }

  /// How many update passes go by before the next visit. The sign bit is set while the node is
  /// blocked, and in an empty place, so only positive numbers count down.
  std::array<std::int16_t, capacity> rest{};
  OrderChunk* next = nullptr;
  OrderChunk* previous = nullptr;
  std::size_t count = 0;
  bool has_holes = false;
  std::array<std::uint8_t, capacity> interests{};
  std::array<Node*, capacity> nodes{};
};

/// A node's place. It holds until the next `insert_after` or `close_holes`.
struct OrderEntry {
  OrderChunk* chunk;
  std::size_t index;

  [[nodiscard]] std::int16_t& rest() const { return chunk->rest[index]; }
  [[nodiscard]] std::uint32_t rest_ticks() const {
    return static_cast<std::uint16_t>(rest()) &
           static_cast<std::uint16_t>(OrderChunk::longest_rest);
  }
  void set_rest(std::uint32_t ticks, bool blocked) const {
    rest() =
        static_cast<std::int16_t>(static_cast<int>(ticks) + (blocked ? OrderChunk::blocked : 0));
  }
  [[nodiscard]] bool blocked() const { return rest() < 0; }
};

/// The tree as a list of chunks. The links are the truth; this is what passes run from, since it
/// lets them skip sleepers without touching them. How it is cut into chunks never affects a result.
class FlatOrder {
public:
  [[nodiscard]] OrderChunk* first_chunk() const { return first_; }
  [[nodiscard]] static OrderEntry entry_of(const Node& node);

  /// Null makes it the first. Not during a pass.
  void insert_after(const Node* previous, Node& node, bool blocked);
  /// Leaves a hole, so that a pass under way keeps its place.
  void remove(Node& node);
  /// Not during a pass.
  void close_holes();

  void set_interest(const Node& node, Interest interest, bool interested);
  [[nodiscard]] bool anyone_has(Interest interest) const {
    return interest_counts_[static_cast<std::size_t>(interest)] != 0;
  }

private:
  OrderChunk& add_chunk_after(OrderChunk& chunk);
  void merge_if_sparse(OrderChunk& chunk);
  void set_interests(OrderEntry entry, std::uint8_t interests);

  OrderChunk* first_ = nullptr;
  Vector<OrderChunk*> holed_;
  std::array<std::size_t, 4> interest_counts_{};
};

}  // namespace tw::detail
