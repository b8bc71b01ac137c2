#include "request_memory.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::authoring {
namespace {

/// A start keeps only the end of the file.
constexpr std::size_t kept_bytes = std::size_t{1} << 20U;

/// A client may write the same object's keys in another order.
std::uint64_t hash_any_order(const Json& json) {
  if (!json.is_array() && !json.is_object()) return hash_json(json);
  std::uint64_t hash = json.is_array() ? 1 : 2;
  for (const Json& item : json.items()) hash = hash_combine(hash, hash_any_order(item));
  for (const JsonMember& member : json.members())
    hash += hash_text(member.key, hash_any_order(member.value));
  return hash;
}

std::uint64_t hash_of(const AuthoringCall& call) {
  Json arguments = call.arguments;
  arguments.erase("wait_seconds");
  return hash_text(call.name, hash_any_order(arguments));
}

}  // namespace

RequestMemory::RequestMemory(std::string file) : file_(std::move(file)) {
  std::string text = real_file_system().read(file_, SIZE_MAX).value_or("");
  if (text.size() > kept_bytes) {
    text.erase(0, text.size() - kept_bytes);
    static_cast<void>(real_file_system().write_atomically(file_, text).has_value());
  }
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    const Json entry = parse_json(line, "").value_or(Json());
    if (entry.contains("hash") && entry.at("hash").fits_uint64() && entry.contains("result")) {
      requests_[text_or(entry, "id")] = {entry.at("result"), false, entry.at("hash").as_uint64()};
    } else {
      requests_.erase(text_or(entry, "id"));
    }
  }
}

Result<const RequestMemory::Earlier*> RequestMemory::recall(const AuthoringCall& call) const {
  const auto found = requests_.find(text_or(call.arguments, "request_id"));
  if (found == requests_.end()) return nullptr;
  if (found->second.arguments_hash == hash_of(call)) return &found->second;
  return failure(
      {.code = "authoring.request_reused",
       .message = concat({"the request_id '", found->first, "' was used with other arguments"}),
       .remedy = "Give each new request an ID of its own."});
}

void RequestMemory::append(const Json& entry) {
  // The break comes first, to end a line that a crash cut short. If the disk fails, the request is
  // still known for as long as this program runs.
  if (auto writer = real_file_system().open(file_, WriteMode::append)) {
    static_cast<void>((*writer)->write(bytes_of('\n' + to_string(entry))).has_value());
  }
}

void RequestMemory::remember(const AuthoringCall& call, const Json& result) {
  const std::string id = text_or(call.arguments, "request_id");
  if (id.empty()) return;
  requests_[id] = {result, true, hash_of(call)};
  append(Json::object({{"id", id}, {"hash", hash_of(call)}, {"result", result}}));
}

void RequestMemory::forget(const AuthoringCall& call) {
  const std::string id = text_or(call.arguments, "request_id");
  if (requests_.erase(id) > 0) append(Json::object({{"id", id}}));
}

}  // namespace tw::authoring
