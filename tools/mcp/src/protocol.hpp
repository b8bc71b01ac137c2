#pragma once

#include <string>
#include <string_view>

#include <tickwork/json/json.hpp>

// JSON-RPC, and what differs between the two eras of the specification.

namespace tw::mcp {

inline constexpr int parse_error = -32700;
inline constexpr int invalid_request = -32600;
inline constexpr int method_not_found = -32601;
inline constexpr int invalid_params = -32602;
inline constexpr int internal_error = -32603;

struct Request {
  Json id;
  std::string method;
  Json params = Json::object();
  bool is_stateless = false;
  std::string client;

  /// Null if it is absent.
  [[nodiscard]] Json meta(std::string_view key) const;
};

[[nodiscard]] Json error_message(const Json& id, int code, std::string_view text, Json data = {});
/// `is_list` is for the results that a client may cache.
[[nodiscard]] Json result_message(const Request& request, Json result, bool is_list = false);
[[nodiscard]] Json missing_resource_message(const Request& request, std::string_view uri);

/// What an `initialize` leaves behind. A stateless request depends on none of it.
class Handshake {
public:
  [[nodiscard]] Json initialize(const Request& request);
  /// Works out the request's era and client. Gives the error to send, or else null.
  [[nodiscard]] Json admit(Request& request) const;

private:
  std::string client_;
};

[[nodiscard]] Json discovery();

}  // namespace tw::mcp
