#include "hello.hpp"

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>

#include "password_proof.hpp"

namespace tw {
namespace {

// These two, and the form of a refusal, stay the same in every version.
constexpr std::string_view hello_magic = "TICKWORK";
constexpr std::uint64_t handshake_version = 1;

constexpr std::string_view engine_version = TICKWORK_VERSION;
constexpr std::size_t hello_nonce_bytes = 16;

Diagnostic unlike_host(std::string code, std::string_view what, std::string_view hosts,
                       std::string_view callers, std::string remedy) {
  return {.code = std::move(code),
          .message = concat({"the host has another ", what, ": ", hosts, " there, and ",
                             printable_text(callers), " here"}),
          .remedy = std::move(remedy)};
}

}  // namespace

std::string make_hello(const NetIdentity& identity) {
  std::string hello(hello_magic);
  put_varint(hello, handshake_version);
  put_text(hello, identity.service);
  put_varint(hello, identity.protocol);
  put_text(hello, identity.game);
  put_text(hello, engine_version);
  put_fixed(hello, identity.build, 8);
  put_fixed(hello, identity.content, 8);
  return hello + secret_random_bytes(hello_nonce_bytes);
}

std::optional<Diagnostic> judge_hello(std::string_view hello, const NetIdentity& own) {
  const std::string same_version = "Both sides need the same version of the game.";
  ByteCursor in(hello);
  const bool ours = in.take(hello_magic.size()) == hello_magic;
  const std::uint64_t version = in.varint();
  if (ours && version != handshake_version) {
    return unlike_host("net.protocol", "protocol", concat({"handshake ", handshake_version}),
                       concat({"handshake ", version}), same_version);
  }
  const std::string_view service = in.text();
  const std::uint64_t protocol = in.varint();
  const std::string_view game = in.text();
  const std::string_view engine = in.text();
  const std::uint64_t build = in.fixed(8);
  const std::uint64_t content = in.fixed(8);
  if (!ours || in.rest().size() != hello_nonce_bytes) {
    return Diagnostic{.code = "net.protocol", .message = "this is not Tickwork's protocol"};
  }
  if (service != own.service || protocol != own.protocol) {
    return unlike_host("net.protocol", "protocol", concat({own.service, " ", own.protocol}),
                       concat({service, " ", protocol}), same_version);
  }
  if (game != own.game) {
    return unlike_host("net.game", "game", concat({"'", own.game, "'"}), concat({"'", game, "'"}),
                       "Check the address and the port.");
  }
  if (engine != engine_version) {
    return unlike_host("net.build", "build", concat({"Tickwork ", engine_version}),
                       concat({"Tickwork ", engine}), same_version);
  }
  if (build != own.build) {
    return unlike_host("net.build", "build of the game", "source " + to_hex(own.build),
                       to_hex(build), "Build both from the same gameplay source, in src/.");
  }
  if (content != own.content) {
    return unlike_host("net.content", "edition of the content", to_hex(own.content),
                       to_hex(content), "Both sides need the same scenes, data and settings.");
  }
  return std::nullopt;
}

}  // namespace tw
