#pragma once

#include <string>

namespace tw {

/// The one that the user prefers, such as "ru" or "pt-BR". Empty if the system does not say.
[[nodiscard]] std::string system_language();

}  // namespace tw
