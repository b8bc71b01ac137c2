#include "needed_libraries.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <tickwork/core/text.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

// The oldest Linux is Debian 12, and these are what even its smallest installation holds.
constexpr std::string_view linux_libraries =
    " libc.so.6 libm.so.6 ld-linux-x86-64.so.2 libstdc++.so.6 libgcc_s.so.1 libdl.so.2"
    " libpthread.so.0 librt.so.1 ";
constexpr std::array<std::string_view, 4> newest_versions = {"GLIBC_2.36", "GLIBCXX_3.4.30",
                                                             "CXXABI_1.3.13", "GCC_12.0.0"};

constexpr std::string_view windows_libraries =
    " advapi32.dll bcrypt.dll cfgmgr32.dll comdlg32.dll crypt32.dll dbghelp.dll dinput8.dll"
    " dwmapi.dll gdi32.dll hid.dll imm32.dll iphlpapi.dll kernel32.dll msvcrt.dll ntdll.dll"
    " ole32.dll oleaut32.dll psapi.dll setupapi.dll shell32.dll shlwapi.dll ucrtbase.dll"
    " user32.dll userenv.dll uxtheme.dll version.dll winmm.dll ws2_32.dll ";

std::string lower_case(std::string_view text) {
  std::string lower;
  for (const unsigned char letter : text) lower += static_cast<char>(std::tolower(letter));
  return lower;
}

std::vector<int> version_numbers(std::string_view version) {
  std::vector<int> numbers;
  const char* const end = version.data() + version.size();
  for (const char* at = version.data() + version.find('_'); at < end;) {
    at = std::from_chars(at + 1, end, numbers.emplace_back()).ptr;
  }
  return numbers;
}

bool is_too_new(std::string_view version) {
  return std::ranges::any_of(newest_versions, [&](std::string_view newest) {
    return version.starts_with(newest.substr(0, newest.find('_') + 1)) &&
           version_numbers(version) > version_numbers(newest);
  });
}

bool is_at_hand(std::string_view library, std::string_view target,
                const std::vector<std::string>& own_files) {
  const std::string name = lower_case(library);
  const std::string_view system = target == "windows" ? windows_libraries : linux_libraries;
  return system.find(concat({" ", name, " "})) != std::string_view::npos ||
         name.starts_with("api-ms-win-") ||
         std::ranges::any_of(own_files, [&](const auto& file) { return lower_case(file) == name; });
}

}  // namespace

Diagnostics check_needed_libraries(std::string_view headers, std::string_view target,
                                   const std::vector<std::string>& own_files) {
  const std::string_view oldest = target == "windows" ? "Windows 10" : "Debian 12";
  Diagnostics problems;
  for (std::string_view line : lines_of(headers)) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const std::string_view need = line.substr(line.rfind(' ') + 1);
    const bool names_library = line.starts_with("NEEDED ") || line.starts_with("DLL Name: ");
    if (names_library ? is_at_hand(need, target, own_files)
                      : !(line.starts_with("0x") && is_too_new(need))) {
      continue;
    }
    problems.push_back(
        {.code = names_library ? "package.needs_library" : "package.needs_newer_system",
         .message = concat({"the player needs ", need, ", which ", oldest, " does not have"}),
         .remedy = names_library ? "Link it statically, or have a hook put it beside the player."
                                 : "Build on Debian 12, or send the job to a worker that runs it.",
         .step = "package"});
  }
  return problems;
}

}  // namespace tw::build
