#include <algorithm>

#include <tickwork/json/json.hpp>
#include <tickwork/reactive/expression.hpp>
#include <tickwork/reactive/subscribers.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::detail {
namespace {

constexpr int max_notification_nesting = 32;

bool is_live(const Listener& listener) {
  return listener.callback != nullptr && listener.owner.alive();
}

}  // namespace

/// Apart from its source, so that a notification can outlast that. A subscription that has ended is
/// invisible from that moment, so its room can be taken back later.
struct Subscribers::List {
  /// Keeps the list in place, and its listeners at their indices.
  class Notifying {
  public:
    explicit Notifying(List& list) : list_(list) { ++list_.nesting; }
    ~Notifying() {
      if (--list_.nesting == 0 && list_.closed) world_delete(&list_);
    }
    Notifying(const Notifying&) = delete;
    Notifying& operator=(const Notifying&) = delete;

  private:
    List& list_;
  };

  void drop_ended() {
    if (nesting == 0) std::erase_if(listeners, [](const Listener& each) { return !is_live(each); });
  }

  Vector<Listener> listeners;
  std::uint32_t notifications = 0;
  int nesting = 0;
  bool closed = false;
};

void Subscribers::close() noexcept {
  List* list = std::exchange(list_, nullptr);
  list->closed = true;
  if (list->nesting == 0) world_delete(list);
}

void Subscribers::add(const Listener& listener) {
  static_cast<void>(world());
  if (list_ == nullptr) list_ = world_new<List>();
  Vector<Listener>& listeners = list_->listeners;
  if (std::ranges::find(listeners, listener) != listeners.end()) return;
  if (listeners.size() == listeners.capacity()) list_->drop_ended();
  listeners.push_back(listener);
}

bool Subscribers::remove(const Listener& listener) {
  if (list_ == nullptr) return false;
  const auto found = std::ranges::find(list_->listeners, listener);
  if (found == list_->listeners.end() || !is_live(*found)) return false;
  found->callback = nullptr;
  return true;
}

std::size_t Subscribers::count() const {
  return list_ != nullptr ? std::ranges::count_if(list_->listeners, is_live) : 0;
}

void Subscribers::notify(const void* value, const void* value_token, bool only_newest) const {
  if (list_ == nullptr) return;
  List& list = *list_;
  if (list.nesting == max_notification_nesting) {
    fail("reactive.loop",
         {"subscribers have changed what they listen to ", max_notification_nesting, " times over"},
         {"Break the cycle, or make the change later with a Request or an alarm."});
  }
  const List::Notifying notifying(list);
  const std::uint32_t number = ++list.notifications;
  for (std::size_t index = 0, end = list.listeners.size(); index < end && !list.closed; ++index) {
    const Listener listener = list.listeners[index];
    if (listener.callback != nullptr) listener.notify(value, value_token);
    if (only_newest && list.notifications != number) break;
  }
}

void Subscribers::tw_hash(StateHasher& hasher) const {
  if (list_ != nullptr) {
    for (const Listener& listener : list_->listeners) {
      if (is_live(listener)) hasher.add(listener);
    }
  }
  hasher.add(false);
}

void Subscribers::tw_write(ValueWriter& writer) const {
  writer.begin_array(false);
  if (list_ != nullptr) {
    for (const Listener& listener : list_->listeners) {
      if (is_live(listener)) writer.write(listener);
    }
  }
  writer.end_array();
}

void Subscribers::tw_read(ValueReader& reader, const Json& json) {
  if (list_ != nullptr) close();
  if (!reader.expect_array(json) || json.size() == 0) return;
  list_ = world_new<List>();
  reader.read(json, list_->listeners);
}

void Subscribers::write_with(ValueWriter& writer, const Type& type, const void* value) const {
  const bool is_record = type.kind == TypeKind::record || type.kind == TypeKind::map;
  // An object could be mistaken for the long form, so it always gets that.
  if (count() == 0 && !is_record) return writer.write(type, value);
  writer.begin_object();
  writer.key("value");
  writer.write(type, value);
  writer.member("subscribers", *this);
  writer.end_object();
}

void Subscribers::read_with(ValueReader& reader, const Json& json, const Type& type, void* value) {
  if (json.size() != 2 || !json.contains("value") || !json.contains("subscribers")) {
    return reader.read(type, json, value);
  }
  reader.read(type, json.at("value"), value);
  reader.member(json, "subscribers", *this);
}

bool has_terms_member(const Json& json) { return json.contains("terms"); }

}  // namespace tw::detail
