#pragma once

#include <string>

#include <tickwork/core/result.hpp>

namespace tw {

/// Has the git clone that holds the project merge scenes and prefabs through `tickwork`, which is
/// that program's path. It changes no file that is committed. False if there was nothing to do:
/// there is no clone, it is done already, or `git config tickwork.merge false` forbids it.
[[nodiscard]] Result<bool> install_merge_driver(const std::string& project,
                                                const std::string& tickwork);

}  // namespace tw
