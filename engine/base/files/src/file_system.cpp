#include <tuple>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

#include "file_error.hpp"
#include "native_file.hpp"

namespace tw {
namespace {

Result<> write_and_close(FileWriter& writer, std::span<const std::byte> bytes) {
  Result<> outcome = writer.write(bytes);
  if (outcome) outcome = writer.sync();
  const Result<> closed = writer.close();
  return outcome ? closed : outcome;
}

}  // namespace

Result<> FileSystem::write_atomically(std::string_view path, std::span<const std::byte> bytes) {
  const FileKind kind = info(path).kind;
  if (kind == FileKind::folder) return file_error("write", path, std::errc::is_a_directory);
  if (kind == FileKind::other) {
    // A device or pipe, such as /dev/null, is to be written to and never replaced.
    auto device = open(path, WriteMode::append);
    return device ? (*device)->write(bytes) : failure(device.error());
  }

  // Named after the thread, so that two writers of one file cannot mix their bytes.
  const std::string draft = join_path(
      parent_path(path), concat({".", file_name(path), ".", native::thread_id(), ".tmp"}));
  auto writer = open(draft, WriteMode::replace);
  Result<> outcome = writer ? write_and_close(**writer, bytes) : failure(writer.error());
  if (outcome) outcome = rename(draft, path);
  if (outcome) return sync_folder(parent_path(path));
  if (writer) std::ignore = remove(draft);
  outcome.error().place.file = path;
  return outcome;
}

Result<> FileSystem::write_atomically(std::string_view path, std::string_view text) {
  return write_atomically(path, bytes_of(text));
}

}  // namespace tw
