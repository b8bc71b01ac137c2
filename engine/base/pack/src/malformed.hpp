#pragma once

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/core/text.hpp>

namespace tw {

/// `value`, if the cursor has read all of its bytes and refused none.
template <class T>
Result<T> if_read_whole(const ByteCursor& cursor, std::string_view kind, T value) {
  if (cursor.ok() && cursor.rest().empty()) return value;
  return failure({.code = "pack.malformed",
                  .message = concat({"a cooked ", kind, " is malformed"}),
                  .remedy = "Build the game again, with --clean."});
}

}  // namespace tw
