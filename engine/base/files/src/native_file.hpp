#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <system_error>

#include <tickwork/files/file_system.hpp>

/// The few calls that differ between systems. One that fails returns -1 or false, and leaves the
/// cause for `last_error`.
namespace tw::native {

using Handle = std::intptr_t;
using Path = std::filesystem::path;

[[nodiscard]] Handle open_to_read(const Path& path);
[[nodiscard]] Handle open_to_write(const Path& path, WriteMode mode);
/// These two return how many bytes they moved, which may be fewer than were asked for.
[[nodiscard]] std::int64_t read(Handle file, std::span<char> buffer);
[[nodiscard]] std::int64_t write(Handle file, std::span<const std::byte> bytes);
[[nodiscard]] bool sync(Handle file);
bool close(Handle file);
[[nodiscard]] bool replace(const Path& from, const Path& to);
[[nodiscard]] bool sync_folder(const Path& folder);
[[nodiscard]] std::error_code last_error();
/// Differs from that of every other living thread on the machine.
[[nodiscard]] std::uint64_t thread_id();

}  // namespace tw::native
