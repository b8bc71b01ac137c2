#include "zip_archive.hpp"

#include <zip.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>

namespace tw::build {
namespace {

constexpr std::string_view zip_comment = "Made by Tickwork";
/// Noon on 1 January 2000, which no time zone's clocks skip.
constexpr zip_uint16_t fixed_dos_time = 12U << 11U;
constexpr zip_uint16_t fixed_dos_date = (20U << 9U) | (1U << 5U) | 1U;
constexpr zip_uint32_t best_compression = 9;

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

bool add_to_zip(zip_t* archive, const std::string& path, const std::string& name) {
  zip_source_t* const source = zip_source_file(archive, path.c_str(), 0, -1);
  if (source == nullptr) return false;
  const zip_int64_t added = zip_file_add(archive, name.c_str(), source, ZIP_FL_ENC_GUESS);
  if (added < 0) {
    zip_source_free(source);
    return false;
  }
  const auto index = static_cast<zip_uint64_t>(added);
  const zip_uint32_t mode = host::is_executable(path) ? 0100755U : 0100644U;
  return zip_file_set_dostime(archive, index, fixed_dos_time, fixed_dos_date, 0) == 0 &&
         zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, mode << 16U) == 0 &&
         zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, best_compression) == 0;
}

bool fill_zip(Job& job, zip_t* archive, const std::string& folder, std::string_view top) {
  for (const std::string& file : files_in(folder)) {
    if (!add_to_zip(archive, join_path(folder, file), join_path(top, file))) return false;
  }
  const auto is_cancelled = [](zip_t*, void* state) {
    return static_cast<Job*>(state)->is_cancelled() ? 1 : 0;
  };
  zip_register_cancel_callback_with_state(archive, is_cancelled, nullptr, &job);
  return zip_set_archive_comment(archive, zip_comment.data(), zip_comment.size()) == 0;
}

}  // namespace

void write_zip(Job& job, const std::string& folder, std::string_view top, const std::string& path) {
  must(job.disk.pass("write", path));
  Archive archive(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (archive && fill_zip(job, archive.get(), folder, top) && zip_close(archive.get()) == 0) {
    [[maybe_unused]] const zip_t* const freed_by_closing = archive.release();
    return;
  }
  throw Fault({.code = "package.zip",
               .message = concat({"cannot write the ZIP: ",
                                  archive ? zip_strerror(archive.get()) : "it cannot be opened"}),
               .remedy = "Check that the disk has room, and that you may write there.",
               .place = {.file = path},
               .step = "package"});
}

bool is_our_zip(const std::string& path) {
  const Archive archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  int size = 0;
  const char* const comment = archive ? zip_get_archive_comment(archive.get(), &size, 0) : nullptr;
  return comment != nullptr &&
         std::string_view(comment, static_cast<std::size_t>(size)) == zip_comment;
}

}  // namespace tw::build
