#include <algorithm>

#include <tickwork/core/log.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/model/command_input.hpp>
#include <tickwork/model/export.hpp>
#include <tickwork/model_server/model_server.hpp>

#include "ledger.hpp"

namespace tw {
namespace serving {
namespace {

/// So that a flood still lets what was done be written and answered.
constexpr int max_events_per_update = 64;
constexpr std::uint64_t max_unheard_bytes = std::uint64_t{8} << 20U;
constexpr std::int64_t hello_timeout_us = 10 * second_us;

Diagnostic misbehaviour(std::string_view what) {
  return {.code = "net.misbehaved", .message = concat({"the server was sent ", what})};
}

struct Guest {
  FrameStream frames{max_command_bytes + 16};
  std::int64_t arrived_us = 0;
  int player = no_player;
  std::uint64_t heard_bytes = 0;
  std::uint64_t welcome_bytes = 0;
  std::optional<Diagnostic> dismissal;
};

class Server final : public ModelServer {
public:
  Server(FileSystem& files, const modelling::RootType& root, std::unique_ptr<Transport> listening,
         const NetClock& clock, const ModelServerOptions& options)
      : ledger(files, options.folder, root),
        transport_(checked_for(root, std::move(listening), options.password, clock)),
        clock_(clock),
        max_accounts_(options.max_accounts) {}

  Result<> update() override {
    if (!health_) return health_;
    for (int count = 0; count < max_events_per_update; ++count) {
      const std::optional<LinkEvent> event = transport_->poll();
      if (!event) break;
      handle(*event);
    }
    health_ = ledger.commit();
    if (health_) answer();
    return health_;
  }

  Result<> close() override {
    for (const auto& [link, guest] : std::exchange(guests_, {})) transport_->disconnect(link);
    transport_->flush();
    return health_.and_then([&] { return ledger.compact(); });
  }

  [[nodiscard]] const modelling::ModelBase& model() const override { return ledger.model(); }
  [[nodiscard]] std::size_t client_count() const override { return guests_.size(); }

  Ledger ledger;

private:
  void handle(const LinkEvent& event) {
    if (event.kind == LinkEvent::Kind::connected) guests_[event.link].arrived_us = clock_();
    if (event.kind == LinkEvent::Kind::disconnected) guests_.erase(event.link);
    const auto found = guests_.find(event.link);
    if (event.kind != LinkEvent::Kind::message || found == guests_.end()) return;
    Guest& guest = found->second;
    if (event.delivery != LinkDelivery::reliable) guest.dismissal = misbehaviour("a stray message");
    if (!guest.dismissal) guest.frames.receive(event.bytes);
    while (!guest.dismissal) {
      const std::optional<std::string> frame = guest.frames.take();
      if (guest.frames.overran()) guest.dismissal = misbehaviour("too long a command");
      if (!frame) break;
      if (const Result<> read = read_frame(guest, ByteCursor(*frame)); !read) {
        guest.dismissal = read.error();
      }
    }
  }

  Result<> read_frame(Guest& guest, ByteCursor in) {
    const auto kind = static_cast<FrameKind>(in.fixed(1));
    const bool known = guest.player != no_player;
    if (kind == FrameKind::hello && !known) return greet(guest, in);
    if (kind == FrameKind::submit && known) return run(guest, in);
    guest.heard_bytes = in.varint(guest.frames.queued_total());
    if (kind == FrameKind::heard && in.ok()) return {};
    return failure(misbehaviour("a message that it cannot read"));
  }

  Result<int> account_for(std::string_view name, std::string_view secret) {
    const std::uint64_t secret_hash = hash_text(secret, hash_text(name));
    if (const std::optional<int> player = ledger.find_account(name)) {
      if (ledger.accounts()[*player].secret_hash == secret_hash) return *player;
      return failure({.code = "server.wrong_secret",
                      .message = concat({"the account '", name, "' has another secret"}),
                      .remedy = "Use the secret that it was made with, or another name."});
    }
    if (ledger.accounts().size() < max_accounts_) return ledger.add_account(name, secret_hash);
    return failure({.code = "server.full", .message = "the server takes no more accounts"});
  }

  Result<> greet(Guest& guest, ByteCursor in) {
    const std::string_view name = in.text();
    const std::string_view secret = in.text();
    if (!in.ok() || name.empty() || name.size() > max_account_bytes ||
        printable_text(name) != name) {
      return failure({.code = "server.bad_account",
                      .message = concat({"an account's name must be printable text, of 1 to ",
                                         max_account_bytes, " bytes"})});
    }
    const Result<int> player = account_for(name, secret);
    if (!player) return failure(player.error());
    for (auto& [link, other] : guests_) {
      if (other.player != *player) continue;
      other.dismissal = {.code = "server.replaced",
                         .message = "this account has connected from somewhere else"};
    }
    guest.player = *player;
    const Account& account = ledger.accounts()[*player];
    std::string frame = begin_frame(FrameKind::welcome);
    put_varint(frame, *player);
    put_varint(frame, account.last_number);
    put_refusals(frame, account.refusals);
    const std::vector<std::byte> state = export_binary(model(), Export::verified);
    frame.append(reinterpret_cast<const char*>(state.data()), state.size());
    guest.welcome_bytes = frame.size();
    guest.frames.queue(frame);
    return {};
  }

  Result<> run(Guest& guest, ByteCursor in) {
    const std::uint64_t number = in.varint();
    if (number != ledger.accounts()[guest.player].last_number + 1) {
      return failure(misbehaviour("a command out of its turn"));
    }
    const Result<modelling::EncodedRun> run = modelling::run_encoded(
        ledger.model(), in.rest(), {.player = guest.player, .keeps_changes = true});
    if (!run) return failure(misbehaviour("a bad command: " + printable_text(run.error().message)));
    ledger.add_command(guest.player, *run);
    if (!run->outcome) {
      std::string frame = begin_frame(FrameKind::refused);
      put_varint(frame, number);
      guest.frames.queue(frame += run->outcome.reason.text());
      return {};
    }
    std::string frame = begin_frame(FrameKind::changed);
    put_varint(frame, guest.player);
    put_varint(frame, number);
    put_fixed(frame, run->outcome.change_hash, 8);
    frame += run->verified_changes;
    for (auto& [link, each] : guests_) {
      const bool cares = &each == &guest || run->outcome.change_hash != 0;
      if (each.player != no_player && !each.dismissal && cares) tell(each, frame);
    }
    return {};
  }

  static void tell(Guest& guest, std::string_view frame) {
    if (guest.frames.queued_total() - guest.heard_bytes > guest.welcome_bytes + max_unheard_bytes) {
      guest.dismissal = {.code = "net.timeout", .message = "the client fell too far behind"};
    } else {
      guest.frames.queue(frame);
    }
  }

  void answer() {
    for (auto next = guests_.begin(); next != guests_.end();) {
      auto& [link, guest] = *next;
      guest.frames.flush(*transport_, link);
      if (guest.player == no_player && clock_() - guest.arrived_us > hello_timeout_us) {
        guest.dismissal = {.code = "net.timeout", .message = "the client named no account"};
      }
      if (guest.dismissal) {
        log(Severity::note,
            {to_string(transport_->address_of(link)), " was dropped: ", guest.dismissal->message});
        transport_->refuse(link, *guest.dismissal);
      }
      next = guest.dismissal ? guests_.erase(next) : std::next(next);
    }
    transport_->flush();
  }

  std::unique_ptr<CheckedTransport> transport_;
  NetClock clock_;
  std::size_t max_accounts_;
  std::map<LinkId, Guest> guests_;
  Result<> health_;
};

}  // namespace
}  // namespace serving

Result<std::unique_ptr<ModelServer>> ModelServer::open(FileSystem& files,
                                                       std::unique_ptr<Transport> listening,
                                                       const NetClock& clock,
                                                       const ModelServerOptions& options) {
  const Result<const modelling::RootType*> root = modelling::find_root(options.model);
  if (!root) return failure(root.error());
  auto server =
      std::make_unique<serving::Server>(files, **root, std::move(listening), clock, options);
  if (const Result<> opened = server->ledger.open(); !opened) return failure(opened.error());
  return server;
}

}  // namespace tw
