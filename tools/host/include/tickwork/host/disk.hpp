#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include <tickwork/core/result.hpp>

// What the tools ask of the real disk, beyond `FileSystem`.

namespace tw::host {

[[nodiscard]] bool is_absolute(std::string_view path);
/// From the working folder, which an empty path stands for. It follows no link.
[[nodiscard]] std::string absolute_path(std::string_view path);
/// Absolute, with no link, "." or "..". The end of it need not exist.
[[nodiscard]] std::string real_path(std::string_view path);
/// Even one that leads nowhere. A junction is one too.
[[nodiscard]] bool is_link(const std::string& path);

/// A new, empty folder among the system's temporary files, whose name starts with `prefix`.
[[nodiscard]] Result<std::string> make_scratch_folder(std::string_view prefix);
/// Removes a file, or a folder with all in it. One that is missing already is no failure.
[[nodiscard]] std::error_code remove_tree(const std::string& path);
/// The same, where what is left over does no harm.
void discard(const std::string& path);
/// Sets the time of its last change to now.
void touch(const std::string& path);
/// Gives a file a second name. False where the disk cannot.
[[nodiscard]] bool hard_link(const std::string& from, const std::string& to);
/// Swaps two files or folders, in one step where the disk can.
[[nodiscard]] std::error_code exchange(const std::string& first, const std::string& second);
/// Makes a file survive a power cut. One that cannot be opened is passed over.
[[nodiscard]] std::error_code sync(const std::string& path);
[[nodiscard]] bool is_executable(const std::string& path);
/// Whether a program is running from the file, or has it open.
[[nodiscard]] bool is_busy(const std::string& path);

}  // namespace tw::host
