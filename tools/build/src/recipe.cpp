#include "recipe.hpp"

#include <optional>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/json/json_writer.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

constexpr int recipe_format = 1;
/// In an outline, says that the game has scripts, and so links Lua.
constexpr std::string_view scripts_mark = "has scripts";

std::span<const Json> items_of(const Json& object, std::string_view key) {
  const Json* const list = object.find(key);
  return list != nullptr ? list->items() : std::span<const Json>();
}

std::string stamp_all(const EngineBuild& engine, const Words& files) {
  std::uint64_t stamp = hash_text(engine.compiler, hash_text(engine.folder, recipe_format));
  for (const std::string& file : files) stamp = hash_combine(stamp, stamp_of(file));
  return to_hex(stamp);
}

/// project.json without its values. Which groups of settings it has decides which modules are
/// linked.
Json outline_of_settings(const CodeSnapshot& code) {
  const Json settings = parse_json(code.find("project.json")->bytes, "").value_or(Json());
  Json outline = Json::object();
  for (const JsonMember& group : settings.members()) {
    // These hold the game's own names, which come and go.
    const bool is_the_games =
        group.key == "keys" || group.key == "actions" || group.key == "import";
    if (!group.value.is_object() || is_the_games) continue;
    Json& keys = outline.set(group.key, Json::object());
    for (const JsonMember& member : group.value.members()) keys.set(member.key, Json::object());
  }
  if (!code.scripts().empty()) outline.set(scripts_mark, true);
  return outline;
}

/// Asks through CMake's file API. It works in a temporary folder, because a project's own path may
/// hold what CMake takes for code.
class Probe {
public:
  Probe(Job& job, const EngineBuild& engine)
      : job_(job), engine_(engine), folder_(must(host::make_scratch_folder("tickwork-"))) {}
  ~Probe() { host::discard(folder_); }
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  Json ask(const Json& outline) {
    configure(outline);
    Json recipe = Json::object({{"settings", outline}, {"flags", Json::object()}});
    for (const std::string& name : files_in(folder_ + "/build/.cmake/api/v1/reply")) {
      const std::string path = concat({folder_, "/build/.cmake/api/v1/reply/", name});
      const Json reply = must(parse_message(must(disk_.read(path, max_file_bytes)), "CMake"));
      if (name.starts_with("target-")) read_target(reply, recipe.at("flags"));
      if (name.starts_with("toolchains-")) read_compiler(reply, recipe);
      if (name.starts_with("cmakeFiles-")) read_inputs(reply);
      if (!name.starts_with("cache-")) continue;
      for (const Json& entry : items_of(reply, "entries")) {
        if (entry.at("name") == "CMAKE_NM") recipe.set("nm", entry.at("value"));
      }
    }
    recipe.set("inputs", words_json(inputs_));
    recipe.set("stamp", stamp_all(engine_, inputs_));
    return recipe;
  }

private:
  void configure(const Json& outline) {
    for (const char* const file : {"game/src/a.cpp", "game/view/b.cpp"}) {
      must(disk_.write(join_path(folder_, file), ""));
    }
    if (outline.contains(scripts_mark)) must(disk_.write(folder_ + "/game/src/c.lua", ""));
    must(disk_.write(folder_ + "/game/project.json", to_string(outline)));
    for (const char* const query : {"codemodel-v2", "toolchains-v1", "cmakeFiles-v1", "cache-v2"}) {
      must(disk_.write(concat({folder_, "/build/.cmake/api/v1/query/", query}), ""));
    }
    const ChildExit exit = must(run_child(
        {.command = {engine_.cmake, "-B", folder_ + "/build", "-S", engine_.folder + "/game",
                     "-GNinja", "-DCMAKE_MAKE_PROGRAM=" + engine_.ninja,
                     "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON",
                     concat({"-DTICKWORK_PROJECT=", folder_, "/game"})},
         .working_folder = folder_,
         .cancel = job_.cancel_token()}));
    if (exit.succeeded()) return;
    throw Fault({.code = "build.configure",
                 .message = concat({"CMake ", describe(exit), ":\n", plain_text(exit.errors)}),
                 .remedy = "'tickwork doctor' lists what this machine lacks. In a checkout, go "
                           "through ./dev, which brings the engine up to date.",
                 .step = "compile"});
  }

  [[nodiscard]] bool is_the_probes(std::string_view text) const {
    return text.find(folder_) != std::string_view::npos;
  }

  void add_fragments(std::span<const Json> fragments, Words& words) const {
    for (const Json& fragment : fragments) {
      for (std::string& word : split_words(fragment.at("fragment").as_string())) {
        if (!is_the_probes(word)) words.push_back(std::move(word));
      }
    }
  }

  void read_target(const Json& target, Json& flags) const {
    Words words;
    if (const Json* const link = target.find("link")) {
      add_fragments(items_of(*link, "commandFragments"), words);
    } else if (const auto groups = items_of(target, "compileGroups"); !groups.empty()) {
      add_fragments(items_of(groups[0], "compileCommandFragments"), words);
      for (const Json& define : items_of(groups[0], "defines")) {
        words.push_back("-D" + define.at("define").as_string());
      }
      for (const Json& include : items_of(groups[0], "includes")) {
        const std::string& path = include.at("path").as_string();
        if (is_the_probes(path)) continue;
        words.push_back((include.contains("isSystem") ? "-isystem" : "-I") + path);
      }
    } else {
      return;
    }
    flags.set(target.at("name").as_string(), words_json(words));
  }

  void read_compiler(const Json& reply, Json& recipe) {
    for (const Json& toolchain : items_of(reply, "toolchains")) {
      if (toolchain.at("language") != "CXX") continue;
      const Json& compiler = toolchain.at("compiler");
      for (const char* const key : {"path", "id", "version"}) recipe.set(key, compiler.at(key));
      inputs_.push_back(compiler.at("path").as_string());
    }
  }

  void read_inputs(const Json& reply) {
    for (const Json& input : items_of(reply, "inputs")) {
      const std::string path = join_path(engine_.folder + "/game", input.at("path").as_string());
      if (!input.contains("isCMake") && !is_the_probes(path)) inputs_.push_back(path);
    }
  }

  Job& job_;
  const EngineBuild& engine_;
  Disk disk_;
  std::string folder_;
  Words inputs_;
};

/// Nothing if it is damaged, or the engine has changed since.
std::optional<Recipe> read_recipe(const Json& json, const EngineBuild& engine) {
  Diagnostics problems;
  ObjectReader reader(json, "the recipe", problems);
  Recipe recipe{.compiler = std::string(reader.string("path")),
                .compiler_id = std::string(reader.string("id")),
                .compiler_version = std::string(reader.string("version")),
                .nm = std::string(reader.string("nm", "nm"))};
  for (const JsonMember& target : reader.object("flags")) {
    recipe.flags[target.key] = read_words(target.value.items(), "a flag", problems);
  }
  const Words inputs = read_words(reader.array("inputs"), "a file", problems);
  if (!problems.empty() || recipe.compiler.empty() || !recipe.flags.contains("game_gameplay") ||
      reader.string("stamp") != stamp_all(engine, inputs)) {
    return std::nullopt;
  }
  return recipe;
}

}  // namespace

Recipe load_recipe(Job& job, const EngineBuild& engine, const CodeSnapshot& code) {
  const Json outline = outline_of_settings(code);
  const std::string path = concat({job.work_folder, "/build-", engine.name, "/recipe.json"});
  if (!job.request.clean && job.disk.exists(path)) {
    const Result<Json> kept = parse_message(must(job.disk.read(path, max_file_bytes)), "recipe");
    const bool fits = kept && kept->contains("settings") && kept->at("settings") == outline;
    if (std::optional<Recipe> recipe = fits ? read_recipe(*kept, engine) : std::nullopt) {
      return std::move(*recipe);
    }
  }
  job.show_progress("Configuring");
  const Stopwatch stopwatch;
  const Json answer = Probe(job, engine).ask(outline);
  std::optional<Recipe> recipe = read_recipe(answer, engine);
  if (!recipe) {
    throw Fault({.code = "build.configure",
                 .message = "CMake did not say how to compile a game",
                 .remedy = "Use CMake 3.25 or later.",
                 .place = {.file = engine.folder}});
  }
  must(job.disk.write(path, to_string(answer, JsonStyle::readable)));
  job.add_step({.kind = "compile",
                .name = "configure",
                .ran = true,
                .reason = "the flags for this engine and these settings were not known",
                .duration_ms = stopwatch.elapsed_ms()});
  return std::move(*recipe);
}

Words split_words(std::string_view text) {
  Words words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == ' ' && quote == 0) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (letter == '\\' && quote != '\'' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  return words;
}

}  // namespace tw::build
