#include "subscriptions.hpp"

#include <algorithm>

#include <tickwork/core/fault.hpp>
#include <tickwork/json/json.hpp>

#include "at_exit.hpp"

namespace tw::modelling {
namespace {

constexpr std::string_view subscriptions_key = "$subscriptions";
constexpr std::string_view last_subscription_key = "$last_subscription";

void hash_place(StateHasher& hasher, const Node& node) {
  for (const Node* step = &node; step->tw_parent != nullptr; step = step->tw_parent) {
    if (kind_of(*step) == NodeKind::entry) {
      const KeyView key = static_cast<const Entry*>(step)->key();
      hasher.add(key.number);
      hasher.add_text(key.text);
    } else {
      hasher.add(step->tw_index);
    }
  }
}

}  // namespace

SubscriptionId Subscriptions::add(const Node& watched, Subscriber subscriber) {
  TW_ASSERT(last_id_ != UINT64_MAX, "the model has run out of subscription IDs");
  insert(++last_id_, watched, std::move(subscriber));
  return {last_id_};
}

void Subscriptions::insert(std::uint64_t id, const Node& watched, Subscriber subscriber) {
  by_id_.emplace(id, Subscription{.watched = &watched, .subscriber = std::move(subscriber)});
  by_node_.emplace(&watched, id);
}

void Subscriptions::remove(SubscriptionId id) {
  const auto found = by_id_.find(id.number);
  if (found == by_id_.end()) return;
  Subscriber ended = std::move(found->second.subscriber);
  by_node_.erase({found->second.watched, id.number});
  by_id_.erase(found);
  if (id.number == running_id_) ended_while_running_ = std::move(ended);
}

void Subscriptions::remove_within(std::span<Node* const> removed) {
  if (by_id_.empty()) return;
  for (const Node* node : removed) remove_within(*node);
}

void Subscriptions::remove_within(const Node& node) {
  for (auto watch = by_node_.lower_bound(Watch(&node, 0));
       watch != by_node_.end() && watch->first == &node;
       watch = by_node_.lower_bound(Watch(&node, 0))) {
    remove({watch->second});
  }
  for_each_child(node, [&](const Node& child, std::uint32_t /*index*/) { remove_within(child); });
}

Vector<Subscriptions::Due> Subscriptions::due(const Transaction& transaction,
                                              const Differ& differ) const {
  Vector<Due> found;
  for (std::uint32_t record = 1; record <= transaction.record_count(); ++record) {
    if (!differ.changed(record)) continue;
    const Node* node = transaction.record(record).node;
    for (auto watch = by_node_.lower_bound(Watch(node, 0));
         watch != by_node_.end() && watch->first == node; ++watch) {
      found.push_back({.id = watch->second, .record = record});
    }
  }
  std::ranges::sort(found, {}, &Due::id);
  return found;
}

const SubscriberType* Subscriptions::type_of_subscriber(std::uint64_t id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second.subscriber.get_deleter().type : nullptr;
}

void Subscriptions::notify(std::uint64_t id, const Notice& notice) {
  const AtExit done([this] {
    running_id_ = 0;
    ended_while_running_.reset();
  });
  running_id_ = id;
  const Subscriber& subscriber = by_id_.at(id).subscriber;
  if (!subscriber.get_deleter().type->notify(subscriber.get(), notice)) remove({id});
}

void Subscriptions::hash(StateHasher& hasher) const {
  hasher.add(last_id_);
  hasher.add(static_cast<std::uint32_t>(by_id_.size()));
  for (const auto& [id, subscription] : by_id_) {
    const Type& type = subscription.subscriber.get_deleter().type->type();
    hasher.add(id);
    hasher.add(name_id(type.name));
    hash_place(hasher, *subscription.watched);
    type.hash(hasher, subscription.subscriber.get());
  }
}

void Subscriptions::write(ValueWriter& writer) const {
  if (last_id_ == 0) return;
  writer.member(last_subscription_key, last_id_);
  writer.key(subscriptions_key);
  writer.begin_array(false);
  for (const auto& [id, subscription] : by_id_) {
    // An observer can look while a command runs, and its removals are not yet final.
    if (!is_attached(*subscription.watched)) continue;
    const Type& type = subscription.subscriber.get_deleter().type->type();
    writer.begin_object();
    writer.member("id", id);
    writer.member("path", path_of(*subscription.watched));
    writer.key("subscriber");
    writer.text(type.name);
    writer.key("fields");
    writer.write(type, subscription.subscriber.get());
    writer.end_object();
  }
  writer.end_array();
}

void Subscriptions::read(ValueReader& reader, const Json& model, const Node& root) {
  reader.member(model, last_subscription_key, last_id_);
  const Json* list = model.find(subscriptions_key);
  if (list == nullptr || !reader.expect_array(*list)) return;
  for (const Json& json : list->items()) {
    if (reader.expect_object(json)) read_one(reader, json, root);
  }
}

void Subscriptions::read_one(ValueReader& reader, const Json& json, const Node& root) {
  std::uint64_t id = 0;
  ModelPath path;
  String name;
  reader.member(json, "id", id);
  reader.member(json, "path", path);
  reader.member(json, "subscriber", name);
  if (id == 0 || id > last_id_ || by_id_.contains(id)) {
    reader.error(json, "model.bad_subscription",
                 {"the subscription ID ", id, " is repeated, or was never handed out"});
    return;
  }
  const CatalogueEntry* entry = find_in_catalogue("subscriber", std::string_view(name));
  if (entry == nullptr) return;
  const auto* type = static_cast<const SubscriberType*>(entry->details);
  const Node* watched = find_node_at(root, path.text(), type->watched());
  if (watched == nullptr) return;
  Subscriber subscriber(type->create(), {type});
  if (const Json* fields = json.find("fields")) {
    reader.read(type->type(), *fields, subscriber.get());
  }
  insert(id, *watched, std::move(subscriber));
}

}  // namespace tw::modelling
