#include "envelope.hpp"

#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/timeline/replay.hpp>
#include <tickwork/timeline/save.hpp>

namespace tw {

constexpr FileFormat replay_file{.magic = "TWREPLAY", .noun = "replay", .version = replay_format};
constexpr FileFormat save_file{.magic = "TICKSAVE", .noun = "save", .version = save_format};

namespace {

constexpr unsigned header_check_bytes = 4;

std::uint32_t header_check(std::string_view header) {
  return static_cast<std::uint32_t>(hash_text(header.substr(0, header_bytes - header_check_bytes)));
}

Diagnostic file_problem(const FileFormat& format, std::string_view path, std::string_view code,
                        TextPieces message, std::string_view remedy) {
  return {.code = concat({format.noun, ".", code}),
          .message = concat(message),
          .remedy = std::string(remedy),
          .place = {.file = std::string(path)}};
}

Diagnostic truncated_file(const FileFormat& format, std::string_view path, std::size_t size_bytes,
                          std::string_view wanted) {
  return file_problem(
      format, path, "truncated",
      {"the ", format.noun, " is truncated: it has ", size_bytes, " bytes, but ", wanted},
      "Copy or download the file again.");
}

void put_names(std::string& out, const std::vector<std::string>& names) {
  put_varint(out, names.size());
  for (const std::string& name : names) put_text(out, name);
}

std::vector<std::string> take_names(ByteCursor& in, std::uint64_t max_count) {
  std::vector<std::string> names(in.varint(max_count));
  for (std::string& name : names) name = in.text();
  return names;
}

}  // namespace

std::string make_header(const FileFormat& format, std::uint64_t size_bytes) {
  std::string header(format.magic);
  put_fixed(header, format.version, 4);
  put_fixed(header, size_bytes, 8);
  put_fixed(header, header_check(header), header_check_bytes);
  return header;
}

Result<Envelope> open_envelope(const FileFormat& format, std::string_view bytes,
                               std::string_view path) {
  if (!format.magic.starts_with(bytes.substr(0, format.magic.size()))) {
    return failure(foreign_file(format, path, bytes));
  }
  if (bytes.size() < header_bytes) {
    return failure(truncated_file(format, path, bytes.size(),
                                  concat({"its header alone takes ", header_bytes})));
  }
  ByteCursor in(bytes.substr(format.magic.size()));
  const std::uint64_t version = in.fixed(4);
  const std::uint64_t size_bytes = in.fixed(8);
  if (in.fixed(header_check_bytes) != header_check(bytes) || version == 0) {
    return failure(damaged_file(format, path, "its header does not match its checksum"));
  }
  if (version > format.version) return failure(newer_file(format, path, version));
  if (bytes.size() < size_bytes) {
    return failure(
        truncated_file(format, path, bytes.size(), concat({"was written with ", size_bytes})));
  }
  if (size_bytes != 0 && bytes.size() > size_bytes) {
    return failure(damaged_file(
        format, path,
        concat({"it has ", bytes.size(), " bytes, but was written with ", size_bytes})));
  }
  return Envelope{.body = in.rest(), .finished = size_bytes != 0};
}

Diagnostic damaged_file(const FileFormat& format, std::string_view path, std::string_view cause) {
  return file_problem(format, path, "damaged", {"the ", format.noun, " is damaged: ", cause},
                      "Use another copy, and move it as a binary file, not as text.");
}

Diagnostic newer_file(const FileFormat& format, std::string_view path, std::uint64_t version) {
  return file_problem(format, path, "newer",
                      {"the ", format.noun, " has format ", version,
                       ", but this build reads only up to format ", format.version},
                      "Open it with a newer build of the game.");
}

Diagnostic foreign_file(const FileFormat& format, std::string_view path, std::string_view bytes) {
  if (bytes.starts_with(save_file.magic)) {
    return file_problem(format, path, "foreign", {"this is a save, not a ", format.noun},
                        "Play on from it with --load.");
  }
  if (bytes.starts_with(replay_file.magic)) {
    return file_problem(format, path, "foreign", {"this is a replay, not a ", format.noun},
                        "Play it as a replay; --save then keeps its last state.");
  }
  return file_problem(format, path, "foreign", {"this is not a Tickwork ", format.noun},
                      "Check the file's name.");
}

void put_fingerprint(std::string& out, const Fingerprint& fingerprint) {
  put_text(out, fingerprint.name);
  put_fixed(out, fingerprint.content, 8);
  put_fixed(out, fingerprint.source, 8);
  put_names(out, fingerprint.buttons);
  put_names(out, fingerprint.axes);
}

Fingerprint take_fingerprint(ByteCursor& in) {
  Fingerprint fingerprint;
  fingerprint.name = in.text();
  fingerprint.content = in.fixed(8);
  fingerprint.source = in.fixed(8);
  fingerprint.buttons = take_names(in, max_buttons);
  fingerprint.axes = take_names(in, max_axes);
  return fingerprint;
}

Result<> write_whole_file(FileSystem& files, std::string_view path, std::string_view bytes) {
  if (Result<> made = files.create_folders(parent_path(path)); !made) return made;
  return files.write_atomically(path, bytes);
}

}  // namespace tw
