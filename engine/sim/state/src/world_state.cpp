#include <new>

#include <tickwork/state/current_world.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/world.hpp>

#include "part_slots.hpp"

namespace tw {

std::uint64_t World::hash() const {
  StateHasher hasher;
  hash(hasher);
  return hasher.finish();
}

void World::hash(StateHasher& hasher) const {
  const ReadScope scope(*this);
  hasher.add(root_->tick);
  hasher.add(root_->seed);
  for (const detail::PartSlot& slot : detail::part_slots()) {
    if (const void* part = root_->parts[slot.slot]; part != nullptr && !slot.part().cosmetic) {
      hasher.add(slot.entry->id);
      slot.part().type().hash(hasher, part);
    }
  }
}

void World::write(ValueWriter& writer) const {
  const ReadScope scope(*this);
  writer.begin_object();
  writer.member("tick", root_->tick);
  writer.member("seed", root_->seed);
  for (const detail::PartSlot& slot : detail::part_slots()) {
    if (const void* part = root_->parts[slot.slot]) {
      writer.key(slot.entry->name);
      writer.write(slot.part().type(), part);
    }
  }
  writer.end_object();
}

Json World::to_json(WriteOptions options) const {
  JsonTreeWriter writer(options);
  write(writer);
  return writer.take();
}

Json World::part_to_json(std::string_view name) const {
  const ReadScope scope(*this);
  for (const detail::PartSlot& slot : detail::part_slots()) {
    const void* part = root_->parts[slot.slot];
    if (part != nullptr && slot.entry->name == name) return tw::to_json(slot.part().type(), part);
  }
  return {};
}

void World::read_parts(ValueReader& reader, const Json& state) {
  if (!reader.expect_object(state)) return;
  if (!state.contains("tick") || !state.contains("seed")) {
    reader.error(state, "state.not_a_world",
                 {"this is not a world's state: it has no tick or seed"});
    return;
  }
  reader.member(state, "tick", root_->tick);
  reader.member(state, "seed", root_->seed);
  if (root_->tick < 0 || root_->tick > INT64_MAX / 2) {
    reader.error(state.at("tick"), "state.bad_tick",
                 {"the tick ", root_->tick, " is out of range"});
  }
  for (const detail::PartSlot& slot : detail::part_slots()) {
    if (const Json* json = state.find(slot.entry->name)) {
      void* part = root_->parts[slot.slot];
      if (part == nullptr) part = make_part(slot.slot);
      reader.read(slot.part().type(), *json, part, slot.entry->name);
    }
  }
  for (const detail::PartSlot& slot : detail::part_slots()) {
    const Json* json = state.find(slot.entry->name);
    if (reader.ok() && json != nullptr && slot.part().loaded != nullptr) {
      slot.part().loaded(root_->parts[slot.slot], *this, reader, *json);
    }
  }
}

Result<> World::load(const Json& state) {
  const Snapshot before = snapshot();
  // The root is the first block, so it comes back at the same address.
  memory_.clear();
  root_ = ::new (memory_.allocate(sizeof(Root))) Root;

  ValueReader reader(UnknownFields::ignore);
  Observer* const watching = set_observer(nullptr);
  Result<> outcome = run([&] { read_parts(reader, state); });
  set_observer(watching);
  if (!reader.ok()) outcome = failure(reader.problems().front());
  if (outcome) {
    ++jump_count_;
  } else {
    memory_.restore(before);
  }
  return outcome;
}

}  // namespace tw
