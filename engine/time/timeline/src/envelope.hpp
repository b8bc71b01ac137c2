#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/core/bytes.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/timeline/game.hpp>

// What replays and binary saves have in common. The header's layout must never change: it is how
// an old build knows that a file is newer.

namespace tw {

struct FileFormat {
  std::string_view magic;
  std::string_view noun;  ///< Also the first word of its diagnostics' codes.
  std::uint32_t version;
};

extern const FileFormat replay_file;
extern const FileFormat save_file;

inline constexpr std::size_t header_bytes = 24;

struct Envelope {
  std::string_view body;
  bool finished = false;
};

/// `size_bytes` is that of the whole file, or 0 for one that is still growing.
[[nodiscard]] std::string make_header(const FileFormat& format, std::uint64_t size_bytes);
[[nodiscard]] Result<Envelope> open_envelope(const FileFormat& format, std::string_view bytes,
                                             std::string_view path);

[[nodiscard]] Diagnostic damaged_file(const FileFormat& format, std::string_view path,
                                      std::string_view cause);
[[nodiscard]] Diagnostic newer_file(const FileFormat& format, std::string_view path,
                                    std::uint64_t version);
[[nodiscard]] Diagnostic foreign_file(const FileFormat& format, std::string_view path,
                                      std::string_view bytes);

void put_fingerprint(std::string& out, const Fingerprint& fingerprint);
[[nodiscard]] Fingerprint take_fingerprint(ByteCursor& in);

/// Atomically, making the folder if need be.
[[nodiscard]] Result<> write_whole_file(FileSystem& files, std::string_view path,
                                        std::string_view bytes);

}  // namespace tw
