#pragma once

#include <string>
#include <string_view>

#include <tickwork/content/content.hpp>

namespace tw::detail {

/// Remedies for a name that the sheet lacks. Safe during a tick.
[[nodiscard]] std::string suggest_clip(const SheetAsset& sheet, std::string_view wrong);
[[nodiscard]] std::string suggest_frame(const SheetAsset& sheet, std::string_view wrong);

}  // namespace tw::detail
