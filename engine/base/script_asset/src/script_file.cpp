#include <tickwork/core/text.hpp>
#include <tickwork/json/unicode.hpp>
#include <tickwork/script_asset/script_asset.hpp>
#include <tickwork/script_asset/script_file.hpp>

namespace tw {

Result<std::string> read_script_file(std::string_view bytes, std::string_view path) {
  Place place{.file = std::string(path)};
  if (bytes.size() > max_script_source_bytes) {
    return failure({.code = "script.too_large",
                    .message = concat({"a script may have ", max_script_source_bytes >> 20U,
                                       " MiB, and this has ", bytes.size(), " bytes"}),
                    .remedy = "Split it, or move its data to a .json file.",
                    .place = place});
  }
  const std::string utf8 =
      starts_with_utf16_mark(bytes) ? utf16_to_utf8(bytes) : std::string(bytes);
  std::string_view rest = utf8;
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);

  std::string text;
  place.line = 1;
  while (!rest.empty()) {
    const std::size_t size = utf8_character_size(rest);
    if (size == 0 || rest.front() == '\0' || (text.empty() && rest.front() == '\x1b')) {
      return failure({.code = "script.not_text",
                      .message = "this is not UTF-8 text",
                      .remedy = "Save the script as UTF-8. Compiled Lua is not taken.",
                      .place = place});
    }
    const bool ends_line = rest.front() == '\r' || rest.front() == '\n';
    text += ends_line ? "\n" : rest.substr(0, size);
    place.line += ends_line ? 1 : 0;
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : size);
  }
  return text;
}

}  // namespace tw
