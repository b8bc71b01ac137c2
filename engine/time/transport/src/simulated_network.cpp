#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/transport/simulated_network.hpp>

#include "mischance.hpp"

namespace tw {

/// What all the endpoints share.
class SimulatedNetwork::Wires {
public:
  using HostPair = std::pair<std::string, std::string>;

  Wires(std::uint64_t seed, const LinkConditions& conditions) : mischance(conditions, seed) {}

  [[nodiscard]] bool cut(const std::string& first, const std::string& second) const {
    if (parted.empty() && isolated.empty()) return false;
    return isolated.contains(first) || isolated.contains(second) ||
           parted.contains({first, second}) || parted.contains({second, first});
  }

  std::int64_t now_us = 0;
  LinkId last_link = 0;
  Mischance mischance;
  std::vector<Endpoint*> endpoints;
  std::set<HostPair> parted;
  std::set<std::string> isolated;
  std::map<HostPair, std::uint64_t> bytes_sent;
  Tap tap;
};

/// Both ends of a link know it by the same number.
class SimulatedNetwork::Endpoint final : public Transport {
public:
  Endpoint(Wires& wires, NetAddress address) : wires_(wires), address_(std::move(address)) {
    TW_ASSERT(find(address_) == nullptr, to_string(address_), " is already open");
    wires_.endpoints.push_back(this);
  }
  ~Endpoint() override { std::erase(wires_.endpoints, this); }

  Result<LinkId> connect(const NetAddress& address) override {
    const LinkId link = ++wires_.last_link;
    ends_[link].far = address;
    return link;
  }

  void send(LinkId link, LinkDelivery delivery, std::string_view bytes) override {
    const auto end = ends_.find(link);
    if (end == ends_.end() || !end->second.connected) return;
    const NetAddress& far = end->second.far;
    *end->second.bytes_sent += bytes.size();
    if (wires_.tap) wires_.tap(address_, far, bytes);
    const LinkEvent message{.link = link, .delivery = delivery, .bytes = std::string(bytes)};
    if (delivery == LinkDelivery::reliable) {
      send_in_order(far, message);
    } else if (End* other = far_end(far, link); other && !wires_.cut(address_.host, far.host)) {
      for (const std::int64_t delay_us : wires_.mischance.unreliable_delays_us()) {
        other->unreliable.emplace(wires_.now_us + delay_us, message.bytes);
      }
    }
  }

  void disconnect(LinkId link) override {
    const auto end = ends_.find(link);
    if (end == ends_.end()) return;
    send_in_order(end->second.far,
                  {.kind = LinkEvent::Kind::disconnected,
                   .link = link,
                   .reason = {.code = "net.closed", .message = "the other side closed the link"}});
    ends_.erase(end);
  }

  std::optional<LinkEvent> poll() override {
    for (auto& [link, end] : ends_) {
      if (!end.reached) dial(link, end);
      std::optional<LinkEvent> event = arrival(link, end);
      if (!event) continue;
      if (event->kind == LinkEvent::Kind::connected) {
        end.connected = true;
        end.bytes_sent = &wires_.bytes_sent[{address_.host, end.far.host}];
      }
      if (event->kind == LinkEvent::Kind::disconnected) ends_.erase(event->link);
      return event;
    }
    return std::nullopt;
  }

  void flush() override {}
  [[nodiscard]] bool closing() const override { return false; }
  [[nodiscard]] NetAddress address_of(LinkId link) const override {
    const auto end = ends_.find(link);
    return end != ends_.end() ? end->second.far : NetAddress{};
  }
  [[nodiscard]] NetAddress local_address() const override { return address_; }

private:
  /// With what is on its way to it, by the time of arrival.
  struct End {
    NetAddress far;
    bool reached = false;
    bool connected = false;
    std::uint64_t* bytes_sent = nullptr;
    std::deque<std::pair<std::int64_t, LinkEvent>> reliable;
    std::multimap<std::int64_t, std::string> unreliable;
  };

  [[nodiscard]] Endpoint* find(const NetAddress& address) const {
    const auto found = std::ranges::find(wires_.endpoints, address, &Endpoint::address_);
    return found != wires_.endpoints.end() ? *found : nullptr;
  }

  [[nodiscard]] End* far_end(const NetAddress& far, LinkId link) const {
    Endpoint* other = find(far);
    if (other == nullptr) return nullptr;
    const auto end = other->ends_.find(link);
    return end != other->ends_.end() ? &end->second : nullptr;
  }

  void send_in_order(const NetAddress& far, const LinkEvent& event) {
    if (End* other = far_end(far, event.link)) {
      other->reliable.emplace_back(wires_.now_us + wires_.mischance.reliable_delay_us(), event);
    }
  }

  void dial(LinkId link, End& end) {
    Endpoint* other = find(end.far);
    if (other == nullptr || other == this || wires_.cut(address_.host, end.far.host)) return;
    const LinkEvent connected{.kind = LinkEvent::Kind::connected, .link = link};
    const std::int64_t there_us = wires_.now_us + wires_.mischance.reliable_delay_us();
    End& accepted = other->ends_[link];
    accepted.far = address_;
    accepted.reached = end.reached = true;
    accepted.reliable.emplace_back(there_us, connected);
    end.reliable.emplace_back(there_us + wires_.mischance.reliable_delay_us(), connected);
  }

  std::optional<LinkEvent> arrival(LinkId link, End& end) const {
    if (!end.reliable.empty() && end.reliable.front().first <= wires_.now_us &&
        !wires_.cut(address_.host, end.far.host)) {
      LinkEvent event = std::move(end.reliable.front().second);
      end.reliable.pop_front();
      return event;
    }
    while (!end.unreliable.empty() && end.unreliable.begin()->first <= wires_.now_us) {
      std::string bytes = std::move(end.unreliable.extract(end.unreliable.begin()).mapped());
      if (!end.connected) continue;
      return LinkEvent{
          .link = link, .delivery = LinkDelivery::unreliable, .bytes = std::move(bytes)};
    }
    return std::nullopt;
  }

  Wires& wires_;
  NetAddress address_;
  std::map<LinkId, End> ends_;
};

SimulatedNetwork::SimulatedNetwork(std::uint64_t seed, const LinkConditions& conditions)
    : wires_(std::make_unique<Wires>(seed, conditions)) {}

SimulatedNetwork::~SimulatedNetwork() = default;

std::unique_ptr<Transport> SimulatedNetwork::open(const NetAddress& address) {
  return std::make_unique<Endpoint>(*wires_, address);
}

std::int64_t SimulatedNetwork::now_us() const { return wires_->now_us; }

NetClock SimulatedNetwork::clock() const {
  return [wires = wires_.get()] { return wires->now_us; };
}

void SimulatedNetwork::advance(std::int64_t time_us) { wires_->now_us += time_us; }

void SimulatedNetwork::set_conditions(const LinkConditions& conditions) {
  wires_->mischance.set_conditions(conditions);
}

void SimulatedNetwork::set_parted(std::string_view first_host, std::string_view second_host,
                                  bool parted) {
  const Wires::HostPair hosts(std::min(first_host, second_host), std::max(first_host, second_host));
  if (parted) {
    wires_->parted.insert(hosts);
  } else {
    wires_->parted.erase(hosts);
  }
}

void SimulatedNetwork::set_isolated(std::string_view host, bool isolated) {
  if (isolated) {
    wires_->isolated.emplace(host);
  } else {
    wires_->isolated.erase(std::string(host));
  }
}

std::uint64_t SimulatedNetwork::bytes_sent(std::string_view from_host,
                                           std::string_view to_host) const {
  const auto found = wires_->bytes_sent.find(Wires::HostPair(from_host, to_host));
  return found != wires_->bytes_sent.end() ? found->second : 0;
}

void SimulatedNetwork::set_tap(Tap tap) { wires_->tap = std::move(tap); }

}  // namespace tw
