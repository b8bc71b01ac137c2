#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include <tickwork/model/model.hpp>

namespace tw {

/// A command that changed nothing, because it refused or failed.
struct Refusal {
  Cause cause;
  Name reason;
};

namespace modelling {

class WatcherBase {
public:
  WatcherBase();
  WatcherBase(const WatcherBase&) = delete;
  WatcherBase& operator=(const WatcherBase&) = delete;
  ~WatcherBase();

  /// Hears of each refusal since the last delivery, among the model's latest 64 commands. A
  /// rollback does not repeat one.
  void on_refusal(std::function<void(const Refusal&)> callback);
  /// Safe inside a callback, as is watching something more.
  void unwatch(SubscriptionId id);

protected:
  using Selector = std::function<const Node*(const Node& root)>;
  using Callback = std::function<bool(const Notice&)>;

  SubscriptionId watch_erased(Selector selector, Callback callback);
  void deliver_erased(const ModelBase* model, const World* world);

private:
  struct Watches;

  std::unique_ptr<Watches> watches_;
};

}  // namespace modelling

/// A HUD's subscriptions. They live outside the world, so a restore neither loses nor repeats them.
/// Each `deliver` calls those whose part of the model differs from what they last heard, however it
/// came to: by commands, a rewind or a load. The first delivery calls them all, with every item of
/// a list as added, so a HUD needs no other way to fill itself.
///
/// A change's cause is the last command that touched the part, and is empty after a restore. A
/// watch costs two comparisons while its part stands still, and the part's size when it changes.
template <class Root>
class ModelWatcher : public modelling::WatcherBase {
public:
  /// `select` is given the root at each delivery, and returns a reference or a pointer to a field
  /// or object. While the pointer is null, nothing is heard. `callback` takes the `Change`, and may
  /// return false to end the watch.
  template <class Select, class Function>
    requires std::invocable<Select&, const Root&>
  SubscriptionId watch(Select select, Function callback) {
    using Selected = std::invoke_result_t<Select&, const Root&>;
    static_assert(
        std::is_pointer_v<Selected> || std::is_lvalue_reference_v<Selected>,
        "Return the field itself, not a copy: [](const Game& game) { return &game.gold; }");
    using N = std::remove_cvref_t<std::remove_pointer_t<Selected>>;
    return watch_erased(
        [select =
             std::move(select)](const modelling::Node& root) mutable -> const modelling::Node* {
          if constexpr (std::is_pointer_v<Selected>) {
            return std::invoke(select, static_cast<const Root&>(root));
          } else {
            return &std::invoke(select, static_cast<const Root&>(root));
          }
        },
        [callback = std::move(callback)](const modelling::Notice& notice) mutable {
          return modelling::call_subscriber([&] { return callback(ChangeOf<N>(notice)); });
        });
  }
  /// Watches whatever `T` is at the path.
  template <class T, class Function>
  SubscriptionId watch(ModelPath path, Function callback) {
    return watch([path = std::move(path)](const Root& root) { return find_at<T>(root, path); },
                 std::move(callback));
  }

  /// Call it once a frame, between ticks. It does nothing until the world has the model.
  void deliver(const World& world) { deliver_erased(find_model<Root>(world), &world); }
  void deliver(const Model<Root>& model) { deliver_erased(&model, nullptr); }
};

}  // namespace tw
