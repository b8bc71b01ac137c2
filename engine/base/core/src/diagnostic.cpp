#include <algorithm>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/text.hpp>

namespace tw {

std::string_view to_string(Severity severity) {
  switch (severity) {
    case Severity::note:
      return "note";
    case Severity::warning:
      return "warning";
    case Severity::error:
      break;
  }
  return "error";
}

std::string to_string(const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  std::string text = place.file;
  if (!text.empty()) {
    if (place.line > 0) text += concat({":", place.line});
    if (place.line > 0 && place.column > 0) text += concat({":", place.column});
    text += ": ";
  }
  text += concat({to_string(diagnostic.severity), ": ", diagnostic.message});
  if (!diagnostic.code.empty()) text += concat({" [", diagnostic.code, "]"});
  if (!diagnostic.remedy.empty()) text += concat({"\n  ", diagnostic.remedy});
  return text;
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::any_of(
      diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
}

}  // namespace tw
