#include "build_settings.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <tickwork/core/text.hpp>
#include <tickwork/json/unicode.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

constexpr int settings_format = 1;
constexpr std::size_t max_name_bytes = 80;
constexpr std::array<std::string_view, 3> hook_steps = {"icon", "sign", "installer"};
/// Windows' devices, and the package's own folders.
constexpr std::string_view taken_names =
    " con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6"
    " lpt7 lpt8 lpt9 content licenses ";

void read_hook(const Json& json, const BuildRequest& request, std::vector<Hook>& hooks,
               Diagnostics& problems) {
  constexpr std::array<std::string_view, 3> targets = {"all", "linux", "windows"};
  constexpr std::array<std::string_view, 3> configs = {"all", "dev", "release"};
  ObjectReader reader(json, "a hook", problems);
  reader.required("step");
  Hook hook{.step = std::string(hook_steps.at(reader.choice("step", hook_steps)))};
  const std::string_view target = targets.at(reader.choice("target", targets));
  const std::string_view config = configs.at(reader.choice("config", configs));
  const Json* const command = reader.required("command");
  reader.refuse_unknown_keys();
  if (command == nullptr) return;
  if (command->items().empty()) {
    problems.push_back(error_at(
        *command, "build.bad_hook", "'command' must be a list of a program and its arguments",
        R"(No shell reads it. Write ["sh", "tools/sign.sh", "{executable}"].)"));
  }
  hook.command = read_words(command->items(), "a word of the command", problems);
  if (request.hooks && (target == "all" || target == request.target) &&
      (config == "all" || config == request.config)) {
    hooks.push_back(std::move(hook));
  }
}

}  // namespace

BuildSettings read_build_settings(Job& job, const CodeSnapshot& code) {
  const CodeSnapshot::File* const file = code.find("build.json");
  if (file == nullptr) return {};
  const Json json = must(parse_json(file->bytes, job.shown("build.json")));
  Diagnostics problems;
  ObjectReader reader(json, "the build settings", problems);
  reader.integer("format", settings_format, settings_format, settings_format);
  BuildSettings settings{.executable = std::string(reader.string("executable"))};
  if (!settings.executable.empty() && settings.executable != file_name_for(settings.executable)) {
    problems.push_back(error_at(json.at("executable"), "build.bad_name",
                                "not every system can run a program of this name",
                                concat({"Try '", file_name_for(settings.executable), "'."})));
  }
  for (const Json& hook : reader.array("hooks")) {
    read_hook(hook, job.request, settings.hooks, problems);
  }
  reader.refuse_unknown_keys();
  std::ranges::stable_sort(settings.hooks, {}, [](const Hook& hook) {
    return std::ranges::find(hook_steps, hook.step);
  });
  job.add_diagnostics(problems);
  return settings;
}

std::string file_name_for(std::string_view name) {
  std::string plain;
  std::string lower;
  while (!name.empty() && plain.size() < max_name_bytes) {
    const std::size_t size = utf8_character_size(name);
    const auto first = static_cast<unsigned char>(name.front());
    if (size > 1 || (size == 1 && (std::isalnum(first) != 0 || first == '_'))) {
      plain += name.substr(0, size);
    } else if (!plain.empty() && !plain.ends_with('-') && first != '\'') {
      plain += '-';
    }
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  if (plain.ends_with('-')) plain.pop_back();
  for (const unsigned char letter : plain) lower += static_cast<char>(std::tolower(letter));
  if (plain.empty()) return "game";
  return taken_names.find(concat({" ", lower, " "})) == std::string_view::npos ? plain
                                                                               : plain + "-game";
}

}  // namespace tw::build
