#pragma once

#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/player/options.hpp>

namespace tw {

// For the table of flags.
[[nodiscard]] Result<> store_host(PlayerOptions& options, std::string_view value);
[[nodiscard]] Result<> store_join(PlayerOptions& options, std::string_view value);
[[nodiscard]] Result<> store_password(PlayerOptions& options, std::string_view value);
[[nodiscard]] Result<> store_net_mode(PlayerOptions& options, std::string_view value);
[[nodiscard]] Result<> store_input_delay(PlayerOptions& options, std::string_view value);
[[nodiscard]] Result<> store_late_join(PlayerOptions& options, std::string_view value);
[[nodiscard]] Result<> store_net_sim(PlayerOptions& options, std::string_view value);

/// Refuses network flags that make no sense together.
[[nodiscard]] Result<> check_net_flags(const PlayerOptions& given);

/// The project's, with what the flags change.
[[nodiscard]] NetworkSettings network_settings(const PlayerOptions& options,
                                               const Settings& settings);

}  // namespace tw
