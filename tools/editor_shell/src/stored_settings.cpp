#include "stored_settings.hpp"

#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

constexpr int settings_format = 1;
constexpr std::size_t max_settings_bytes = std::size_t{1} << 20U;

}  // namespace

Json read_settings(const std::string& path) {
  const std::string text = real_file_system().read(path, max_settings_bytes).value_or("");
  Json settings = parse_json(text, path).value_or(Json());
  return integer_or(settings, "format", 0) == settings_format ? settings : Json::object();
}

void write_settings(const std::string& path, Json settings) {
  settings.set("format", settings_format);
  if (real_file_system().create_folders(parent_path(path)))
    std::ignore =
        real_file_system().write_atomically(path, to_string(settings, JsonStyle::readable));
}

std::vector<std::string> texts_in(const Json& settings, std::string_view key) {
  std::vector<std::string> texts;
  if (!settings.contains(key)) return texts;
  for (const Json& item : settings.at(key).items()) {
    if (item.is_string()) texts.push_back(item.as_string());
  }
  return texts;
}

Json list_of(std::span<const std::string> texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(text);
  return list;
}

}  // namespace tw::editor
