#include <algorithm>
#include <new>

#include <tickwork/content/content.hpp>
#include <tickwork/input/tick_input.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/world.hpp>

#include "input_part.hpp"
#include "part_slots.hpp"

namespace tw {
namespace {

const Content& default_content() {
  static const Content content;
  return content;
}

std::size_t memory_bytes_of(const WorldOptions& options, const Content& content) {
  if (options.memory_bytes != 0) return options.memory_bytes;
  return static_cast<std::size_t>(content.settings.world_memory_mb) << 20U;
}

}  // namespace

World::World(const WorldOptions& options)
    : content_(options.content != nullptr ? options.content : &default_content()),
      ticks_per_second_(content_->settings.tick_rate),
      heap_policy_(options.heap_policy),
      memory_(memory_bytes_of(options, *content_)) {
  detail::require_slot_for_every_part();
  root_ = ::new (memory_.allocate(sizeof(Root))) Root{.seed = options.seed};
}

World::~World() = default;

Result<> World::step() { return step(TickInput{}); }

Result<> World::step(const TickInput& input) {
  require_between_ticks("step");
  if (root_->broken) {
    return failure({.code = "world.broken",
                    .message = concat({"the world cannot go on, as tick ", tick(), " failed"}),
                    .remedy = "Restore a snapshot, or load a save."});
  }
  ++root_->tick;
  if (observer_ != nullptr) observer_->on_tick_begin(tick());
  input_ = &input;
  Result<> outcome = run([this] { run_phases(); });
  input_ = nullptr;
  if (observer_ != nullptr) observer_->on_tick_end(tick());
  return outcome;
}

void World::run_phases() {
  const WatchHeap watch(this);
  part<InputPart>().advance(*input_);
  if (!input_->commands.empty()) {
    for (const detail::PartSlot& slot : detail::part_slots()) {
      if (slot.part().takes_commands && root_->parts[slot.slot] == nullptr) {
        static_cast<void>(make_part(slot.slot));
      }
    }
  }
  for (int phase = 0; phase <= static_cast<int>(Phase::end); ++phase) {
    for (const detail::PartSlot& slot : detail::part_slots()) {
      void* part = root_->parts[slot.slot];
      if (part != nullptr && slot.part().phase != nullptr) {
        slot.part().phase(part, *this, static_cast<Phase>(phase));
      }
    }
  }
}

const TickInput& World::input() const {
  TW_ASSERT(stepping(), "a world has input only during a tick");
  return *input_;
}

void* World::make_part(std::size_t slot) {
  const auto slots = detail::part_slots();
  const auto found = std::ranges::find(slots, slot, &detail::PartSlot::slot);
  TW_ASSERT(found != slots.end(), "a part cannot be used before main");
  const Type& type = found->part().type();
  const WorldScope scope(*this);
  void* part = memory_.allocate(type.size_bytes);
  type.construct(part);
  return root_->parts[slot] = part;
}

void World::require_between_ticks(std::string_view action) const {
  if (stepping()) fail("world.in_tick", {"a world cannot ", action, " during one of its ticks"});
}

void World::snapshot(Snapshot& into) const {
  require_between_ticks("take a snapshot");
  memory_.save(into);
}

Snapshot World::snapshot() const {
  Snapshot taken;
  snapshot(taken);
  return taken;
}

void World::restore(const Snapshot& snapshot) {
  require_between_ticks("be restored");
  memory_.restore(snapshot);
  ++jump_count_;
}

void World::announce(const Hook& hook, bool beginning) const {
  const AllowHeap allow;
  const ReadScope scope(*this);
  beginning ? observer_->on_hook_begin(hook) : observer_->on_hook_end(hook);
}

void World::trace(TraceLevel level, const HookOwner& owner, TextPieces text) const {
  if (observer_ == nullptr) return;
  const AllowHeap allow;
  const ReadScope scope(*this);
  observer_->on_event(level, owner, text);
}

}  // namespace tw
