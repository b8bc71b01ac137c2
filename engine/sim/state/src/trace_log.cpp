#include <algorithm>
#include <utility>

#include <tickwork/state/trace_log.hpp>

namespace tw {
namespace {

bool is_traced(const TraceOptions& options, TraceLevel level, const HookOwner& owner) {
  if (level > options.level) return false;
  return options.owners.empty() ||
         std::ranges::any_of(options.owners, [&](const std::string& wanted) {
           return wanted == owner.type || wanted == owner.name || wanted == to_string(owner);
         });
}

}  // namespace

TraceLog::TraceLog(TraceOptions options) : options_(std::move(options)) {}

void TraceLog::on_hook_begin(const Hook& hook) {
  if (is_traced(options_, TraceLevel::hooks, hook.owner())) {
    text_ += concat({tick_, ' ', to_string(hook), '\n'});
  }
}

void TraceLog::on_event(TraceLevel level, const HookOwner& owner, TextPieces text) {
  if (is_traced(options_, level, owner)) {
    text_ += concat({tick_, ' ', to_string(owner), ' ', concat(text), '\n'});
  }
}

std::string TraceLog::take() { return std::exchange(text_, {}); }

}  // namespace tw
