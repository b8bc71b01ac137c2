#include "net_flags.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "flags.hpp"

namespace tw {

Result<> store_host(PlayerOptions& options, std::string_view value) {
  return parse_net_address(value).map([&](const NetAddress& address) { options.host = address; });
}

Result<> store_join(PlayerOptions& options, std::string_view value) {
  const Result<NetAddress> address = parse_net_address(value);
  if (!address) return failure(address.error());
  if (address->host.empty() || address->port == 0) {
    return failure({.message = "a host and its port, as in 192.168.1.20:7777"});
  }
  options.join = *address;
  return {};
}

Result<> store_password(PlayerOptions& options, std::string_view value) {
  // An unset variable in a script must not open the match to everyone.
  if (value.empty()) return failure({.message = "some text"});
  options.password = value;
  return {};
}

Result<> store_net_mode(PlayerOptions& options, std::string_view value) {
  if (value != "rollback" && value != "lockstep" && value != "lock-step") {
    return failure({.message = "'rollback' or 'lockstep'"});
  }
  options.net_mode = value == "rollback" ? NetMode::rollback : NetMode::lockstep;
  return {};
}

Result<> store_input_delay(PlayerOptions& options, std::string_view value) {
  int ticks = -1;
  const char* const first = std::to_address(value.begin());
  const char* const end = std::from_chars(first, first + value.size(), ticks).ptr;
  if (value != "auto" &&
      (end != first + value.size() || ticks < 0 || ticks > max_input_delay_ticks)) {
    return failure({.message = concat({"'auto', or a number from 0 to ", max_input_delay_ticks})});
  }
  options.input_delay = ticks;
  return {};
}

Result<> store_late_join(PlayerOptions& options, std::string_view value) {
  constexpr std::array<std::string_view, 4> ways{"auto", "replay", "save", "off"};
  const auto* found = std::ranges::find(ways, value);
  if (found == ways.end()) return failure({.message = "'auto', 'replay', 'save' or 'off'"});
  options.late_join = static_cast<LateJoin>(found - ways.begin());
  return {};
}

Result<> store_net_sim(PlayerOptions& options, std::string_view value) {
  return parse_link_conditions(value).map(
      [&](const LinkConditions& conditions) { options.net_sim = conditions; });
}

Result<> check_net_flags(const PlayerOptions& given) {
  using Use = std::pair<bool, std::string_view>;
  if (given.host || given.join) {
    for (const auto& [used, name] :
         {Use{given.host && given.join, "--join"}, Use{given.join && !given.load.empty(), "--load"},
          Use{given.state_at.has_value(), "--state-at"},
          Use{!given.writers_of.empty(), "--writer-of"},
          Use{given.shuffle_messages.has_value(), "--shuffle-messages"}}) {
      if (!used) continue;
      return failure(wrong_call({name, " cannot be used with ", given.host ? "--host" : "--join"}));
    }
    return {};
  }
  for (const auto& [used, name] :
       {Use{!given.password.empty(), "--password"}, Use{given.spectate, "--spectate"},
        Use{given.relay, "--relay"}, Use{given.net_stats, "--net-stats"},
        Use{given.net_sim.has_value(), "--net-sim"}, Use{given.net_mode.has_value(), "--net-mode"},
        Use{given.late_join.has_value(), "--late-join"},
        Use{given.input_delay.has_value(), "--input-delay"},
        Use{given.rollback_window.has_value(), "--rollback-window"},
        Use{given.net_timeout.has_value(), "--net-timeout"}}) {
    if (used) return failure(wrong_call({name, " needs --host or --join"}));
  }
  return {};
}

NetworkSettings network_settings(const PlayerOptions& options, const Settings& settings) {
  NetworkSettings network = settings.network;
  network.mode = options.net_mode.value_or(network.mode);
  network.input_delay_ticks = options.input_delay.value_or(network.input_delay_ticks);
  network.rollback_ticks = options.rollback_window.value_or(network.rollback_ticks);
  network.late_join = options.late_join.value_or(network.late_join);
  network.timeout_seconds = options.net_timeout.value_or(network.timeout_seconds);
  network.relay = network.relay || options.relay;
  return network;
}

}  // namespace tw
