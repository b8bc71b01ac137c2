#include "direct_links.hpp"

#include <algorithm>

namespace tw::net {
namespace {

constexpr std::size_t max_callers = std::size_t{2} * max_players;
constexpr std::int64_t hinted_ticks = 3;
/// Long commands come from the host alone.
constexpr std::size_t max_hint_bytes = 600;

}  // namespace

void DirectLinks::introduce(const Introduce& other) {
  std::optional<Acquaintance>& known = known_.at(static_cast<std::size_t>(other.seat));
  if (known) transport_.disconnect(known->dialled);
  known = {.key = other.key, .dialled = transport_.connect({other.host, other.port}).value_or(0)};
}

void DirectLinks::handle(const LinkEvent& event, InputTable* inputs) {
  const auto dialled = std::ranges::find_if(
      known_, [&](const auto& known) { return known && known->dialled == event.link; });
  const auto caller = callers_.find(event.link);
  if (event.kind == LinkEvent::Kind::connected && dialled != known_.end()) {
    const Greet greeting{.seat = status_.seat.value_or(0), .key = (*dialled)->key};
    transport_.send(event.link, LinkDelivery::reliable, write_message(greeting).front());
  } else if (event.kind == LinkEvent::Kind::connected) {
    accept(event.link);
  } else if (event.kind == LinkEvent::Kind::disconnected || caller == callers_.end() ||
             !hear(event, caller->second, inputs)) {
    transport_.disconnect(event.link);
    callers_.erase(event.link);
  }
}

void DirectLinks::accept(LinkId link) {
  if (callers_.size() >= max_callers) {
    auto oldest = std::ranges::find_if(
        callers_, [this](const auto& caller) { return !vouched_for(caller.second); });
    if (oldest == callers_.end()) oldest = callers_.begin();
    transport_.disconnect(oldest->first);
    callers_.erase(oldest);
  }
  callers_.emplace(link, std::nullopt);
}

bool DirectLinks::vouched_for(const std::optional<Greet>& greeting) const {
  if (!greeting) return false;
  const std::optional<Acquaintance>& known = known_.at(static_cast<std::size_t>(greeting->seat));
  return known && known->key == greeting->key;
}

bool DirectLinks::hear(const LinkEvent& event, std::optional<Greet>& greeting, InputTable* inputs) {
  if (event.delivery == LinkDelivery::reliable) {
    const std::optional<Message> message = read_message(event.bytes);
    if (greeting || !message || !std::holds_alternative<Greet>(*message)) return false;
    greeting = std::get<Greet>(*message);
    return true;
  }
  const std::optional<Run> hint =
      event.bytes.size() <= max_hint_bytes ? read_hint(event.bytes) : std::nullopt;
  if (!hint) return false;
  // The greeting, or the host's introduction, may still be on its way.
  if (inputs == nullptr || !vouched_for(greeting)) return true;
  if (hint->seat != greeting->seat || hint->seat >= inputs->seat_count()) return false;
  inputs->add_hint(*hint);
  return true;
}

void DirectLinks::send_hints(const InputStream& own) {
  status_.direct_links = static_cast<int>(std::ranges::count_if(
      callers_, [this](const auto& caller) { return vouched_for(caller.second); }));
  const std::int64_t first = std::max(own.first_tick(), own.last_tick() - hinted_ticks + 1);
  if (first > own.last_tick()) return;
  std::string opening;
  put_entry(opening, {}, own.at(first));
  Run run{.seat = *status_.seat, .first_tick = first, .entries = {opening}};
  while (run.last_tick() < own.last_tick()) run.entries.push_back(own.entry(run.last_tick() + 1));
  const std::string hint = write_hint(run);
  if (hint.size() > max_hint_bytes) return;
  for (const std::optional<Acquaintance>& known : known_) {
    if (!known || transport_.address_of(known->dialled).port == 0) continue;
    transport_.send(known->dialled, LinkDelivery::unreliable, hint);
    status_.sent_bytes += hint.size();
  }
}

void DirectLinks::close() {
  for (const std::optional<Acquaintance>& known : std::exchange(known_, {})) {
    if (known) transport_.disconnect(known->dialled);
  }
  for (const auto& caller : std::exchange(callers_, {})) transport_.disconnect(caller.first);
  status_.direct_links = 0;
}

}  // namespace tw::net
