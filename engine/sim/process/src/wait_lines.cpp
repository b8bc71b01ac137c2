#include <algorithm>

#include <tickwork/process/process_base.hpp>
#include <tickwork/process/wait_lines.hpp>

#include "strand_runner.hpp"

namespace tw {
namespace {

constinit ScriptWaitLines script_wait_lines = nullptr;

void add_wait_lines([[maybe_unused]] const detail::Strand& strand,
                    [[maybe_unused]] std::vector<SourceLine>& lines) {
#if TICKWORK_DEVELOPMENT
  const auto outer_count = std::ssize(lines);
  for (const detail::Frame* frame = strand.leaf; frame != nullptr; frame = frame->caller) {
    const auto line = static_cast<int>(frame->site.line());
    if (line != 0) lines.push_back({frame->site.file_name(), line});
  }
  std::reverse(lines.begin() + outer_count, lines.end());
  if (const detail::GroupWait* group = detail::group_of(strand)) {
    for (const detail::Strand& arm : group->arms) add_wait_lines(arm, lines);
  }
#endif
}

}  // namespace

std::vector<SourceLine> wait_lines(const ProcessBase& process) {
  std::vector<SourceLine> lines;
  if (script_wait_lines != nullptr && script_wait_lines(process, lines)) return lines;
  add_wait_lines(process.tw_node.code, lines);
  return lines;
}

void set_script_wait_lines(ScriptWaitLines find) noexcept { script_wait_lines = find; }

}  // namespace tw
