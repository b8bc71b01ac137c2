#include "behaviours.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "store.hpp"

namespace tw::detail {
namespace {

constexpr std::array<const char*, behaviour_hook_count> behaviour_hook_names{
    "update", "fixed_update", "late_update", "init", "enable", "disable", "dispose"};
constexpr std::size_t behaviour_block_bytes = 16384;
constexpr int max_lifecycle_nesting = 64;
constexpr std::size_t records_per_tolerated_removal = 6;

HookOwner describe_behaviour(const Hook& hook) {
  const auto& record = *static_cast<const BehaviourRecord*>(hook.context);
  return {.type = record.type->name.text(),
          .name = record.entity.name().text(),
          .id = record.entity.raw()};
}

class Nested {
public:
  explicit Nested(int& depth) : depth_(++depth) {}
  ~Nested() { --depth_; }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;

private:
  int& depth_;
};

}  // namespace

RegisteredBehaviour::RegisteredBehaviour(const BehaviourType& behaviour) noexcept
    : BehaviourType(behaviour),
      entry("behaviour", behaviour.name.text(), behaviour.type,
            static_cast<const BehaviourType*>(this),
            [](ValueWriter& writer, const CatalogueEntry& listed) {
              const auto& described = *static_cast<const BehaviourType*>(listed.details);
              writer.key("hooks");
              writer.begin_array(true);
              for (std::size_t hook = 0; hook < behaviour_hook_count; ++hook) {
                if (described.hooks[hook] != nullptr) writer.text(behaviour_hook_names[hook]);
              }
              writer.end_array();
              writer.member("runs_in_edit_mode", described.runs_in_edit_mode);
            }) {}

BehaviourRecord* Behaviours::find(Entity living, const BehaviourType& type) const {
  BehaviourRecord* record = first_of(living);
  while (record != nullptr && record->type != &type) record = next_of_entity(*record);
  return record;
}

void* Behaviours::take_room(const BehaviourType& type) {
  constexpr std::size_t alignment = alignof(BehaviourRecord);
  const std::size_t size_bytes =
      sizeof(BehaviourRecord) + (type.size_bytes + alignment - 1) / alignment * alignment;
  if (blocks_.empty() || last_block_used_bytes_ + size_bytes > blocks_.back().size_bytes) {
    const std::size_t block_bytes = std::max(size_bytes, behaviour_block_bytes);
    blocks_.push_back(
        {static_cast<std::byte*>(world().memory().allocate(block_bytes)), block_bytes});
    last_block_used_bytes_ = 0;
  }
  std::byte* room = blocks_.back().begin + last_block_used_bytes_;
  last_block_used_bytes_ += size_bytes;
  return room;
}

void Behaviours::list(BehaviourRecord& record, std::uint64_t serial) {
  const std::uint32_t index = record.entity.index();
  if (index >= first_by_entity_.size()) first_by_entity_.resize(index + 1);
  BehaviourRecord** link = &first_by_entity_[index];
  while (*link != nullptr) link = &all_[(*link)->index].next_of_entity;
  *link = &record;
  record.index = static_cast<std::uint32_t>(all_.size());
  all_.push_back({&record, serial});
  for (std::size_t pass = 0; pass < pass_count; ++pass) {
    if (record.type->hooks[pass] != nullptr) passes_[pass].push_back(&record);
  }
}

BehaviourRecord& Behaviours::attach(Entity entity, const BehaviourType& type) {
  auto* record = ::new (take_room(type)) BehaviourRecord{.type = &type, .entity = entity};
  list(*record, ++last_serial_);
  return *record;
}

void Behaviours::remove(BehaviourRecord& record) {
  // Its own link stays, for any loop that is standing on it.
  BehaviourRecord** link = &first_by_entity_[record.entity.index()];
  while (*link != &record) link = &all_[(*link)->index].next_of_entity;
  *link = next_of_entity(record);
  record.removed = true;
  ++removed_count_;
  settle(record);
}

void Behaviours::remove_all(Entity dying) {
  settle_all(dying);
  while (BehaviourRecord* record = first_of(dying)) remove(*record);
}

void Behaviours::call(BehaviourRecord& record, BehaviourHook hook) {
  const auto index = static_cast<std::size_t>(hook);
  const auto function = record.type->hooks[index];
  if (function == nullptr) return;
  const Nested nested(nesting_);
  if (nesting_ > max_lifecycle_nesting) {
    fail("behaviour.too_deep",
         {"more than ", max_lifecycle_nesting, " behaviour hooks are running inside each other"},
         {"Look for an init that spawns its own kind, or an enable and a disable that undo each "
          "other."});
  }
  world().run_hook({behaviour_hook_names[index], &record, &describe_behaviour},
                   [&] { function(record.behaviour(), record.entity); });
}

bool Behaviours::may_run(const BehaviourRecord& record) const {
  if (record.removed || (edit_mode_ && !record.type->runs_in_edit_mode)) return false;
  return !entities().node(record.entity).has(EntityNode::dying);
}

void Behaviours::initialise(BehaviourRecord& record) {
  if (record.initialised || holds_ != 0 || !may_run(record)) return;
  record.initialised = true;
  record.initialising = true;
  call(record, BehaviourHook::init);
  record.initialising = false;
}

void Behaviours::settle(BehaviourRecord& record) {
  initialise(record);
  const bool wanted = record.initialised && !record.initialising && record.switched_on &&
                      may_run(record) && !entities().node(record.entity).has(EntityNode::disabled);
  if (record.enabled != wanted) {
    record.enabled = wanted;
    call(record, wanted ? BehaviourHook::enable : BehaviourHook::disable);
  }
  if (record.removed && record.initialised) {
    record.initialised = false;
    call(record, BehaviourHook::dispose);
  }
}

void Behaviours::settle_all(Entity entity) {
  for (BehaviourRecord* record = first_of(entity); record != nullptr;
       record = next_of_entity(*record)) {
    settle(*record);
  }
}

std::size_t Behaviours::hold() {
  ++holds_;
  return all_.size();
}

void Behaviours::release(std::size_t first_held) {
  if (--holds_ == 0) start_from(first_held);
}

void Behaviours::start_from(std::size_t first) {
  const std::size_t end = all_.size();
  for (std::size_t index = first; index < end; ++index) initialise(*all_[index].record);
  for (std::size_t index = first; index < end; ++index) settle(*all_[index].record);
}

void Behaviours::set_edit_mode(bool editing) {
  edit_mode_ = editing;
  start_from(0);
}

void Behaviours::run_pass(const EntityStore& store, BehaviourHook pass, Mask blocking) {
  const auto pass_index = static_cast<std::size_t>(pass);
  const Vector<BehaviourRecord*>& records = passes_[pass_index];
  const std::size_t end = records.size();
  if (end == 0) return;
  World& current = world();
  Hook hook{behaviour_hook_names[pass_index], records[0], &describe_behaviour};
  const auto run_each = [&](auto run) {
    for (std::size_t index = 0; index < end; ++index) {
      const BehaviourRecord& record = *records[index];
      if (!record.enabled) continue;
      if (store.is_paused(record.entity, blocking)) continue;
      hook.context = &record;
      run([&] { record.type->hooks[pass_index](record.behaviour(), record.entity); });
    }
  };
  if (current.observer() != nullptr) {
    run_each([&](auto body) { current.run_hook(hook, body); });
  } else {
    current.within(hook, [&] { run_each([](auto body) { body(); }); });
  }
}

void Behaviours::close_holes() {
  if (removed_count_ * records_per_tolerated_removal <= all_.size()) return;
  const Vector<Block> old_blocks = std::exchange(blocks_, {});
  const Vector<Listing> old_records = all_;
  all_.clear();
  for (Vector<BehaviourRecord*>& pass : passes_) pass.clear();
  for (const Listing& old : old_records) first_by_entity_[old.record->entity.index()] = nullptr;
  removed_count_ = 0;

  auto next = old_records.begin();
  for (const Block& block : old_blocks) {
    for (; next != old_records.end() && block.holds(next->record); ++next) move_or_destroy(*next);
    world().memory().free(block.begin, block.size_bytes);
  }
}

void Behaviours::move_or_destroy(const Listing& listing) {
  const BehaviourRecord& old = *listing.record;
  const BehaviourType& type = *old.type;
  if (old.removed) {
    if (type.relocate != nullptr) type.type().destroy(old.behaviour());
    return;
  }
  auto* moved = ::new (take_room(type)) BehaviourRecord(old);
  if (type.relocate != nullptr) {
    type.relocate(moved->behaviour(), old.behaviour());
  } else {
    std::memcpy(moved->behaviour(), old.behaviour(), type.size_bytes);
  }
  list(*moved, listing.serial);
}

void Behaviours::hash(StateHasher& hasher) const {
  hasher.add(last_serial_);
  hasher.add(edit_mode_);
  for (const Listing& listing : all_) {
    const BehaviourRecord* record = listing.record;
    if (record->removed) continue;
    const std::uint64_t switches = (record->enabled ? 1U : 0U) | (record->switched_on ? 2U : 0U) |
                                   (record->initialised ? 4U : 0U);
    hasher.add(std::array{record->type->name.id(), listing.serial,
                          (switches << 32U) | record->entity.raw()});
    record->type->type().hash(hasher, record->behaviour());
  }
}

}  // namespace tw::detail
