#pragma once

// All that gameplay needs of the model. A view adds watcher.hpp and command_input.hpp, and a host
// or a tool export.hpp and crash_report.hpp.

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <tickwork/core/result.hpp>
#include <tickwork/model/change.hpp>
#include <tickwork/model/command.hpp>
#include <tickwork/model/list.hpp>
#include <tickwork/model/map.hpp>
#include <tickwork/model/owned.hpp>
#include <tickwork/model/path.hpp>
#include <tickwork/model/registry.hpp>
#include <tickwork/model/tracked.hpp>

namespace tw {

/// Which fields a hash takes in. None takes in the cosmetic ones.
enum class Checked : std::uint8_t { everything, verified };

/// Names a subscription to a model; 0 means none. It can be state.
struct SubscriptionId {
  std::uint64_t number = 0;

  [[nodiscard]] std::uint64_t& tw_value() { return number; }
  bool operator==(const SubscriptionId&) const = default;
};

namespace modelling {

class Core;

/// The part of `Model` that does not depend on the type of the root.
class ModelBase {
public:
  ModelBase(const ModelBase&) = delete;
  ModelBase& operator=(const ModelBase&) = delete;

  /// Of the fields. The same on every compiler, system and processor.
  [[nodiscard]] std::uint64_t hash(Checked checked = Checked::everything) const;
  /// Streams the fields, less those that the writer's options leave out.
  void write(ValueWriter& writer) const;

  /// Streams the diff of the running command: so far, in `apply`; or all of it, in `committed` and
  /// in a subscriber. Faults anywhere else, like `change_hash`.
  void write_changes(ValueWriter& writer) const;
  /// Stands in for that diff. 0 if it is empty.
  [[nodiscard]] std::uint64_t change_hash(Checked checked = Checked::verified) const;

  /// These two run as commands, so they notify, and after a failure the model is as it was. Neither
  /// may be called while a command runs. The diff must be from a copy that was in this state.
  [[nodiscard]] Result<> apply_changes(const Json& diff);
  /// Fields that `state` lacks take their defaults, and those that no longer exist are dropped.
  [[nodiscard]] Result<> load(const Json& state);

  /// Safe inside a subscriber, and for one that has ended. Like `subscribe`, it faults in `apply`.
  void unsubscribe(SubscriptionId id);

  [[nodiscard]] Core& tw_core() const { return *core_; }

protected:
  ModelBase(const RootType& type, LooseNode root, World* world);
  ~ModelBase();

  Outcome execute_erased(const CommandType& type, const void* command, int player);
  /// Takes over `subscriber`, even if it faults.
  SubscriptionId subscribe_erased(const Node& watched, const SubscriberType& type,
                                  void* subscriber);
  [[nodiscard]] const Node& root_node() const { return *root_; }

private:
  Node* root_;
  Core* core_;
};

[[nodiscard]] ModelBase& world_model(const RootType& type);
[[nodiscard]] const ModelBase* find_world_model(const World& world, const RootType& type);

}  // namespace modelling

/// A tree of model objects that only commands may change. Make one to use it alone, or get a
/// world's from `tw::model`. Use each from one thread at a time.
template <class Root>
class Model : public modelling::ModelBase {
public:
  Model() : Model(static_cast<World*>(nullptr)) {}
  explicit Model(Root first)
      : ModelBase(modelling::root_type_of<Root>(), modelling::make_node<Root>(std::move(first)),
                  nullptr) {}
  /// For the world's own use.
  explicit Model(World* world)
      : ModelBase(modelling::root_type_of<Root>(),
                  modelling::LooseNode(modelling::new_node<Root>()), world) {}

  [[nodiscard]] const Root& root() const { return static_cast<const Root&>(root_node()); }
  [[nodiscard]] const Root& operator*() const { return root(); }
  [[nodiscard]] const Root* operator->() const { return &root(); }

  /// Runs the command, notifies, and then runs whatever that has queued. During another command or
  /// a notification it queues a copy instead. `player` is handed to `apply`.
  template <class C>
    requires std::derived_from<C, Command<C, Root>>
  Outcome execute(const C& command, int player = no_player) {
    return execute_erased(modelling::command_type_of<C>(), &command, player);
  }

  /// Calls the subscriber once after each command that leaves `watched`, or anything in it,
  /// changed. Subscribers are called oldest first. A subscription ends when its subscriber returns
  /// false, or when `watched` is removed from the model.
  ///
  /// The subscriber is a struct with `TW_FIELDS` and `notify(const Change<T>&)`, which is state,
  /// and so is rewound and saved. Outside a world it may also be a function of the `Change`.
  template <modelling::IsNode N, class Subscriber>
  SubscriptionId subscribe(const N& watched, Subscriber subscriber) {
    const modelling::SubscriberType* type = nullptr;
    if constexpr (requires { &Subscriber::notify; }) {
      static_assert(std::derived_from<N, modelling::WatchedBy<Subscriber>>,
                    "notify takes the Change of another type than this field's");
      static_cast<void>(&modelling::subscriber_entry<Subscriber>);
      type = &modelling::declared_subscriber<Subscriber>;
    } else {
      type = &modelling::function_subscriber<Subscriber, N>;
    }
    return subscribe_erased(watched, *type, world_new<Subscriber>(std::move(subscriber)));
  }
};

/// The model with this root in the world that this thread is changing. It is made on first use.
template <class Root>
[[nodiscard]] Model<Root>& model() {
  return static_cast<Model<Root>&>(modelling::world_model(modelling::root_type_of<Root>()));
}

/// For a view or a test. Null if the world has not used the model yet.
template <class Root>
[[nodiscard]] const Model<Root>* find_model(const World& world) {
  return static_cast<const Model<Root>*>(
      modelling::find_world_model(world, modelling::root_type_of<Root>()));
}

/// Gives a command to the world's model.
template <class C>
  requires std::derived_from<C, Command<C, typename C::TwRoot>>
Outcome execute(const C& command, int player = no_player) {
  return model<typename C::TwRoot>().execute(command, player);
}

namespace modelling {

template <class Root>
inline const CatalogueEntry root_entry{"model", type_name<Root>, &type_of<Root>,
                                       &root_type_of<Root>()};

template <class Root>
const RootType& root_type_of() {
  static_cast<void>(&root_entry<Root>);
  static constexpr RootType type{
      .root = &node_type_of<Root>,
      .create = [](World* world) -> ModelBase* { return world_new<Model<Root>>(world); },
      .destroy = [](ModelBase* model) { world_delete(static_cast<Model<Root>*>(model)); }};
  return type;
}

}  // namespace modelling
}  // namespace tw
