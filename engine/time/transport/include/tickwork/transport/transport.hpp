#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>

namespace tw {

/// Gives microseconds from any fixed moment, and never goes back.
using NetClock = std::function<std::int64_t()>;

inline constexpr std::int64_t millisecond_us = 1000;
inline constexpr std::int64_t second_us = 1'000'000;

struct NetAddress {
  std::string host;  ///< A name or an IPv4 address. Empty, for a listener, means every interface.
  std::uint16_t port = 0;

  [[nodiscard]] bool is_loopback() const;
  bool operator==(const NetAddress&) const = default;
};

/// Reads "HOST:PORT", or "PORT" alone. A failure's message says what it should have been.
[[nodiscard]] Result<NetAddress> parse_net_address(std::string_view text);
[[nodiscard]] std::string to_string(const NetAddress& address);

/// One connection of a transport. Numbers are never used twice, and 0 means none.
using LinkId = std::uint32_t;

enum class LinkDelivery : std::uint8_t {
  reliable,    ///< Arrives once and in order, or the link ends.
  unreliable,  ///< May be lost, repeated or overtaken.
};

/// No message may be longer. Send more in pieces.
inline constexpr std::size_t max_link_message_bytes = std::size_t{96} << 10U;

struct LinkEvent {
  enum class Kind : std::uint8_t { connected, message, disconnected };

  Kind kind = Kind::message;
  LinkId link = 0;
  LinkDelivery delivery = LinkDelivery::reliable;
  std::string bytes;  ///< Of a message. Nothing about them has been checked.
  Diagnostic reason;  ///< Why a link ended, or was never made.
};

/// Carries messages between programs. Nothing in it blocks, and it is for one thread.
///
/// A link, made by either side, gives `connected`, then messages, and `disconnected` last. One that
/// cannot be made gives only `disconnected`.
class Transport {
public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  [[nodiscard]] virtual Result<LinkId> connect(const NetAddress& address) = 0;
  /// Does nothing unless the link is connected.
  virtual void send(LinkId link, LinkDelivery delivery, std::string_view bytes) = 0;
  /// Ends the link once what was sent reliably has arrived. This side hears no more of it.
  virtual void disconnect(LinkId link) = 0;
  /// Call it until it gives nothing, many times a second.
  [[nodiscard]] virtual std::optional<LinkEvent> poll() = 0;
  /// Puts on the wire now what would otherwise wait for the next `poll`.
  virtual void flush() = 0;
  /// Whether a link that `disconnect` ended still has something to deliver. Poll until it has not,
  /// or for a second or so, before destroying the transport.
  [[nodiscard]] virtual bool closing() const = 0;

  /// The other end, as this side sees it.
  [[nodiscard]] virtual NetAddress address_of(LinkId link) const = 0;
  [[nodiscard]] virtual NetAddress local_address() const = 0;
};

}  // namespace tw
