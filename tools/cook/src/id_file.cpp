#include "id_file.hpp"

#include <algorithm>

#include "text_rules.hpp"

namespace tw::cook {
namespace {

constexpr std::string_view id_file_head =
    "# Tickwork writes this file. Commit it: it lets assets be moved and renamed.\n"
    "# Each line has an ID, a hash of the content, the path, and the paths that it had before.\n"
    "format 1\n";

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

std::optional<IdLine> read_id_line(std::string_view text) {
  const std::optional<std::uint64_t> id = parse_hex(take_until(text, ' '));
  const std::optional<std::uint64_t> likeness = parse_hex(take_until(text, ' '));
  IdLine line{.path = std::string(take_until(text, '\t'))};
  if (id.value_or(0) == 0 || !likeness || line.path.empty()) return std::nullopt;
  line.id = *id;
  line.likeness = *likeness;
  while (!text.empty()) {
    const std::string_view former = take_until(text, '\t');
    if (!former.empty()) line.former_paths.emplace_back(former);
  }
  return line;
}

bool says_nothing(std::string_view line) {
  return line.empty() || line == "format 1" ||
         std::string_view("#<=>|").find(line.front()) != std::string_view::npos;
}

}  // namespace

std::vector<IdLine> read_id_file(std::string_view text, Diagnostics& problems) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<IdLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    line = line.substr(0, line.find('\r'));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    while (line.ends_with(' ')) line.remove_suffix(1);
    if (says_nothing(line)) continue;
    if (std::optional<IdLine> read = read_id_line(line)) {
      lines.emplace_back(*std::move(read)).line = number;
      continue;
    }
    const bool is_newer = line.starts_with("format ");
    problems.push_back(
        {.code = is_newer ? "project.newer_format" : "asset.bad_id_line",
         .message = is_newer ? "this Tickwork reads only format 1 of this file"
                             : "this line is not an ID, a hash and a path",
         .remedy = is_newer ? "Use a newer Tickwork." : "Restore the file from version control.",
         .place = {std::string(id_file_name), number, 1}});
    break;
  }
  return lines;
}

std::string write_id_file(std::vector<const IdLine*> lines) {
  std::ranges::stable_sort(lines, {}, &IdLine::path);
  std::string text(id_file_head);
  for (const IdLine* line : lines) {
    append_hex(text, line->id);
    append_hex(text += ' ', line->likeness);
    text.append(" ").append(line->path);
    for (const std::string& former : line->former_paths) text.append("\t").append(former);
    text += '\n';
  }
  return text;
}

}  // namespace tw::cook
