#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <span>

#if defined(_WIN32) && !defined(NOMINMAX)
#define NOMINMAX
#endif
#include <enet/enet.h>

#include <tickwork/core/text.hpp>
#include <tickwork/transport/enet_transport.hpp>

namespace tw {
namespace {

/// ENet's own time-out only clears up. Whoever uses the link decides when it is lost.
constexpr enet_uint32 enet_patience_ms = 120'000;
/// How long a link that was ended may hold its place while it says goodbye.
constexpr std::int64_t enet_farewell_us = 3 * second_us;
/// ENet waits twice as long after each try at connecting, and would miss a host that starts late.
constexpr std::int64_t enet_redial_us = 2 * second_us;
/// Above `max_link_message_bytes`, so that one who sends too much is seen to, and is dropped at
/// once.
constexpr std::size_t enet_packet_limit_bytes = std::size_t{256} << 10U;
constexpr std::size_t enet_waiting_limit_bytes = std::size_t{2} << 20U;

Result<ENetAddress> resolve(const NetAddress& address) {
  ENetAddress resolved{.host = ENET_HOST_ANY, .port = address.port};
  const char* const name = address.host.c_str();
  if (address.host.empty() || enet_address_set_host_ip(&resolved, name) == 0 ||
      enet_address_set_host(&resolved, name) == 0) {
    return resolved;
  }
  return failure({.code = "net.unknown_host",
                  .message = concat({"no IPv4 address is known for '", address.host, "'"}),
                  .remedy = "Check the spelling, or give the address as numbers."});
}

NetAddress from_enet(const ENetAddress& address) {
  std::array<char, 64> text{};
  enet_address_get_host_ip(&address, text.data(), text.size());
  return {.host = text.data(), .port = address.port};
}

/// Drops, unread, whatever comes from someone who was not dialled.
int ENET_CALLBACK ignore_strangers(ENetHost* host, ENetEvent* /*event*/) {
  const bool known =
      std::ranges::any_of(std::span(host->peers, host->peerCount), [host](const ENetPeer& peer) {
        return peer.state != ENET_PEER_STATE_DISCONNECTED &&
               peer.address.host == host->receivedAddress.host &&
               peer.address.port == host->receivedAddress.port;
      });
  return known ? 0 : 1;
}

class EnetTransport final : public Transport {
public:
  explicit EnetTransport(ENetHost* host) : host_(host) {}
  ~EnetTransport() override {
    for (const auto& [link, peer] : peers_) enet_peer_disconnect_now(peer, 0);
    enet_host_destroy(host_);
  }

  Result<LinkId> connect(const NetAddress& address) override {
    const Result<ENetAddress> resolved = resolve(address);
    if (!resolved) return failure(resolved.error());
    ENetPeer* peer = enet_host_connect(host_, &*resolved, channel_count, 0);
    if (peer == nullptr) {
      return failure({.code = "net.too_many_links", .message = "there is no room for a link"});
    }
    const LinkId link = adopt(peer, ++last_link_);
    dialled_us_[link] = steady_clock_us();
    return link;
  }

  void send(LinkId link, LinkDelivery delivery, std::string_view bytes) override {
    const auto found = peers_.find(link);
    if (found == peers_.end()) return;
    const bool reliable = delivery == LinkDelivery::reliable;
    const int flags = reliable
                          ? ENET_PACKET_FLAG_RELIABLE
                          : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket* packet = enet_packet_create(std::to_address(bytes.begin()), bytes.size(),
                                            static_cast<enet_uint32>(flags));
    if (packet != nullptr && enet_peer_send(found->second, reliable ? 0 : 1, packet) < 0) {
      enet_packet_destroy(packet);
    }
  }

  void disconnect(LinkId link) override {
    const auto found = peers_.find(link);
    if (found == peers_.end()) return;
    ENetPeer* peer = found->second;
    peers_.erase(found);
    enet_peer_disconnect_later(peer, 0);
    if (peer->state != ENET_PEER_STATE_DISCONNECTED) {
      leaving_[peer] = steady_clock_us() + enet_farewell_us;
    }
  }

  std::optional<LinkEvent> poll() override {
    ENetEvent event;
    while (enet_host_check_events(host_, &event) > 0 || service(event)) {
      if (std::optional<LinkEvent> translated = translate(event)) return translated;
    }
    redial();
    std::erase_if(leaving_, [](const auto& leaver) {
      const auto& [peer, deadline_us] = leaver;
      if (steady_clock_us() > deadline_us) enet_peer_disconnect_now(peer, 0);
      return peer->state == ENET_PEER_STATE_DISCONNECTED;
    });
    return std::nullopt;
  }

  void flush() override { enet_host_flush(host_); }
  [[nodiscard]] bool closing() const override { return !leaving_.empty(); }
  [[nodiscard]] NetAddress address_of(LinkId link) const override {
    const auto found = peers_.find(link);
    return found != peers_.end() ? from_enet(found->second->address) : NetAddress{};
  }
  [[nodiscard]] NetAddress local_address() const override { return from_enet(host_->address); }

  static constexpr std::size_t channel_count = 2;

private:
  /// ENet gives up at the first peer that it cannot send to, such as one with no route, before it
  /// has read from the others. The next call gets past that peer.
  bool service(ENetEvent& event) {
    int outcome = -1;
    for (std::size_t tries = 0; outcome < 0 && tries <= peers_.size(); ++tries) {
      outcome = enet_host_service(host_, &event, 0);
    }
    return outcome > 0;
  }

  void redial() {
    std::erase_if(dialled_us_, [this](const auto& dialled) {
      const auto found = peers_.find(dialled.first);
      return found == peers_.end() || found->second->state != ENET_PEER_STATE_CONNECTING;
    });
    for (auto& [link, since_us] : dialled_us_) {
      if (steady_clock_us() - since_us < enet_redial_us) continue;
      since_us = steady_clock_us();
      const ENetAddress address = peers_.at(link)->address;
      enet_peer_reset(peers_.at(link));
      if (ENetPeer* peer = enet_host_connect(host_, &address, channel_count, 0)) adopt(peer, link);
    }
  }

  LinkId adopt(ENetPeer* peer, LinkId link) {
    enet_peer_timeout(peer, 0, enet_patience_ms, enet_patience_ms);
    leaving_.erase(peer);
    peers_[link] = peer;
    return link;
  }

  [[nodiscard]] LinkId link_of(const ENetPeer* peer) const {
    const auto found =
        std::ranges::find_if(peers_, [peer](const auto& each) { return each.second == peer; });
    return found != peers_.end() ? found->first : 0;
  }

  std::optional<LinkEvent> translate(const ENetEvent& event) {
    LinkEvent translated{.link = link_of(event.peer)};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // Left to itself, ENet answers jitter by dropping unreliable packets.
      enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                   ENET_PEER_PACKET_THROTTLE_SCALE, 0);
      translated.kind = LinkEvent::Kind::connected;
      if (translated.link == 0) translated.link = adopt(event.peer, ++last_link_);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      translated.delivery =
          event.channelID == 0 ? LinkDelivery::reliable : LinkDelivery::unreliable;
      translated.bytes.assign(event.packet->data, event.packet->data + event.packet->dataLength);
      enet_packet_destroy(event.packet);
    } else {
      translated.kind = LinkEvent::Kind::disconnected;
      translated.reason = {.code = "net.closed", .message = "the other side closed the link"};
      peers_.erase(translated.link);
      leaving_.erase(event.peer);
    }
    if (translated.link == 0) return std::nullopt;
    return translated;
  }

  ENetHost* host_;
  LinkId last_link_ = 0;
  std::map<LinkId, ENetPeer*> peers_;
  std::map<LinkId, std::int64_t> dialled_us_;
  std::map<ENetPeer*, std::int64_t> leaving_;
};

}  // namespace

Result<std::unique_ptr<Transport>> open_enet_transport(const EnetOptions& options) {
  static const bool started = enet_initialize() == 0;
  if (!started) return failure({.code = "net.unavailable", .message = "sockets cannot be used"});
  const Result<ENetAddress> address = resolve(options.bind);
  if (!address) return failure(address.error());
  ENetHost* host = enet_host_create(&*address, static_cast<std::size_t>(options.max_links),
                                    EnetTransport::channel_count, 0, 0);
  if (host == nullptr) {
    return failure(
        {.code = "net.cannot_listen",
         .message = concat({"the UDP port ", to_string(options.bind), " cannot be opened"}),
         .remedy = "Another program may have it, or the address may not be this "
                   "machine's. Try another port, above 1023."});
  }
  host->maximumPacketSize = enet_packet_limit_bytes;
  host->maximumWaitingData = enet_waiting_limit_bytes;
  if (!options.listen) host->intercept = ignore_strangers;
  return std::make_unique<EnetTransport>(host);
}

std::int64_t steady_clock_us() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

}  // namespace tw
