#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <tickwork/transport/transport.hpp>

namespace tw {

/// What two programs must have in common to talk.
struct NetIdentity {
  std::string service;         ///< What is spoken after the handshake, such as "match".
  std::uint32_t protocol = 1;  ///< That service's version.
  std::string game;            ///< `Fingerprint::name`.
  /// `Fingerprint::source`, which no compiler or system changes. The engine's version is compared
  /// with it.
  std::uint64_t build = 0;
  std::uint64_t content = 0;  ///< `Fingerprint::content`.
};

struct HandshakeOptions {
  NetIdentity identity;
  /// Empty for none. Both sides prove that they know it, and nothing that is sent reveals it or
  /// lets a listener test guesses. What follows the handshake is not encrypted.
  std::string password;
  /// For a connection and its handshake, and for silence afterwards. Idle links are kept alive.
  std::int64_t timeout_us = 10 * second_us;
};

/// A transport whose links are `connected` only once the two sides have checked each other, and
/// which says why each one ended. A stranger that fails is never mentioned to the listening side.
///
/// The codes of `LinkEvent::reason` are `net.protocol`, `net.game`, `net.build`, `net.content`,
/// `net.password`, `net.no_answer`, `net.timeout`, `net.misbehaved`, `net.closed`, and whatever the
/// other side gave to `refuse`. An empty unreliable message is never delivered.
class CheckedTransport : public Transport {
public:
  /// As `disconnect`, and the other side is given the code, message and remedy.
  virtual void refuse(LinkId link, const Diagnostic& reason) = 0;
};

[[nodiscard]] std::unique_ptr<CheckedTransport> with_handshake(std::unique_ptr<Transport> inner,
                                                               HandshakeOptions options,
                                                               NetClock clock);

/// From the system's source of secrets, for a token that must not be guessed.
[[nodiscard]] std::uint64_t unguessable_number();

/// A stranger's text, cut short and with no control characters, so that it is safe to print.
[[nodiscard]] std::string printable_text(std::string_view text);

}  // namespace tw
