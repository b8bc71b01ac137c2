#include "user_files.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw::window {
namespace {

constexpr std::string_view bindings_name = "bindings.json";
constexpr std::string_view volumes_name = "volumes.json";
constexpr std::size_t max_settings_bytes = std::size_t{1} << 20U;

}  // namespace

Result<std::string> UserFiles::path_of(std::string_view name) {
  if (!folder_) return folder_;
  return files_.create_folders(*folder_).map([&] { return join_path(*folder_, name); });
}

Diagnostics UserFiles::read_bindings(Bindings& bindings) {
  if (!folder_) return {};
  const std::string path = join_path(*folder_, bindings_name);
  if (!files_.exists(path)) return {};
  const Result<std::string> text = files_.read(path, max_settings_bytes);
  Diagnostics warnings = text ? bindings.read_overrides(*text, path) : Diagnostics{text.error()};
  bindings_were_damaged_ = !warnings.empty();
  return warnings;
}

Result<> UserFiles::replace(std::string_view name, std::string_view text, bool& was_damaged) {
  const Result<std::string> path = path_of(name);
  if (!path) return failure(path.error());
  if (was_damaged && files_.exists(*path)) {
    if (Result<> kept = files_.rename(*path, *path + ".old"); !kept) return kept;
  }
  was_damaged = false;
  return files_.write_atomically(*path, text);
}

Result<> UserFiles::write_bindings(const Bindings& bindings) {
  return replace(bindings_name, bindings.write_overrides(), bindings_were_damaged_);
}

Diagnostics UserFiles::read_volumes(Soundscape& sound) {
  if (!folder_) return {};
  const std::string path = join_path(*folder_, volumes_name);
  if (!files_.exists(path)) return {};
  const Result<Json> file = files_.read(path, max_settings_bytes).and_then([&](const auto& text) {
    return parse_json(text, path);
  });
  Diagnostics warnings;
  if (file) {
    ObjectReader settings(*file, "the volumes", warnings);
    settings.integer("format", 1, 1, 1);
    for (const JsonMember& bus : settings.object("buses")) {
      const Result<float> volume = read_float(bus.value, bus.key);
      volume ? sound.set_volume(bus.key, *volume) : warnings.push_back(volume.error());
    }
    settings.refuse_unknown_keys();
  } else {
    warnings.push_back(file.error());
  }
  volumes_were_damaged_ = !warnings.empty();
  return warnings;
}

Result<> UserFiles::write_volumes(const Soundscape& sound) {
  Json buses = Json::object();
  for (const auto& [bus, volume] : sound.volumes()) buses.set(bus, volume);
  const Json file = Json::object({{"format", 1}, {"buses", buses}});
  return replace(volumes_name, to_string(file, JsonStyle::readable) + '\n', volumes_were_damaged_);
}

Result<std::string> UserFiles::write_screenshot(std::string_view png) {
  for (int number = 1;; ++number) {
    Result<std::string> path = path_of(concat({"screenshot-", number, ".png"}));
    if (!path) return path;
    if (files_.exists(*path)) continue;
    return files_.write_atomically(*path, png).map([&] { return *path; });
  }
}

}  // namespace tw::window
