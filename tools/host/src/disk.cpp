#include <filesystem>
#include <random>
#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/native_path.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>

#include "system.hpp"

namespace tw::host {

namespace fs = std::filesystem;

bool is_absolute(std::string_view path) { return join_path("x", path) == path; }

std::string absolute_path(std::string_view path) {
  std::error_code ignored;
  return fs::absolute(native_path(path.empty() ? "." : path), ignored).generic_string();
}

std::string real_path(std::string_view path) {
  std::string known = absolute_path(path);
  std::string rest;
  for (;;) {
    if (const auto real = follow_links(known)) return normal_path(join_path(*real, rest));
    const std::string parent(parent_path(known));
    if (parent == known) return normal_path(join_path(known, rest));
    rest = join_path(file_name(known), rest);
    known = parent;
  }
}

Result<std::string> make_scratch_folder(std::string_view prefix) {
  std::error_code error;
  const std::string temporary = fs::temp_directory_path(error).generic_string();
  std::random_device random;
  std::string folder = join_path(real_path(temporary), concat({prefix, random(), random()}));
  if (!error && make_private_folder(folder)) return folder;
  return failure({.code = "file.no_scratch_folder",
                  .message = "cannot make a folder among the temporary files",
                  .remedy = "Set TMPDIR, or TMP on Windows, to a folder that has room.",
                  .place = {.file = temporary}});
}

std::error_code remove_tree(const std::string& path) {
  std::error_code error;
  fs::remove_all(native_path(path), error);
  return error;
}

void discard(const std::string& path) { std::ignore = remove_tree(path); }

bool hard_link(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::create_hard_link(native_path(from), native_path(to), error);
  return !error;
}

std::error_code exchange(const std::string& first, const std::string& second) {
  std::error_code error = exchange_in_one_step(first, second);
  if (error != std::errc::not_supported) return error;
  const fs::path incoming = native_path(first);
  const fs::path place = native_path(second);
  const fs::path aside = native_path(second + ".previous");
  fs::rename(place, aside, error);
  if (error) return error;
  fs::rename(incoming, place, error);
  std::error_code ignored;
  fs::rename(aside, error ? place : incoming, ignored);
  return error;
}

}  // namespace tw::host
