#pragma once

#include "host.hpp"

namespace tw {

using LiveReload = decltype(Play::reload);

/// Null without --live, which a release player does not have. The arguments must outlive it.
[[nodiscard]] LiveReload make_live_reload(const Host& host, Game& game, Session& session);

}  // namespace tw
