#include "checks.hpp"

#include <tickwork/core/heap_watch.hpp>

namespace tw::detail {
namespace {

std::string subject_of(const Check& check) {
  if (check.entity == Entity()) return std::string(check.thing);
  return concat({check.thing, " of ", to_string(check.entity)});
}

}  // namespace

void Check::refuse_number(std::string_view field, float value, float low, float high) const {
  const AllowHeap allow;
  const std::string found = is_nan(value) ? "is not a number" : concat({"reaches ", value});
  fail("physics.bad_number", {"'", field, "' in ", subject_of(*this), " ", found},
       {"Keep it from ", low, " to ", high, "."}, {});
}

void Check::refuse(std::string_view code, TextPieces flaw, TextPieces remedy) const {
  const AllowHeap allow;
  fail(code, {subject_of(*this), " ", concat(flaw)}, remedy, {});
}

}  // namespace tw::detail
