#include "ninja_log.hpp"

#include <utility>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

namespace tw {
namespace {

constexpr std::size_t max_log_bytes = std::size_t{1} << 20U;

std::string shorten_status(std::string_view status) {
  if (status.find("Re-checking globbed") != std::string_view::npos) return {};
  if (status.ends_with("cmake_pch.hxx.pch") || status.ends_with("cmake_pch.hxx.gch")) {
    return concat({status.substr(0, status.find(' ')), " Reading the engine's headers"});
  }
  if (!status.ends_with(".o")) return std::string(status);
  status.remove_suffix(2);
  return concat({status.substr(0, status.find(' ')), " Compiling ", file_name(status)});
}

}  // namespace

NinjaLog::NinjaLog(std::string built_prefix, std::string shown_prefix)
    : built_prefix_(std::move(built_prefix)), shown_prefix_(std::move(shown_prefix)) {}

std::string NinjaLog::add(std::string_view line) {
  constexpr std::string_view status_mark = "tickwork-status ";
  if (line.starts_with(status_mark)) return shorten_status(line.substr(status_mark.size()));
  if (std::exchange(command_follows_, line.starts_with("FAILED: ")) || command_follows_) return {};
  for (const std::string_view chatter :
       {"ninja: Entering", "ninja: no work", "ninja: build stopped", "-- "}) {
    if (line.starts_with(chatter)) return {};
  }
  if (text_.size() > max_log_bytes) return {};
  for (std::size_t found = 0; (found = line.find(built_prefix_)) != std::string_view::npos;) {
    // An object file's path holds its source's, after ".dir".
    const bool starts_path = !line.substr(0, found).ends_with(".dir");
    text_.append(line.substr(0, found)).append(starts_path ? shown_prefix_ : built_prefix_);
    line.remove_prefix(found + built_prefix_.size());
  }
  text_.append(line) += '\n';
  return {};
}

}  // namespace tw
