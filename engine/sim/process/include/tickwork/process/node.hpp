#pragma once

#include <cstdint>

#include <tickwork/hash/name.hpp>
#include <tickwork/process/process_type.hpp>
#include <tickwork/process/strand.hpp>

// The runtime's part of each process. Games have no need of this file.

namespace tw::detail {

class EndWait;
struct OrderChunk;

struct ScheduledAction {
  const ActionType* type = nullptr;
  void* value = nullptr;
  std::int64_t scheduled_tick = 0;
};

/// A process starts on a cache line. The first line holds what is seldom read, the second what
/// hashing adds, and the third what a resume or a send needs, with room for the game's first
/// fields.
struct Node {
  Node* first_child = nullptr;
  Node* last_child = nullptr;
  Node* next_sibling = nullptr;
  Node* previous_sibling = nullptr;
  OrderChunk* chunk = nullptr;  ///< Null until it has a place in the flat order.
  EndWait* end_waits = nullptr;
  void* next_arguments = nullptr;
  void* state_fields = nullptr;

  Name name;
  Node* parent = nullptr;
  ProcessHandle handle;
  Mask mask;
  ScheduledAction* action = nullptr;
  const ProcessType* type = nullptr;
  std::uint32_t entity = 0;
  std::uint16_t blocked_passes = 0;  ///< A bit for each pass that blocks it or an ancestor.
  std::uint8_t chunk_index_hint = 0;
  bool collected = false;  ///< Scratch, for a pass whose roots overlap.

  const StateType* state = nullptr;
  const StateType* next_state = nullptr;
  [[no_unique_address]] Strand code;
  bool dead = false;
  bool initialising = false;
  bool initialised = false;
  bool switching = false;   ///< From the start of `exit` to the end of `enter`.
  bool switch_now = false;  ///< The waiting transition belongs to this visit.
  bool abandoned = false;   ///< Its `enter` went elsewhere, so `finalize` is owed, not `exit`.
  bool only_code = false;   ///< A visit has nothing to do but count down and resume.
};

}  // namespace tw::detail
