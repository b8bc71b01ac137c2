#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>

#include <tickwork/model/model.hpp>
#include <tickwork/state/current_world.hpp>

#include "differ.hpp"
#include "erased_value.hpp"
#include "subscriptions.hpp"
#include "transaction.hpp"

namespace tw::modelling {

/// A command, and who gave it.
struct Order {
  const CommandType* type = nullptr;
  ErasedValue value;
  int player = no_player;
  /// Has the last word on a command that applied, and takes the place of its `committed`.
  const std::function<Outcome()>* review = nullptr;

  [[nodiscard]] Cause cause() const {
    return {.type = &type->type(), .value = value.get(), .player = player};
  }
};

struct PastOrder {
  std::uint64_t number = 0;
  Order order;
  Outcome outcome;
};

/// Runs a model's commands. In a world, all of it is in world memory.
class Core {
public:
  static constexpr std::size_t history_size = 64;
  static constexpr std::size_t max_kept_command_bytes = 1024;
  /// Of commands that one command may set off, directly or not.
  static constexpr std::size_t max_queued_count = 100'000;

  Core(const RootType& type, Node*& root, World* world);

  /// Makes this thread allocate where the model lives, until the end of the scope.
  [[nodiscard]] detail::WorldScopeBase at_home() const;

  /// `failure`, if given, gets the error of a command that fails, in place of any report.
  Outcome execute(Order order, Diagnostic* failure = nullptr);
  [[nodiscard]] bool running() const { return stage_ != Stage::idle; }

  SubscriptionId subscribe(const Node& watched, Subscriber subscriber);
  void unsubscribe(SubscriptionId id);

  void write_changes(ValueWriter& writer) const;
  [[nodiscard]] std::uint64_t change_hash(Checked checked) const;

  /// Null if it is no longer kept. The history is for watchers, and is not state.
  [[nodiscard]] const PastOrder* past_order(std::uint64_t number) const;

  [[nodiscard]] const RootType& root_type() const { return *root_type_; }
  [[nodiscard]] World* world() const { return world_; }
  [[nodiscard]] Transaction& transaction() { return transaction_; }
  [[nodiscard]] const Transaction& transaction() const { return transaction_; }
  [[nodiscard]] Subscriptions& subscriptions() { return subscriptions_; }

private:
  enum class Stage : std::uint8_t { idle, applying, notifying };

  Outcome run(Order order, std::exception_ptr& subscriber_error, Diagnostic* failure);
  Outcome apply(const Order& order);
  Outcome recover(const Order& order, Diagnostic* failure);
  std::uint64_t commit(const Order& order, std::exception_ptr& subscriber_error);
  void finish();
  void require_outside_apply(std::string_view action) const;
  template <class Use>
  auto with_differ(WriteOptions options, Use use) const;

  const RootType* root_type_;
  World* world_;  ///< Of which the model is a part.
  World* home_;   ///< Whose memory it is in.
  Transaction transaction_;
  Subscriptions subscriptions_;
  Stage stage_ = Stage::idle;
  const Differ* committed_ = nullptr;
  Vector<Order> queue_;
  std::array<PastOrder, history_size> history_;
};

/// Tells the log or the world, and the crash sink, of a command that threw and has been reverted.
void report_crash(const Core& core, const Order& order, const Diagnostic& error);

}  // namespace tw::modelling
