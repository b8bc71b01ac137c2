#include <algorithm>
#include <list>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include <tickwork/core/fault.hpp>
#include <tickwork/model/watcher.hpp>

#include "at_exit.hpp"
#include "core.hpp"
#include "fingerprint.hpp"
#include "list_plan.hpp"

namespace tw::modelling {
namespace {

std::vector<PlanItem> items_by_value(const Node* list) {
  std::vector<PlanItem> items;
  if (list == nullptr) return items;
  for (const ListItem& item : static_cast<const List*>(list)->items) {
    items.push_back({.key = fingerprint(*item.node), .id = item.id, .node = item.node});
  }
  return items;
}

std::unordered_set<std::uint64_t> keys_in(const std::vector<PlanItem>& items) {
  std::unordered_set<std::uint64_t> keys;
  for (const PlanItem& item : items) keys.insert(item.key);
  return keys;
}

Vector<Edit> compare_lists(const Node* old_list, const Node& list, bool jumped) {
  std::vector<PlanItem> before = items_by_value(old_list);
  std::vector<PlanItem> after = items_by_value(&list);
  const std::unordered_set<std::uint64_t> old_values = keys_in(before);
  const std::unordered_set<std::uint64_t> new_values = keys_in(after);
  std::unordered_map<std::uint64_t, PlanItem*> old_by_id;
  for (PlanItem& item : before) old_by_id[item.id] = &item;

  Vector<Edit> changes;
  for (std::size_t index = 0; index < after.size(); ++index) {
    PlanItem& item = after[index];
    const auto found = old_by_id.find(item.id);
    if (found == old_by_id.end() || found->second->key == item.key) continue;
    // A load numbers the items afresh, so after a jump their values are the better guide.
    if (jumped && (old_values.contains(item.key) || new_values.contains(found->second->key))) {
      continue;
    }
    found->second->key = item.key = item.id;
    changes.push_back({.index = index, .item = item.node});
  }
  Vector<Edit> edits;
  plan_list(before, after, 0, edits);
  edits.insert(edits.end(), changes.begin(), changes.end());
  return edits;
}

Vector<Edit> compare_dictionaries(const Dictionary* old, const Dictionary& dictionary) {
  Vector<Edit> edits;
  for (Entry* entry = old != nullptr ? old->first_entry : nullptr; entry != nullptr;
       entry = entry->next) {
    if (dictionary.find_node(entry->key()) != nullptr) continue;
    edits.push_back({.kind = Edit::Kind::removed, .item = entry->child, .entry = entry});
  }
  for (Entry* entry = dictionary.first_entry; entry != nullptr; entry = entry->next) {
    const Node* was = old != nullptr ? old->find_node(entry->key()) : nullptr;
    if (was != nullptr && fingerprint(*was) == fingerprint(*entry->child)) continue;
    edits.push_back({.kind = was != nullptr ? Edit::Kind::changed : Edit::Kind::added,
                     .item = entry->child,
                     .entry = entry});
  }
  std::ranges::stable_sort(edits, {}, &Edit::kind);
  return edits;
}

}  // namespace

struct WatcherBase::Watches {
  struct Watch {
    SubscriptionId id;
    Selector select;
    Callback callback;
    bool ended = false;
    bool jumped = false;
    /// Only ever compared: a restore may have put anything at that address.
    const Node* seen = nullptr;
    std::uint64_t seen_stamp = 0;
    std::optional<std::uint64_t> heard_fingerprint;
    LooseNode heard;  ///< A copy, for a value, a list or a dictionary.
  };

  static void deliver_change(Watch& watch, const Core& core);
  void deliver_refusals(const Core& core);

  std::list<Watch> all;
  std::list<std::function<void(const Refusal&)>> refusal_callbacks;
  std::uint64_t last_id = 0;
  const void* source = nullptr;
  std::uint64_t jump_count = 0;
  std::optional<std::uint64_t> heard_order_number;
  bool delivering = false;
};

void WatcherBase::Watches::deliver_change(Watch& watch, const Core& core) {
  const Node* node = watch.select(core.transaction().root());
  const Node* const seen = std::exchange(watch.seen, node);
  if (node == nullptr) return;
  TW_ASSERT(is_attached(*node), "a watch must select a part of the model, not a copy of one");
  const std::uint64_t stamp = node->tw_stamp;
  const bool jumped = std::exchange(watch.jumped, false);
  if (std::exchange(watch.seen_stamp, stamp) == stamp && seen == node && !jumped) return;

  const bool first = !watch.heard_fingerprint;
  const std::uint64_t print = fingerprint(*node);
  const bool differs = std::exchange(watch.heard_fingerprint, print) != print;
  const NodeKind kind = kind_of(*node);
  const bool keeps_copy = kind != NodeKind::object && kind != NodeKind::slot;
  if (!differs && kind != NodeKind::list) return;
  // A list's copy is renewed even when it reads the same, for the sake of its items' IDs.
  const LooseNode old = std::exchange(watch.heard, clone_node(keeps_copy ? node : nullptr));
  if (!differs) return;

  Vector<Edit> edits;
  if (kind == NodeKind::list) edits = compare_lists(old.get(), *node, jumped || seen != node);
  if (kind == NodeKind::map) {
    edits = compare_dictionaries(static_cast<const Dictionary*>(old.get()),
                                 static_cast<const Dictionary&>(*node));
  }
  const PastOrder* past = jumped || first ? nullptr : core.past_order(stamp);
  const Notice notice{.now = node,
                      .before = first ? node : old.get(),
                      .edits = edits,
                      .cause = past != nullptr ? past->order.cause() : Cause{}};
  if (!watch.callback(notice)) watch.ended = true;
}

void WatcherBase::Watches::deliver_refusals(const Core& core) {
  const std::uint64_t latest = core.transaction().number();
  const std::uint64_t heard = std::exchange(heard_order_number, latest).value_or(latest);
  const std::uint64_t forgotten = latest - std::min<std::uint64_t>(latest, Core::history_size);
  for (std::uint64_t number = std::max(heard, forgotten) + 1; number <= latest; ++number) {
    for (const auto& callback : refusal_callbacks) {
      const PastOrder* past = core.past_order(number);
      if (past == nullptr || past->outcome) break;
      callback({.cause = past->order.cause(), .reason = past->outcome.reason});
    }
  }
}

WatcherBase::WatcherBase() : watches_(std::make_unique<Watches>()) {}

WatcherBase::~WatcherBase() = default;

SubscriptionId WatcherBase::watch_erased(Selector selector, Callback callback) {
  const SubscriptionId id{++watches_->last_id};
  watches_->all.push_back(
      {.id = id, .select = std::move(selector), .callback = std::move(callback)});
  return id;
}

void WatcherBase::on_refusal(std::function<void(const Refusal&)> callback) {
  watches_->refusal_callbacks.push_back(std::move(callback));
}

void WatcherBase::unwatch(SubscriptionId id) {
  for (Watches::Watch& watch : watches_->all) watch.ended = watch.ended || watch.id == id;
}

void WatcherBase::deliver_erased(const ModelBase* model, const World* world) {
  Watches& watches = *watches_;
  TW_ASSERT(!watches.delivering, "a watcher's callback cannot deliver again");
  TW_ASSERT(world == nullptr || !world->stepping(), "a watcher delivers between ticks");
  const void* source = world != nullptr ? static_cast<const void*>(world) : model;
  const std::uint64_t jump_count = world != nullptr ? world->jump_count() : 0;
  if (source != watches.source || jump_count != watches.jump_count) {
    for (Watches::Watch& watch : watches.all) watch.jumped = true;
  }
  watches.source = source;
  watches.jump_count = jump_count;
  if (model == nullptr) {
    watches.heard_order_number = 0;
    return;
  }
  const Core& core = model->tw_core();
  TW_ASSERT(!core.running(), "a watcher delivers between commands");

  // The copies must go to the heap, and a callback may read the world through handles.
  const detail::WorldScopeBase scope({.readable = world != nullptr ? world : core.world()});
  const AtExit done([&] { watches.delivering = false; });
  watches.delivering = true;
  for (Watches::Watch& watch : watches.all) {
    if (!watch.ended) Watches::deliver_change(watch, core);
  }
  watches.deliver_refusals(core);
  watches.all.remove_if([](const Watches::Watch& watch) { return watch.ended; });
}

}  // namespace tw::modelling
