#include <algorithm>
#include <charconv>
#include <map>

#include <tickwork/core/text.hpp>
#include <tickwork/transport/bad_link.hpp>

#include "mischance.hpp"

namespace tw {
namespace {

struct ConditionName {
  std::string_view name;
  double LinkConditions::* member;
  int most;
};

constexpr ConditionName condition_names[] = {{"rtt", &LinkConditions::rtt_ms, 10'000},
                                             {"jitter", &LinkConditions::jitter_ms, 10'000},
                                             {"loss", &LinkConditions::loss_percent, 100},
                                             {"duplicate", &LinkConditions::duplicate_percent, 100},
                                             {"dup", &LinkConditions::duplicate_percent, 100},
                                             {"reorder", &LinkConditions::reorder_percent, 100}};

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

Result<> read_condition(std::string_view part, LinkConditions& conditions) {
  const std::size_t equals = part.find('=');
  const std::string_view name = without_spaces(part.substr(0, equals));
  const auto* known = std::ranges::find(condition_names, name, &ConditionName::name);
  if (equals == std::string_view::npos || known == std::end(condition_names)) {
    return failure({.code = "net.conditions",
                    .message = "some of rtt=MS,jitter=MS,loss=PERCENT,duplicate=PERCENT,"
                               "reorder=PERCENT"});
  }
  const std::string_view text = without_spaces(part.substr(equals + 1));
  const std::string_view unit = known->most == 100 ? "%" : "ms";
  const char* const first = text.data();
  double value = 0;
  const auto [end, error] = std::from_chars(first, first + text.size(), value);
  const std::string_view rest(end, first + text.size());
  if (error != std::errc() || (!rest.empty() && rest != unit) ||
      !(value >= 0 && value <= known->most)) {
    return failure({.code = "net.conditions",
                    .message = concat({"a number from 0 to ", known->most, " for ", name})});
  }
  conditions.*(known->member) = value;
  return {};
}

class BadLink final : public Transport {
public:
  BadLink(std::unique_ptr<Transport> inner, Mischance mischance, NetClock clock)
      : inner_(std::move(inner)), mischance_(mischance), clock_(std::move(clock)) {}

  Result<LinkId> connect(const NetAddress& address) override { return inner_->connect(address); }

  void send(LinkId link, LinkDelivery delivery, std::string_view bytes) override {
    if (!reliable_due_us_.contains(link)) return;
    if (delivery == LinkDelivery::reliable) {
      held_.emplace(next_in_order_us(link), Held{link, delivery, std::string(bytes)});
      return;
    }
    for (const std::int64_t delay_us : mischance_.unreliable_delays_us()) {
      held_.emplace(clock_() + delay_us, Held{link, delivery, std::string(bytes)});
    }
  }

  void disconnect(LinkId link) override {
    if (!reliable_due_us_.contains(link)) {
      inner_->disconnect(link);
      return;
    }
    held_.emplace(next_in_order_us(link), Held{.link = link, .ends_link = true});
    reliable_due_us_.erase(link);
  }

  std::optional<LinkEvent> poll() override {
    release();
    while (std::optional<LinkEvent> event = inner_->poll()) {
      if (is_ending(event->link)) continue;
      if (event->kind == LinkEvent::Kind::connected) reliable_due_us_[event->link] = 0;
      if (event->kind == LinkEvent::Kind::disconnected) reliable_due_us_.erase(event->link);
      return event;
    }
    return std::nullopt;
  }

  void flush() override {
    release();
    inner_->flush();
  }

  [[nodiscard]] bool closing() const override {
    return inner_->closing() ||
           std::ranges::any_of(held_, [](const auto& held) { return held.second.ends_link; });
  }
  [[nodiscard]] NetAddress address_of(LinkId link) const override {
    return inner_->address_of(link);
  }
  [[nodiscard]] NetAddress local_address() const override { return inner_->local_address(); }

private:
  struct Held {
    LinkId link = 0;
    LinkDelivery delivery = LinkDelivery::reliable;
    std::string bytes;
    bool ends_link = false;
  };

  std::int64_t next_in_order_us(LinkId link) {
    std::int64_t& due_us = reliable_due_us_[link];
    due_us = std::max(due_us, clock_() + mischance_.reliable_delay_us());
    return due_us;
  }

  [[nodiscard]] bool is_ending(LinkId link) const {
    return !reliable_due_us_.contains(link) && std::ranges::any_of(held_, [link](const auto& held) {
      return held.second.ends_link && held.second.link == link;
    });
  }

  void release() {
    const std::int64_t now_us = clock_();
    while (!held_.empty() && held_.begin()->first <= now_us) {
      const Held& held = held_.begin()->second;
      if (held.ends_link) {
        inner_->disconnect(held.link);
      } else {
        inner_->send(held.link, held.delivery, held.bytes);
      }
      held_.erase(held_.begin());
    }
  }

  std::unique_ptr<Transport> inner_;
  Mischance mischance_;
  NetClock clock_;
  std::multimap<std::int64_t, Held> held_;
  std::map<LinkId, std::int64_t> reliable_due_us_;  ///< Has each link that is connected.
};

}  // namespace

Result<LinkConditions> parse_link_conditions(std::string_view text) {
  LinkConditions conditions;
  for (bool more = true; more;) {
    const std::size_t comma = text.find(',');
    const Result<> read = read_condition(text.substr(0, comma), conditions);
    if (!read) return failure(read.error());
    more = comma != std::string_view::npos;
    if (more) text.remove_prefix(comma + 1);
  }
  return conditions;
}

std::unique_ptr<Transport> make_bad_link(std::unique_ptr<Transport> inner,
                                         const LinkConditions& conditions, NetClock clock,
                                         std::uint64_t seed) {
  return std::make_unique<BadLink>(std::move(inner), Mischance(conditions, seed), std::move(clock));
}

}  // namespace tw
