#include "file_error.hpp"

#include <array>

#include <tickwork/core/text.hpp>

namespace tw {
namespace {

struct Cause {
  std::errc error;
  const char* code;
  const char* text;
  const char* remedy;
};

constexpr std::array causes = {
    Cause{std::errc::no_such_file_or_directory, "file.missing", "there is no such file or folder",
          "Check the path."},
    Cause{std::errc::not_a_directory, "file.missing", "a part of the path is not a folder",
          "Check the path."},
    Cause{std::errc::is_a_directory, "file.is_folder", "it is a folder", "Name a file."},
    Cause{std::errc::file_exists, "file.exists", "it exists already", "Choose another name."},
    Cause{std::errc::permission_denied, "file.denied", "permission is denied",
          "Check who may use the file and its folder."},
    Cause{std::errc::read_only_file_system, "file.denied", "the disk is read-only",
          "Choose another place."},
    Cause{std::errc::no_space_on_device, "file.disk_full", "the disk is full",
          "Free some space, and try again."},
};

}  // namespace

tl::unexpected<Diagnostic> file_error(std::string_view verb, std::string_view path,
                                      std::error_code error) {
  const std::string system_text = error.message();
  Cause cause{
      {}, "file.failed", system_text.c_str(), "Check the path and the disk, and try again."};
  for (const Cause& known : causes) {
    if (error == known.error) cause = known;
  }
  return failure({.code = cause.code,
                  .message = concat({"cannot ", verb, ": ", cause.text}),
                  .remedy = cause.remedy,
                  .place = {.file = std::string(path)}});
}

tl::unexpected<Diagnostic> file_error(std::string_view verb, std::string_view path,
                                      std::errc error) {
  return file_error(verb, path, std::make_error_code(error));
}

tl::unexpected<Diagnostic> file_too_large(std::string_view path, std::size_t max_size_bytes) {
  constexpr std::size_t megabyte = std::size_t{1} << 20U;
  const std::string limit = max_size_bytes >= megabyte && max_size_bytes % megabyte == 0
                                ? concat({max_size_bytes / megabyte, " MB"})
                                : concat({max_size_bytes, " bytes"});
  return failure({.code = "file.too_large",
                  .message = "the file is larger than the limit of " + limit,
                  .remedy = "Check that it is the right file.",
                  .place = {.file = std::string(path)}});
}

}  // namespace tw
