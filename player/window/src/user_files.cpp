#include "user_files.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

namespace tw::window {
namespace {

constexpr std::string_view bindings_name = "bindings.json";
constexpr std::size_t max_bindings_bytes = std::size_t{1} << 20U;

}  // namespace

Result<std::string> UserFiles::path_of(std::string_view name) {
  if (!folder_) return folder_;
  return files_.create_folders(*folder_).map([&] { return join_path(*folder_, name); });
}

Diagnostics UserFiles::read_bindings(Bindings& bindings) {
  if (!folder_) return {};
  const std::string path = join_path(*folder_, bindings_name);
  if (!files_.exists(path)) return {};
  const Result<std::string> text = files_.read(path, max_bindings_bytes);
  Diagnostics warnings = text ? bindings.read_overrides(*text, path) : Diagnostics{text.error()};
  bindings_were_damaged_ = !warnings.empty();
  return warnings;
}

Result<> UserFiles::write_bindings(const Bindings& bindings) {
  const Result<std::string> path = path_of(bindings_name);
  if (!path) return failure(path.error());
  if (bindings_were_damaged_ && files_.exists(*path)) {
    if (Result<> kept = files_.rename(*path, *path + ".old"); !kept) return kept;
  }
  bindings_were_damaged_ = false;
  return files_.write_atomically(*path, bindings.write_overrides());
}

Result<std::string> UserFiles::write_screenshot(std::string_view png) {
  for (int number = 1;; ++number) {
    Result<std::string> path = path_of(concat({"screenshot-", number, ".png"}));
    if (!path) return path;
    if (files_.exists(*path)) continue;
    return files_.write_atomically(*path, png).map([&] { return *path; });
  }
}

}  // namespace tw::window
