#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>

namespace tw {

struct ChannelRequest {
  std::int64_t id = 0;
  std::string name;
  Json arguments;  ///< Always an object.
};

/// The player's end of the inspection channel: lines of JSON on its standard input and output. It
/// opens no socket and no file, so only whoever started the player can reach it.
class Channel {
public:
  /// Make it before anything is printed.
  Channel();

  /// Reads what has come, after waiting up to `timeout_ms` if no request is queued.
  void receive(int timeout_ms = 0);
  /// Whether the other end has gone, and nothing of it is left to answer.
  [[nodiscard]] bool is_closed() const { return at_end_ && requests.empty(); }

  void reply(std::int64_t id, const Result<Json>& result) const;
  /// `members` is an object.
  void notify(std::string_view name, Json members) const;
  void notify(const Diagnostic& diagnostic) const;

  /// Answers each request in turn, until the other end goes or `keep_going` says no.
  void serve(const std::function<Result<Json>(const ChannelRequest&)>& answer,
             const std::function<bool()>& keep_going);

  std::deque<ChannelRequest> requests;  ///< Oldest first. Whoever answers one removes it.

private:
  void accept(std::string_view line);

  std::string unread_;
  bool at_end_ = false;
};

}  // namespace tw
