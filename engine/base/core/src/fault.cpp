#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>

namespace tw {

Fault::Fault(Diagnostic diagnostic)
    : diagnostic_(std::move(diagnostic)), text_(to_string(diagnostic_)) {}

void fail(std::string_view code, TextPieces message, TextPieces remedy,
          std::source_location where) {
  const AllowHeap allow;
  throw Fault({.code = std::string(code),
               .message = concat(message),
               .remedy = concat(remedy),
               .place = {.file = where.file_name(), .line = static_cast<int>(where.line())}});
}

}  // namespace tw
