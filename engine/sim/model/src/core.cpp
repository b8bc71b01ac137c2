#include "core.hpp"

#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>

#include "at_exit.hpp"

namespace tw::modelling {
namespace {

WriteOptions options_for(Checked checked) {
  return {.cosmetic = false, .unverified = checked == Checked::everything};
}

template <class Body>
void run_as_hook(World* world, const char* name, const Type* owner, Body body) {
  if (world == nullptr) {
    body();
    return;
  }
  const auto describe = [](const Hook& hook) {
    return HookOwner{.type = static_cast<const Type*>(hook.context)->name};
  };
  world->run_hook({.name = name, .context = owner, .describe = describe}, body);
}

/// The history is in every snapshot, and a player chooses how large a command is.
bool is_too_large_to_keep(const Order& order) {
  StateHasher hasher;
  order.type->type().hash(hasher, order.value.get());
  return hasher.total_bytes() > Core::max_kept_command_bytes;
}

Diagnostic diagnose_current_exception() {
  try {
    throw;
  } catch (const Fault& fault) {
    return fault.diagnostic();
  } catch (const std::exception& error) {
    return {.code = "model.exception",
            .message = concat({"an exception was thrown: ", error.what()})};
  } catch (...) {
    return {.code = "model.exception", .message = "an exception of an unknown type was thrown"};
  }
}

}  // namespace

Core::Core(const RootType& type, Node*& root, World* world)
    : root_type_(&type), world_(world), home_(detail::current_world.writable), transaction_(root) {}

detail::WorldScopeBase Core::at_home() const {
  const World* readable = home_ != nullptr ? home_ : detail::current_world.readable;
  return detail::WorldScopeBase({.readable = readable, .writable = home_});
}

Outcome Core::execute(Order order, Diagnostic* failure) {
  if (running()) {
    if (queue_.size() == max_queued_count) {
      fail("model.command_loop",
           {"one command has set off ", max_queued_count, " more, the latest of them ",
            order.cause().name()},
           {"Look for a command or a subscriber that gives the command that led to it."});
    }
    queue_.push_back(std::move(order));
    return {.status = Outcome::Status::queued};
  }
  const AtExit idle([this] {
    stage_ = Stage::idle;
    Vector<Order>().swap(queue_);
  });
  // One subscriber's bug does not keep the others from hearing.
  std::exception_ptr subscriber_error;
  const Outcome outcome = run(std::move(order), subscriber_error, failure);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    run(std::move(queue_[next]), subscriber_error, nullptr);
  }
  if (subscriber_error) std::rethrow_exception(subscriber_error);
  return outcome;
}

Outcome Core::run(Order order, std::exception_ptr& subscriber_error, Diagnostic* failure) {
  const std::size_t queued_count = queue_.size();
  transaction_.begin();
  const AtExit finished([this] { finish(); });
  Outcome outcome;
  try {
    outcome = apply(order);
  } catch (...) {
    outcome = recover(order, failure);
  }
  if (outcome) {
    outcome = {.change_hash = commit(order, subscriber_error)};
  } else {
    queue_.resize(queued_count);
  }
  if (is_too_large_to_keep(order)) order.value = {};
  history_[transaction_.number() % history_size] = {
      .number = transaction_.number(), .order = std::move(order), .outcome = outcome};
  return outcome;
}

Outcome Core::apply(const Order& order) {
  stage_ = Stage::applying;
  Outcome outcome{.status = Outcome::Status::failed};
  run_as_hook(world_, "apply", order.value.type(), [&] {
    // Inside the hook, so that an observer never sees a write that does not last.
    const AtExit revert([&] {
      if (!outcome) transaction_.revert();
    });
    const Transaction::Permit permit(&transaction_);
    const Outcome applied = order.type->apply(order.value.get(), transaction_.root(), order.player);
    outcome = applied && order.review != nullptr ? (*order.review)() : applied;
  });
  return outcome;
}

Outcome Core::recover(const Order& order, Diagnostic* failure) {
  const AllowHeap allow;
  Diagnostic error = diagnose_current_exception();
  // How much memory a state takes differs between platforms, so going on would part their ways.
  if (error.code == "world.full") throw;
  if (world_ != nullptr) world_->forgive();
  finish();
  const Outcome outcome{.status = Outcome::Status::failed, .reason = Name::intern(error.code)};
  if (failure != nullptr) {
    *failure = std::move(error);
  } else {
    report_crash(*this, order, error);
  }
  return outcome;
}

std::uint64_t Core::commit(const Order& order, std::exception_ptr& subscriber_error) {
  stage_ = Stage::notifying;
  const Transaction::Permit no_permit(nullptr);
  const Differ differ(transaction_, {});
  committed_ = &differ;
  for (std::uint32_t number = 1; number <= transaction_.record_count(); ++number) {
    if (differ.changed(number)) transaction_.record(number).node->tw_stamp = transaction_.number();
  }

  const auto guarded = [&](const char* name, const Type* owner, auto body) {
    try {
      run_as_hook(world_, name, owner, body);
    } catch (...) {
      if (!subscriber_error) subscriber_error = std::current_exception();
    }
  };
  const Vector<Subscriptions::Due> due = subscriptions_.due(transaction_, differ);
  if (order.type->committed != nullptr && order.review == nullptr) {
    guarded("committed", order.value.type(),
            [&] { order.type->committed(order.value.get(), transaction_.root(), order.player); });
  }
  for (const Subscriptions::Due& next : due) {
    const SubscriberType* type = subscriptions_.type_of_subscriber(next.id);
    if (type == nullptr) continue;
    const Record& record = transaction_.record(next.record);
    const Notice notice{.now = record.node,
                        .before = record.old_value.get(),
                        .edits = differ.edits(next.record),
                        .cause = order.cause()};
    guarded("notify", type->type != nullptr ? &type->type() : nullptr,
            [&] { subscriptions_.notify(next.id, notice); });
  }
  return change_hash(Checked::verified);
}

void Core::finish() {
  committed_ = nullptr;
  const std::span<Node* const> removed = transaction_.finish();
  subscriptions_.remove_within(removed);
  transaction_.destroy_removed(removed);
}

void Core::require_outside_apply(std::string_view action) const {
  if (stage_ != Stage::applying) return;
  fail("model.subscription_in_command", {"a command's apply cannot ", action},
       {"Do it in the command's `committed`, which runs only if the command lasts."});
}

SubscriptionId Core::subscribe(const Node& watched, Subscriber subscriber) {
  require_outside_apply("subscribe");
  if (root_object(watched) != &transaction_.root()) {
    fail("model.not_attached", {"only what is in this model can be subscribed to"});
  }
  if (world_ != nullptr && subscriber.get_deleter().type->type == nullptr) {
    fail("model.unsavable_subscriber", {"a function cannot be saved, so it cannot be in a world"},
         {"Subscribe a struct with TW_FIELDS and notify(). A view uses a tw::ModelWatcher."});
  }
  return subscriptions_.add(watched, std::move(subscriber));
}

void Core::unsubscribe(SubscriptionId id) {
  require_outside_apply("unsubscribe");
  subscriptions_.remove(id);
}

template <class Use>
auto Core::with_differ(WriteOptions options, Use use) const {
  if (!running()) {
    fail("model.no_command", {"there are changes to read only while a command runs"},
         {"Read them in apply, in committed, or in a subscriber to the root."});
  }
  if (committed_ != nullptr && committed_->serves_for(options)) return use(*committed_);
  return use(Differ(transaction_, options));
}

void Core::write_changes(ValueWriter& writer) const {
  with_differ(writer.options(), [&](const Differ& differ) { differ.write(writer); });
}

std::uint64_t Core::change_hash(Checked checked) const {
  const WriteOptions options = options_for(checked);
  return with_differ(options, [&](const Differ& differ) { return differ.hash(options); });
}

const PastOrder* Core::past_order(std::uint64_t number) const {
  const PastOrder& past = history_[number % history_size];
  return number != 0 && past.number == number ? &past : nullptr;
}

}  // namespace tw::modelling
