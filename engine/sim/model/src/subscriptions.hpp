#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <utility>

#include <tickwork/model/model.hpp>
#include <tickwork/state/map.hpp>
#include <tickwork/state/value_reader.hpp>

#include "differ.hpp"

namespace tw::modelling {

struct EndSubscriber {
  const SubscriberType* type = nullptr;
  void operator()(void* subscriber) const { type->destroy(subscriber); }
};

using Subscriber = std::unique_ptr<void, EndSubscriber>;

/// A model's own subscriptions. In a world they are declared state, under the paths they watch.
class Subscriptions {
public:
  struct Due {
    std::uint64_t id;
    std::uint32_t record;
  };

  SubscriptionId add(const Node& watched, Subscriber subscriber);
  void remove(SubscriptionId id);
  /// Ends those that watch any of these, or anything in them.
  void remove_within(std::span<Node* const> removed);

  /// Oldest first.
  [[nodiscard]] Vector<Due> due(const Transaction& transaction, const Differ& differ) const;
  /// Null if the subscription has ended.
  [[nodiscard]] const SubscriberType* type_of_subscriber(std::uint64_t id) const;
  void notify(std::uint64_t id, const Notice& notice);

  void hash(StateHasher& hasher) const;
  /// As members of the object that is open.
  void write(ValueWriter& writer) const;
  /// Drops those whose subscriber or field the game no longer has.
  void read(ValueReader& reader, const Json& model, const Node& root);

private:
  struct Subscription {
    const Node* watched = nullptr;
    Subscriber subscriber;
  };
  using Watch = std::pair<const Node*, std::uint64_t>;

  void insert(std::uint64_t id, const Node& watched, Subscriber subscriber);
  void remove_within(const Node& node);
  void read_one(ValueReader& reader, const Json& json, const Node& root);

  std::uint64_t last_id_ = 0;
  Map<std::uint64_t, Subscription> by_id_;
  std::set<Watch, std::less<>, WorldAllocator<Watch>> by_node_;
  std::uint64_t running_id_ = 0;
  Subscriber ended_while_running_;
};

}  // namespace tw::modelling
