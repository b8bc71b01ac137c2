#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <variant>

#include <tickwork/channel/wire.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/player_link/player_link.hpp>

namespace tw {
namespace {

using LinkClock = std::chrono::steady_clock;

constexpr int stop_grace_ms = 3000;
constexpr std::size_t kept_output_bytes = 4000;
/// A game that prints without end must not fill the memory of the tool that started it.
constexpr std::size_t max_waiting_lines = 2000;
constexpr std::size_t max_line_bytes = 4000;

using Arrival = std::variant<Json, std::string, PlayerEnd>;

Diagnostic player_gone() { return {.code = "player.gone", .message = "the player has ended"}; }

std::string text_in(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found != nullptr && found->is_string() ? found->as_string() : "";
}

std::int64_t number_in(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found != nullptr && found->fits_int64() ? found->as_int64() : 0;
}

}  // namespace

class PlayerLink::Pump {
public:
  Pump(PlayerLinkOptions options, Child child)
      : options_(std::move(options)),
        child_(std::move(child)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void request(std::string_view name, const Json& arguments, Reply reply) {
    pending_.push_back({++last_id_, std::move(reply)});
    JsonWriter line;
    line.begin_object().member("id", last_id_).member("do", name).member("with", arguments);
    line.end_object();
    const std::scoped_lock lock(mutex_);
    outgoing_.append(line.text()) += '\n';
  }

  bool poll(int timeout_ms) {
    if (ended_) return fail_pending();
    std::unique_lock lock(mutex_);
    if (timeout_ms > 0) {
      arrived_.wait_for(lock, std::chrono::milliseconds(timeout_ms),
                        [this] { return !arrivals_.empty(); });
    }
    const std::size_t count = arrivals_.size();
    // One at a time, so that the order holds when a callback asks something in turn.
    for (std::size_t left = count; left > 0 && !arrivals_.empty(); --left) {
      Arrival arrival = std::move(arrivals_.front());
      arrivals_.pop_front();
      lock.unlock();
      std::visit([this](auto& each) { deliver(each); }, arrival);
      lock.lock();
    }
    return count > 0;
  }

  void stop() { thread_.request_stop(); }
  [[nodiscard]] bool has_ended() const { return ended_; }
  [[nodiscard]] bool is_busy() const { return !pending_.empty(); }

private:
  struct Pending {
    std::int64_t id = 0;
    Reply reply;
  };

  void run(const std::stop_token& stop) {
    // A child cannot be woken while it is waited for, so the wait is short during a conversation.
    LinkClock::time_point quiet_from = LinkClock::now();
    while (!stop.stop_requested()) {
      if (const std::string lines = take_outgoing(); !lines.empty()) {
        child_.send(lines);
        quiet_from = LinkClock::now() + std::chrono::milliseconds(500);
      }
      if (const auto line = child_.read_line(LinkClock::now() < quiet_from ? 2 : 20)) {
        receive(*line);
      } else if (child_.has_ended()) {
        break;
      }
    }
    const ChildExit exit = child_.stop();
    for (std::string_view rest = exit.output; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      receive(line);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    announce(PlayerEnd{.crashed = exit.signal != 0 && !exit.was_cancelled,
                       .failed = !exit.succeeded() && !exit.was_cancelled,
                       .description = exit.was_cancelled ? "was stopped" : describe(exit),
                       .last_output = last_output_});
  }

  std::string take_outgoing() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(outgoing_, {});
  }

  void receive(std::string_view line) {
    if (const std::size_t mark = line.find(inspection_mark); mark != std::string_view::npos) {
      Result<Json> message = parse_json(line.substr(mark + inspection_mark.size()), "the player");
      if (mark > 0) receive_output(line.substr(0, mark));
      announce(std::move(message).value_or(Json::object({{"unreadable", true}})));
    } else {
      receive_output(line);
    }
  }

  void receive_output(std::string_view line) {
    line = line.substr(0, max_line_bytes);
    last_output_.append(line) += '\n';
    last_output_.erase(0, last_output_.size() - std::min(last_output_.size(), kept_output_bytes));
    if (waiting_lines_ >= max_waiting_lines) return;
    ++waiting_lines_;
    announce(std::string(line));
  }

  void announce(Arrival arrival) {
    {
      const std::scoped_lock lock(mutex_);
      arrivals_.push_back(std::move(arrival));
    }
    arrived_.notify_one();
    if (options_.wake) options_.wake();
  }

  void deliver(const std::string& line) {
    --waiting_lines_;
    if (options_.on_output) options_.on_output(line);
  }

  void deliver(const PlayerEnd& end) {
    ended_ = true;
    fail_pending();
    if (options_.on_end) options_.on_end(end);
  }

  void deliver(Json& message) {
    if (message.contains("notice")) {
      if (options_.on_notice) options_.on_notice(text_in(message, "notice"), message);
      return;
    }
    if (pending_.empty()) return;
    // Only an answer can be too large to read, and answers come in order.
    const bool unreadable = message.contains("unreadable");
    const std::int64_t id = unreadable ? pending_.front().id : number_in(message, "id");
    if (id != pending_.front().id) return;
    const Reply reply = take_reply();
    if (!reply) return;
    if (Json* result = message.find("result")) return reply(std::move(*result));
    const Json* error = message.find("error");
    reply(failure(error != nullptr ? read_player_diagnostic(*error)
                                   : Diagnostic{.code = "player.bad_answer",
                                                .message = "the player's answer cannot be read"}));
  }

  Reply take_reply() {
    Reply reply = std::move(pending_.front().reply);
    pending_.pop_front();
    return reply;
  }

  bool fail_pending() {
    const std::int64_t last = last_id_;  // A reply may make another request.
    const bool had_any = !pending_.empty();
    while (!pending_.empty() && pending_.front().id <= last) {
      if (const Reply reply = take_reply()) reply(failure(player_gone()));
    }
    return had_any;
  }

  const PlayerLinkOptions options_;
  std::deque<Pending> pending_;
  std::int64_t last_id_ = 0;
  bool ended_ = false;

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::string outgoing_;
  std::deque<Arrival> arrivals_;
  std::atomic<std::size_t> waiting_lines_ = 0;

  // Only the thread touches these two.
  Child child_;
  std::string last_output_;
  std::jthread thread_;
};

Result<std::unique_ptr<PlayerLink>> PlayerLink::start(PlayerLinkOptions options) {
  std::vector<std::string> command{options.executable, "--inspect"};
  command.insert(command.end(), options.flags.begin(), options.flags.end());
  Result<Child> child = Child::start({.command = std::move(command),
                                      .inherits_environment = true,
                                      .catch_errors = true,
                                      .grace_ms = stop_grace_ms});
  if (!child) return failure(child.error());
  return std::unique_ptr<PlayerLink>(
      new PlayerLink(std::make_unique<Pump>(std::move(options), std::move(*child))));
}

PlayerLink::PlayerLink(std::unique_ptr<Pump> pump) : pump_(std::move(pump)) {}
PlayerLink::~PlayerLink() = default;

void PlayerLink::request(std::string_view name, const Json& arguments, Reply reply) {
  pump_->request(name, arguments, std::move(reply));
}

Result<Json> PlayerLink::ask(std::string_view name, const Json& arguments, int timeout_ms) {
  const auto answer = std::make_shared<std::optional<Result<Json>>>();
  request(name, arguments, [answer](Result<Json> got) { *answer = std::move(got); });
  const LinkClock::time_point deadline = LinkClock::now() + std::chrono::milliseconds(timeout_ms);
  while (!answer->has_value() && LinkClock::now() < deadline) poll(std::min(timeout_ms, 50));
  if (answer->has_value()) return std::move(**answer);
  return failure({.code = "player.no_answer",
                  .message = concat({"the player did not answer '", name, "' in time"})});
}

bool PlayerLink::poll(int timeout_ms) { return pump_->poll(timeout_ms); }
void PlayerLink::stop() { pump_->stop(); }
bool PlayerLink::has_ended() const { return pump_->has_ended(); }
bool PlayerLink::is_busy() const { return pump_->is_busy(); }

Diagnostic read_player_diagnostic(const Json& json) {
  Diagnostic diagnostic{.code = text_in(json, "code"),
                        .message = text_in(json, "message"),
                        .remedy = text_in(json, "remedy"),
                        .place = {.file = text_in(json, "file"),
                                  .line = static_cast<int>(number_in(json, "line")),
                                  .column = static_cast<int>(number_in(json, "column"))},
                        .asset = text_in(json, "asset")};
  for (const Severity severity : {Severity::note, Severity::warning}) {
    if (text_in(json, "severity") == to_string(severity)) diagnostic.severity = severity;
  }
  return diagnostic;
}

}  // namespace tw
