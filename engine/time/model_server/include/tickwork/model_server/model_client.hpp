#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwork/model/command_input.hpp>
#include <tickwork/model/erased_model.hpp>
#include <tickwork/transport/transport.hpp>

namespace tw {

struct ModelClientOptions {
  std::string server;   ///< "HOST:PORT"
  std::string account;  ///< Decides the `player` that its commands are given.
  std::string secret;   ///< The first client to use an account sets it. Use a random token.
  std::string password;
  /// Left empty, these are ENet and the machine's clock.
  std::unique_ptr<Transport> transport;
  NetClock clock;
};

/// The server's word on a command that this client gave.
struct Verdict {
  enum class Kind : std::uint8_t {
    confirmed,  ///< It committed. If the client was there to compare, it did what was predicted.
    corrected,  ///< It committed with another change, which has replaced the predicted one.
    refused,    ///< It has been reverted.
  };

  std::uint64_t number = 0;  ///< What `last_number` was just after it was given.
  Kind kind = Kind::confirmed;
  std::string reason;  ///< Of a refusal.
};

/// The part of `ModelClient` that does not depend on the type of the root.
class ModelClientBase {
public:
  ModelClientBase(const modelling::RootType& root, ModelClientOptions options);
  ~ModelClientBase();
  ModelClientBase(const ModelClientBase&) = delete;
  ModelClientBase& operator=(const ModelClientBase&) = delete;

  /// Call it once a frame. It sends, receives, notifies subscribers, and reconnects.
  std::vector<Verdict> update();

  /// Runs the command on the predicted model now, and sends it unless it is refused here. It is
  /// also refused as "not_joined" before the state has arrived or after a `failure`, and as
  /// "too_many_pending" with 256 unanswered. From a subscriber it is queued.
  Outcome execute_encoded(std::span<const std::byte> command);

  /// Whether the server's state has ever arrived. Commands wait while it is not `connected`.
  [[nodiscard]] bool joined() const;
  [[nodiscard]] bool connected() const;
  /// Why it last lost or failed to reach the server, until it is connected again.
  [[nodiscard]] const std::optional<Diagnostic>& problem() const;
  /// Whether it has stopped trying, as for a wrong password.
  [[nodiscard]] bool failed() const;
  [[nodiscard]] int player() const;
  [[nodiscard]] std::uint64_t last_number() const;
  [[nodiscard]] std::size_t pending_count() const;

  /// The server's state, with this client's unanswered commands on top.
  [[nodiscard]] const modelling::ModelBase& predicted() const { return shown(); }

protected:
  [[nodiscard]] modelling::ModelBase& shown() const;

private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

/// A copy of a server's model that answers at once. It lives outside any world, as in a view.
template <class Root>
class ModelClient : public ModelClientBase {
public:
  explicit ModelClient(ModelClientOptions options)
      : ModelClientBase(modelling::root_type_of<Root>(), std::move(options)) {}

  [[nodiscard]] const Root& operator*() const { return typed().root(); }
  [[nodiscard]] const Root* operator->() const { return &typed().root(); }

  template <class C>
    requires std::derived_from<C, PlayerCommand<C, Root>>
  Outcome execute(const C& command) {
    return execute_encoded(encode_command(command));
  }

  /// As `Model::subscribe`. A correction is one change, from what was shown to what is now right.
  template <class Node, class Subscriber>
  SubscriptionId subscribe(const Node& watched, Subscriber subscriber) {
    return typed().subscribe(watched, std::move(subscriber));
  }
  void unsubscribe(SubscriptionId id) { shown().unsubscribe(id); }

private:
  [[nodiscard]] Model<Root>& typed() const { return static_cast<Model<Root>&>(shown()); }
};

}  // namespace tw
