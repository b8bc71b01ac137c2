#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/transport/handshake.hpp>

#include "hello.hpp"
#include "password_proof.hpp"

// The caller sends hello, the listener challenge, the caller proof, and the listener admit. With no
// password the listener admits at once.

namespace tw {
namespace {

/// The first byte of each reliable message.
enum class Frame : std::uint8_t { hello = 1, refusal, challenge, proof, admit, data };

constexpr std::size_t max_strangers = 32;
constexpr std::size_t max_handshake_bytes = 2048;
constexpr std::size_t challenge_nonce_bytes = 16;
constexpr std::int64_t keep_alive_us = 250 * millisecond_us;
/// After a wrong password, no other is looked at for this long.
constexpr std::int64_t guess_pause_us = 250 * millisecond_us;
/// If this side has not polled for longer, the silence is its own fault.
constexpr std::int64_t own_stall_us = second_us;

Diagnostic wrong_password(std::string message) {
  return {.code = "net.password",
          .message = std::move(message),
          .remedy = "Both sides need the same password, or none."};
}

Diagnostic broke_protocol(std::string_view how) {
  return {.code = "net.misbehaved", .message = concat({"the link was dropped for ", how})};
}

class Handshaker final : public CheckedTransport {
public:
  Handshaker(std::unique_ptr<Transport> inner, HandshakeOptions options, NetClock clock)
      : inner_(std::move(inner)),
        options_(std::move(options)),
        clock_(std::move(clock)),
        tended_us_(clock_()) {}

  Result<LinkId> connect(const NetAddress& address) override {
    Result<LinkId> link = inner_->connect(address);
    if (link) links_[*link] = {.dialled = address, .heard_us = clock_()};
    return link;
  }

  void send(LinkId link, LinkDelivery delivery, std::string_view bytes) override {
    TW_ASSERT(bytes.size() <= max_link_message_bytes, "a message of ", bytes.size(),
              " is too long");
    const auto found = links_.find(link);
    if (found == links_.end() || found->second.step != Step::open) return;
    found->second.sent_us = clock_();
    if (delivery == LinkDelivery::reliable) {
      send_frame(link, Frame::data, bytes);
    } else {
      inner_->send(link, delivery, bytes);
    }
  }

  void disconnect(LinkId link) override {
    std::erase_if(events_, [link](const LinkEvent& event) { return event.link == link; });
    if (links_.erase(link) != 0) inner_->disconnect(link);
  }

  void refuse(LinkId link, const Diagnostic& reason) override {
    std::string body;
    for (const std::string* text : {&reason.code, &reason.message, &reason.remedy}) {
      put_text(body, printable_text(*text));
    }
    if (links_.contains(link)) send_frame(link, Frame::refusal, body);
    disconnect(link);
  }

  std::optional<LinkEvent> poll() override {
    while (events_.empty()) {
      std::optional<LinkEvent> event = inner_->poll();
      if (!event) break;
      handle(*event);
    }
    if (events_.empty()) tend();
    if (events_.empty()) return std::nullopt;
    LinkEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

  void flush() override { inner_->flush(); }
  [[nodiscard]] bool closing() const override { return inner_->closing(); }
  [[nodiscard]] NetAddress address_of(LinkId link) const override {
    return inner_->address_of(link);
  }
  [[nodiscard]] NetAddress local_address() const override { return inner_->local_address(); }

private:
  /// What a link waits for.
  enum class Step : std::uint8_t { connection, hello, answer, proof, turn, admission, open };

  struct Link {
    std::optional<NetAddress> dialled;
    Step step = Step::connection;
    std::int64_t heard_us = 0;  ///< Until it is open, when it began.
    std::int64_t sent_us = 0;
    std::string kept;  ///< The message or the tag that the next step needs.
    std::optional<PasswordProof> proof;
  };

  void send_frame(LinkId link, Frame frame, std::string_view body) {
    std::string message(1, static_cast<char>(frame));
    inner_->send(link, LinkDelivery::reliable, message.append(body));
  }

  void end(LinkId id, Diagnostic reason, bool tell) {
    const Link& link = links_.at(id);
    const bool known = link.dialled || link.step == Step::open;
    if (tell) {
      refuse(id, reason);
    } else {
      disconnect(id);
    }
    if (!known) return;
    events_.push_back(
        {.kind = LinkEvent::Kind::disconnected, .link = id, .reason = std::move(reason)});
  }

  void open(LinkId id, Link& link) {
    link.step = Step::open;
    link.heard_us = link.sent_us = clock_();
    link.proof.reset();
    events_.push_back({.kind = LinkEvent::Kind::connected, .link = id});
  }

  void handle(LinkEvent& event) {
    const auto found = links_.find(event.link);
    if (found == links_.end()) {
      if (event.kind == LinkEvent::Kind::connected) meet_stranger(event.link);
      return;
    }
    Link& link = found->second;
    if (event.kind == LinkEvent::Kind::connected) {
      link.kept = make_hello(options_.identity);
      link.step = Step::answer;
      send_frame(event.link, Frame::hello, link.kept);
    } else if (event.kind == LinkEvent::Kind::disconnected) {
      end(event.link, std::move(event.reason), false);
    } else {
      receive(link, event);
    }
  }

  /// The oldest gives way, so that those who connect and say nothing cannot keep others out.
  void meet_stranger(LinkId id) {
    std::vector<LinkId> strangers;
    for (const auto& [other, link] : links_) {
      if (!link.dialled && link.step != Step::open) strangers.push_back(other);
    }
    if (strangers.size() >= max_strangers) disconnect(strangers.front());
    links_[id] = {.step = Step::hello, .heard_us = clock_()};
  }

  void receive(Link& link, LinkEvent& event) {
    const bool is_open = link.step == Step::open;
    const bool reliable = event.delivery == LinkDelivery::reliable;
    if (!is_open && !reliable) return;
    if (event.bytes.size() >
        (is_open ? max_link_message_bytes + (reliable ? 1 : 0) : max_handshake_bytes)) {
      end(event.link, broke_protocol("a message that was too long"), true);
      return;
    }
    if (is_open) link.heard_us = clock_();
    if (!reliable) {
      if (!event.bytes.empty()) events_.push_back(std::move(event));
      return;
    }
    ByteCursor in(event.bytes);
    const auto frame = static_cast<Frame>(in.fixed(1));
    if (frame == Frame::data && is_open) {
      event.bytes.erase(0, 1);
      events_.push_back(std::move(event));
    } else if (frame == Frame::refusal) {
      end(event.link,
          {.code = printable_text(in.text()),
           .message = printable_text(in.text()),
           .remedy = printable_text(in.text())},
          false);
    } else {
      shake(event.link, link, frame, in.rest());
    }
  }

  void shake(LinkId id, Link& link, Frame frame, std::string_view body) {
    if (frame == Frame::hello && link.step == Step::hello) {
      answer_hello(id, link, body);
    } else if (frame == Frame::challenge && link.step == Step::answer) {
      answer_challenge(id, link, body);
    } else if (frame == Frame::proof && link.step == Step::proof) {
      link.kept = body;
      link.step = Step::turn;
    } else if (frame == Frame::admit && link.step == Step::answer) {
      if (options_.password.empty()) return open(id, link);
      end(id, wrong_password("a password was given, but the host has none"), false);
    } else if (frame == Frame::admit && link.step == Step::admission) {
      if (PasswordProof::same_tag(body, link.kept)) return open(id, link);
      end(id, wrong_password("the host does not know the password"), false);
    } else {
      end(id, broke_protocol("a message that made no sense"), true);
    }
  }

  void answer_hello(LinkId id, Link& link, std::string_view hello) {
    if (const std::optional<Diagnostic> refusal = judge_hello(hello, options_.identity)) {
      refuse(id, *refusal);
    } else if (options_.password.empty()) {
      send_frame(id, Frame::admit, "");
      open(id, link);
    } else {
      const std::string nonce = secret_random_bytes(challenge_nonce_bytes);
      link.proof.emplace(options_.password, concat({hello, nonce}));
      link.step = Step::proof;
      send_frame(id, Frame::challenge, nonce + link.proof->share());
    }
  }

  void answer_challenge(LinkId id, Link& link, std::string_view challenge) {
    if (options_.password.empty()) {
      return end(id, wrong_password("the host asks for a password"), false);
    }
    ByteCursor in(challenge);
    const PasswordProof proof(options_.password,
                              concat({link.kept, in.take(challenge_nonce_bytes)}));
    const std::optional<PasswordProof::Tags> tags = proof.finish(in.rest());
    if (!tags) return end(id, broke_protocol("a message that made no sense"), true);
    link.kept = tags->of_listener;
    link.step = Step::admission;
    send_frame(id, Frame::proof, proof.share() + tags->of_caller);
  }

  void judge_proof(LinkId id, Link& link) {
    ByteCursor in(link.kept);
    const auto tags = link.proof->finish(in.take(PasswordProof::share_bytes));
    if (tags && PasswordProof::same_tag(in.rest(), tags->of_caller)) {
      send_frame(id, Frame::admit, tags->of_listener);
      open(id, link);
    } else {
      next_guess_us_ = clock_() + guess_pause_us;
      refuse(id, wrong_password("the password is wrong"));
    }
  }

  [[nodiscard]] Diagnostic silence(const Link& link) const {
    const double seconds = static_cast<double>(options_.timeout_us) / second_us;
    if (link.step == Step::open || !link.dialled) {
      return {.code = "net.timeout",
              .message = concat({"nothing was heard for ", seconds, " seconds"})};
    }
    return {.code = "net.no_answer",
            .message = concat({"timed out: ", to_string(*link.dialled), " did not answer in ",
                               seconds, " seconds"}),
            .remedy =
                "Check the address, that the host is running, and that its firewall lets in "
                "UDP on that port."};
  }

  void tend() {
    const std::int64_t now_us = clock_();
    const std::int64_t stalled_us = std::max<std::int64_t>(now_us - tended_us_ - own_stall_us, 0);
    tended_us_ = now_us;
    for (auto next = links_.begin(); next != links_.end();) {
      auto& [id, link] = *next++;
      link.heard_us = std::min(link.heard_us + stalled_us, now_us);
      if (now_us - link.heard_us > options_.timeout_us) {
        end(id, silence(link), link.step == Step::open);
      } else if (link.step == Step::turn && now_us >= next_guess_us_) {
        judge_proof(id, link);
      } else if (link.step == Step::open && now_us - link.sent_us > keep_alive_us) {
        send(id, LinkDelivery::unreliable, "");
      }
    }
  }

  std::unique_ptr<Transport> inner_;
  HandshakeOptions options_;
  NetClock clock_;
  std::int64_t tended_us_;
  std::int64_t next_guess_us_ = INT64_MIN;
  std::map<LinkId, Link> links_;
  std::deque<LinkEvent> events_;
};

}  // namespace

std::unique_ptr<CheckedTransport> with_handshake(std::unique_ptr<Transport> inner,
                                                 HandshakeOptions options, NetClock clock) {
  return std::make_unique<Handshaker>(std::move(inner), std::move(options), std::move(clock));
}

std::uint64_t unguessable_number() {
  const std::string bytes = secret_random_bytes(8);
  return ByteCursor(bytes).fixed(8);
}

std::string printable_text(std::string_view text) {
  constexpr std::size_t longest_bytes = 500;
  std::string printable(text.substr(0, longest_bytes));
  std::uint8_t before = 0;
  for (char& letter : printable) {
    const auto byte = static_cast<std::uint8_t>(letter);
    // Terminals also obey U+0080 to U+009F, which this turns into an inverted question mark.
    if (before == 0xc2 && byte < 0xa0) letter = '\xbf';
    if (byte < 0x20 || byte == 0x7f) letter = '?';
    before = byte;
  }
  return printable;
}

}  // namespace tw
