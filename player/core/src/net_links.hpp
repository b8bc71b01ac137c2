#pragma once

#include <memory>

#include <tickwork/transport/handshake.hpp>

#include "host.hpp"

namespace tw {

/// `--password`, or else the environment's.
[[nodiscard]] std::string password_of(const PlayerOptions& options);

/// The transport that `--host` or `--join`, `--password`, `--net-sim` and `--net-timeout` ask for.
/// A guest's lets others connect only if `guest_listens`.
[[nodiscard]] Result<std::unique_ptr<CheckedTransport>> open_links(const Host& host,
                                                                   const NetIdentity& identity,
                                                                   bool guest_listens = false);

/// Waits a moment for the last words on links that were ended to arrive.
void close_links(Transport& transport);

}  // namespace tw
