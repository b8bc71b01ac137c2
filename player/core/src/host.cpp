#include "host.hpp"

#include <algorithm>

#include <tickwork/entity/proxy.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/model/command_input.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/process/message.hpp>

#include "flags.hpp"
#include "system.hpp"

namespace tw {
namespace {

/// A folder that links to its own parent would have no end.
constexpr int max_folder_depth = 16;

void add_files(FileSystem& files, std::string_view root, const std::string& below, int depth,
               std::vector<std::string>& found) {
  const Result<std::vector<FileInfo>> entries = files.list(join_path(root, below));
  if (!entries || depth > max_folder_depth) return;
  for (const FileInfo& entry : *entries) {
    if (entry.name.starts_with('.')) continue;
    const std::string path = join_path(below, entry.name);
    if (entry.kind == FileKind::folder) add_files(files, root, path, depth + 1, found);
    if (entry.kind == FileKind::file) found.push_back(path);
  }
}

}  // namespace

std::vector<std::string> files_under(FileSystem& files, std::string_view folder) {
  std::vector<std::string> found;
  add_files(files, folder, "", 0, found);
  return found;
}

Game linked_game(const Host& host, const GameSetup& setup) {
  return {.content = &host.content,
          .fingerprint = fingerprint_of(host.content, content_source_hash(host.options.content)),
          .start = [](World& world,
                      std::string_view scene) { return start_game(world, Name::intern(scene)); },
          .prepare =
              [setup](World& world) {
                return world.run([&] {
                  if (!setup.drawn) use_proxy_stand_ins(world);
                  // The runtime takes a seed of 0 to mean no shuffle.
                  if (setup.shuffle_seed)
                    shuffle_messages(hash_combine(0, *setup.shuffle_seed) | 1U);
                });
              }};
}

ParsedScript read_script(const Host& host, std::string_view path) {
  const Result<std::string> text = host.files.read(path, max_script_bytes);
  if (!text) return {.problems = {text.error()}};
  if (looks_like_replay(*text)) {
    return {.problems = {{.code = "script.foreign",
                          .message = "this is a replay, not an input script",
                          .remedy = "Play it with 'tickwork replay'.",
                          .place = {.file = std::string(path)}}}};
  }
  const auto encode = [](std::string_view name, const Json& fields) {
    return command_from_json(Json::object({{std::string(name), fields}}));
  };
  return parse_input_script(*text, path, host.content,
                            {.players = host.options.players, .encode_command = encode});
}

Result<int> player_count(const Host& host) {
  const Settings& settings = host.content.settings;
  const int players = host.options.players.value_or(settings.players);
  if (players <= settings.max_players) return players;
  return failure(
      wrong_call({"--players is ", players, ", but the game takes at most ", settings.max_players},
                 "Raise max_players in project.json."));
}

std::unique_ptr<SyncTest> make_sync_test(SyncMode mode, const Game& game) {
  if (mode == SyncMode::rollback) return std::make_unique<RollbackTest>(gameplay_statics());
  if (mode == SyncMode::save) return std::make_unique<SaveTest>(game);
  return nullptr;
}

std::string own_file(const Host& host, std::string_view name) {
  // A shipped game may be started from anywhere, and must leave nothing there.
  const std::string_view package = parent_path(host.options.content);
  const bool is_shipped =
      host.options.project == "." && host.files.exists(join_path(package, "tickwork-package.json"));
  const std::string folder = join_path(is_shipped ? package : host.options.project, ".tickwork");
  const std::string ignore_list = join_path(folder, ".gitignore");
  if (!host.files.exists(ignore_list) && host.files.create_folders(folder)) {
    // Whoever writes the file itself will report a folder that cannot be written.
    [[maybe_unused]] const Result<> written = host.files.write_atomically(ignore_list, "*\n");
  }
  return join_path(folder, name);
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(text);
  }
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

Diagnostic interruption() { return {.code = "player.interrupted", .message = "interrupted"}; }

}  // namespace tw
