#pragma once

#include <tickwork/core/result.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

inline tl::unexpected<Diagnostic> damaged_pixels(std::string_view kind, Name name) {
  return failure(
      {.code = concat({kind, ".bad_cooked_form"}),
       .message = concat({"the ", kind, " '", name, "' is damaged, or from another version"}),
       .remedy = "Build the game again.",
       .asset = std::string(name.text())});
}

}  // namespace tw
