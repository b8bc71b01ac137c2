#include <tickwork/transport/enet_transport.hpp>

#include "prediction.hpp"

namespace tw {
namespace serving {
namespace {

constexpr std::int64_t retry_us = second_us;
constexpr std::uint64_t report_every_bytes = std::uint64_t{64} << 10U;

bool may_pass(const Diagnostic& problem) {
  return problem.code == "net.no_answer" || problem.code == "net.timeout" ||
         problem.code == "net.closed";
}

}  // namespace
}  // namespace serving

class ModelClientBase::Connection {
public:
  Connection(const modelling::RootType& root, ModelClientOptions options)
      : prediction(root), clock_(options.clock ? options.clock : steady_clock_us) {
    put_text(hello_, options.account);
    put_text(hello_, options.secret);
    const Result<NetAddress> address = parse_net_address(options.server);
    Result<std::unique_ptr<Transport>> transport = std::move(options.transport);
    if (address && *transport == nullptr) transport = open_enet_transport({.max_links = 4});
    if (!address || !transport) {
      give_up(address ? transport.error() : address.error());
      return;
    }
    address_ = *address;
    transport_ = serving::checked_for(root, std::move(*transport), options.password, clock_);
  }
  ~Connection() {
    if (link_ == 0) return;
    transport_->disconnect(link_);
    transport_->flush();
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void update() {
    TW_ASSERT(!notifying_, "a subscriber cannot update its client");
    if (failed) return;
    if (link_ == 0 && clock_() >= retry_at_us_) dial();
    holding_commands([&] {
      while (!failed) {
        const std::optional<LinkEvent> event = transport_->poll();
        if (!event) break;
        if (event->link == link_) handle(*event);
      }
      if (const Result<> settled = prediction.settle(); !settled) give_up(settled.error());
    });
    send();
  }

  Outcome execute(std::string command) {
    if (failed || prediction.player() == no_player) return refuse("not_joined");
    if (notifying_) {
      held_.push_back(std::move(command));
      return {.status = Outcome::Status::queued};
    }
    Outcome outcome;
    holding_commands([&] { outcome = prediction.predict(command); });
    send();
    return outcome;
  }

  serving::Prediction prediction;
  std::optional<Diagnostic> problem;
  bool connected = false;
  bool failed = false;

private:
  /// Does work that notifies, and then runs the commands that the subscribers gave.
  template <class Work>
  void holding_commands(Work work) {
    const std::unique_ptr<bool, void (*)(bool*)> done(&notifying_,
                                                      [](bool* flag) { *flag = false; });
    notifying_ = true;
    work();
    for (; !held_.empty(); held_.pop_front()) prediction.predict(held_.front());
  }

  void dial() {
    const Result<LinkId> link = transport_->connect(address_);
    retry_at_us_ = clock_() + serving::retry_us;
    link_ = link.value_or(0);
    if (!link) problem = link.error();
  }

  void give_up(const Diagnostic& reason) {
    if (link_ != 0) transport_->disconnect(std::exchange(link_, 0));
    problem = reason;
    connected = false;
    failed = true;
  }

  void handle(const LinkEvent& event) {
    if (event.kind == LinkEvent::Kind::connected) {
      frames_ = serving::FrameStream(serving::max_state_bytes);
      reported_bytes_ = 0;
      frames_.queue(hello_);
    } else if (event.kind == LinkEvent::Kind::disconnected) {
      link_ = 0;
      connected = false;
      problem = event.reason;
      failed = !serving::may_pass(event.reason);
    } else {
      frames_.receive(event.bytes);
      while (const std::optional<std::string> frame = frames_.take()) {
        if (const Result<> read = read_frame(ByteCursor(*frame)); !read) {
          give_up(read.error());
          return;
        }
      }
      if (frames_.overran()) give_up(serving::unreadable_answer());
    }
  }

  Result<> read_frame(ByteCursor in) {
    const auto kind = static_cast<serving::FrameKind>(in.fixed(1));
    if (connected && kind == serving::FrameKind::changed) return prediction.on_changed(in);
    if (connected && kind == serving::FrameKind::refused) return prediction.on_refused(in);
    if (connected || kind != serving::FrameKind::welcome) {
      return failure(serving::unreadable_answer());
    }
    connected = true;
    problem.reset();
    last_sent_ = 0;
    return prediction.on_welcome(in);
  }

  void send() {
    if (link_ == 0) return;
    for (const auto& pending : prediction.pending()) {
      if (!connected || pending.number <= last_sent_) continue;
      std::string frame = serving::begin_frame(serving::FrameKind::submit);
      put_varint(frame, last_sent_ = pending.number);
      frames_.queue(frame += pending.command);
    }
    if (connected && frames_.received_total() - reported_bytes_ >= serving::report_every_bytes) {
      std::string frame = serving::begin_frame(serving::FrameKind::heard);
      put_varint(frame, reported_bytes_ = frames_.received_total());
      frames_.queue(frame);
    }
    frames_.flush(*transport_, link_);
    transport_->flush();
  }

  NetClock clock_;
  NetAddress address_;
  std::string hello_ = serving::begin_frame(serving::FrameKind::hello);
  std::unique_ptr<CheckedTransport> transport_;
  LinkId link_ = 0;
  std::int64_t retry_at_us_ = INT64_MIN;
  serving::FrameStream frames_{serving::max_state_bytes};
  std::uint64_t reported_bytes_ = 0;
  std::uint64_t last_sent_ = 0;
  bool notifying_ = false;
  std::deque<std::string> held_;
};

ModelClientBase::ModelClientBase(const modelling::RootType& root, ModelClientOptions options)
    : connection_(std::make_unique<Connection>(root, std::move(options))) {}
ModelClientBase::~ModelClientBase() = default;

std::vector<Verdict> ModelClientBase::update() {
  connection_->update();
  return std::exchange(connection_->prediction.verdicts, {});
}

Outcome ModelClientBase::execute_encoded(std::span<const std::byte> command) {
  return connection_->execute({reinterpret_cast<const char*>(command.data()), command.size()});
}

bool ModelClientBase::joined() const { return player() != no_player; }
bool ModelClientBase::connected() const { return connection_->connected; }
const std::optional<Diagnostic>& ModelClientBase::problem() const { return connection_->problem; }
bool ModelClientBase::failed() const { return connection_->failed; }
int ModelClientBase::player() const { return connection_->prediction.player(); }
std::uint64_t ModelClientBase::last_number() const { return connection_->prediction.last_number(); }
std::size_t ModelClientBase::pending_count() const {
  return connection_->prediction.pending().size();
}
modelling::ModelBase& ModelClientBase::shown() const { return connection_->prediction.shown(); }

}  // namespace tw
