#include <charconv>

#include <tickwork/core/text.hpp>
#include <tickwork/transport/transport.hpp>

namespace tw {

bool NetAddress::is_loopback() const {
  return host == "localhost" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

Result<NetAddress> parse_net_address(std::string_view text) {
  const auto should_be = [](std::string wanted) {
    return failure({.code = "net.address", .message = std::move(wanted)});
  };
  NetAddress address;
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    address.host = text.substr(0, colon);
    text.remove_prefix(colon + 1);
  }
  if (address.host.find_first_of(":/ ") != std::string::npos) {
    return should_be("a host's name or an IPv4 address before the port");
  }
  const char* const first = text.data();
  const auto [end, error] = std::from_chars(first, first + text.size(), address.port);
  if (error != std::errc() || end != first + text.size()) {
    return should_be("a port up to 65535 at its end, as in 192.168.1.20:7777");
  }
  return address;
}

std::string to_string(const NetAddress& address) {
  return concat({address.host.empty() ? "0.0.0.0" : address.host, ":", address.port});
}

}  // namespace tw
