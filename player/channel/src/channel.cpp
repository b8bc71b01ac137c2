#include <cstdio>

#include <tickwork/channel/channel.hpp>
#include <tickwork/channel/wire.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>

#include "standard_streams.hpp"

namespace tw {
namespace {

constexpr std::size_t max_request_bytes = JsonLimits().max_size_bytes;
constexpr int serve_glance_ms = 100;

void send_message(std::string_view json) {
  write_standard_output(concat({inspection_mark, json, '\n'}));
}

Diagnostic not_a_request(std::string cause) {
  return {.code = "inspect.bad_request",
          .message = std::move(cause),
          .remedy = R"(Send one line such as {"id": 1, "do": "seek", "with": {"tick": 60}}.)"};
}

}  // namespace

// What a game printed just before it crashed must not be lost in a buffer.
Channel::Channel() { std::setvbuf(stdout, nullptr, _IONBF, 0); }

void Channel::receive(int timeout_ms) {
  for (int wait_ms = requests.empty() ? timeout_ms : 0; !at_end_; wait_ms = 0) {
    const std::size_t known = unread_.size();
    at_end_ = !read_standard_input(unread_, wait_ms);
    if (at_end_) unread_ += '\n';
    if (unread_.size() == known) return;
    std::size_t start = 0;
    for (std::size_t end = unread_.find('\n', known); end != std::string::npos;
         end = unread_.find('\n', start)) {
      accept(std::string_view(unread_).substr(start, end - start));
      start = end + 1;
    }
    unread_.erase(0, start);
    if (unread_.size() > max_request_bytes) {
      notify(not_a_request(concat({"a request is longer than ", max_request_bytes, " bytes"})));
      at_end_ = true;
    }
    if (start > 0) return;
  }
}

void Channel::accept(std::string_view line) {
  if (line.find_first_not_of(" \t\r") == std::string_view::npos) return;
  Result<Json> message = parse_json(line, "the request");
  if (!message) return reply(0, failure(not_a_request(message.error().message)));
  const Json* id = message->find("id");
  const Json* name = message->find("do");
  Json* arguments = message->find("with");
  const std::int64_t number = id != nullptr && id->fits_int64() ? id->as_int64() : 0;
  const bool is_whole =
      name != nullptr && name->is_string() && (arguments == nullptr || arguments->is_object());
  // One that is not whole is queued with no name, so that its refusal keeps its turn.
  requests.push_back(
      {.id = number,
       .name = is_whole ? name->as_string() : "",
       .arguments = is_whole && arguments != nullptr ? std::move(*arguments) : Json::object()});
}

void Channel::reply(std::int64_t id, const Result<Json>& result) const {
  JsonWriter out;
  out.begin_object().member("id", id);
  result ? out.member("result", *result) : out.member("error", result.error());
  send_message(out.end_object().text());
}

void Channel::notify(std::string_view name, Json members) const {
  members.set("notice", name);
  send_message(to_string(members));
}

void Channel::notify(const Diagnostic& diagnostic) const {
  JsonWriter out;
  out.begin_object().member("notice", "diagnostic").member("diagnostic", diagnostic);
  send_message(out.end_object().text());
}

void Channel::serve(const std::function<Result<Json>(const ChannelRequest&)>& answer,
                    const std::function<bool()>& keep_going) {
  while (!is_closed() && keep_going()) {
    receive(serve_glance_ms);
    if (requests.empty()) continue;
    reply(requests.front().id, answer(requests.front()));
    requests.pop_front();
  }
}

}  // namespace tw
