#include <algorithm>
#include <climits>

#include <tickwork/files/path.hpp>
#include <tickwork/pack/cooked.hpp>

#include "malformed.hpp"

namespace tw {
namespace {

void put_ints(std::string& out, std::initializer_list<int> values) {
  for (const int value : values) put_varint(out, static_cast<std::uint64_t>(value));
}

int int_within(ByteCursor& cursor, int min, int max) {
  const auto value = static_cast<int>(cursor.varint(static_cast<std::uint64_t>(max)));
  if (value < min) cursor.refuse();
  return value;
}

void put_place(std::string& out, const Place& place) {
  put_text(out, place.file);
  put_ints(out, {place.line, place.column});
}

Place read_place(ByteCursor& cursor, std::string_view folder) {
  const std::string_view file = cursor.text();
  return {.file = file.empty() ? std::string() : join_path(folder, file),
          .line = int_within(cursor, 0, INT_MAX),
          .column = int_within(cursor, 0, INT_MAX)};
}

void put_bindings(std::string& out, const std::vector<BindingText>& bindings) {
  put_varint(out, bindings.size());
  for (const BindingText& binding : bindings) {
    put_text(out, binding.text);
    put_place(out, binding.place);
  }
}

std::vector<BindingText> read_bindings(ByteCursor& cursor, std::string_view folder) {
  std::vector<BindingText> bindings(cursor.count(4));
  for (BindingText& binding : bindings) {
    binding = {.text = std::string(cursor.text()), .place = read_place(cursor, folder)};
  }
  return bindings;
}

void read_general(ByteCursor& cursor, Settings& settings, std::string_view folder) {
  settings.name = cursor.text();
  settings.start_scene = Name::intern(cursor.text());
  settings.start_scene_place = read_place(cursor, folder);
  settings.tick_rate = int_within(cursor, 1, 1000);
  settings.world_memory_mb = int_within(cursor, 1, 4096);
  settings.players = int_within(cursor, 1, max_project_players);
  settings.max_players = int_within(cursor, settings.players, max_project_players);
  settings.view_size = {int_within(cursor, 1, 16384), int_within(cursor, 1, 16384)};
  settings.pixel_art = int_within(cursor, 0, 1) != 0;
  settings.rewind_seconds = int_within(cursor, 1, 3600);
  settings.background = cursor.plain<Color>();
  settings.rewind_bindings = read_bindings(cursor, folder);
}

void put_network(std::string& out, const NetworkSettings& network) {
  put_ints(out, {static_cast<int>(network.mode), network.input_delay_ticks + 1,
                 network.rollback_ticks, static_cast<int>(network.late_join),
                 network.max_spectators, network.timeout_seconds, network.relay ? 1 : 0});
}

void read_network(ByteCursor& cursor, NetworkSettings& network) {
  network = {.mode = static_cast<NetMode>(int_within(cursor, 0, 1)),
             .input_delay_ticks = int_within(cursor, 0, max_input_delay_ticks + 1) - 1,
             .rollback_ticks = int_within(cursor, 1, max_rollback_ticks),
             .late_join = static_cast<LateJoin>(int_within(cursor, 0, 3)),
             .max_spectators = int_within(cursor, 0, max_match_spectators),
             .timeout_seconds = int_within(cursor, 1, 3600),
             .relay = int_within(cursor, 0, 1) != 0};
}

void read_module_data(ByteCursor& cursor, Content& content, std::string_view folder) {
  const Name name = Name::intern(cursor.text());
  if (Result<Json> json = read_cooked_json(cursor.text(), folder)) {
    content.add_data(name, *std::move(json));
  } else {
    cursor.refuse();
  }
}

void read_action(ByteCursor& cursor, Content& content, std::string_view folder) {
  Action action{.name = Name::intern(cursor.text()),
                .kind = static_cast<ActionKind>(cursor.varint(1)),
                .bindings = read_bindings(cursor, folder),
                .random_weight = cursor.plain<float>()};
  const int limit = action.kind == ActionKind::axis ? max_axis_actions : max_button_actions;
  if (content.action(action.name) == nullptr && action.random_weight >= 0 &&
      action.random_weight <= 1 &&
      std::ranges::count(content.actions(), action.kind, &Action::kind) < limit) {
    content.add_action(std::move(action));
  } else {
    cursor.refuse();
  }
}

void read_key(ByteCursor& cursor, Content& content, std::string_view folder) {
  DeclaredKey key{.name = Name::intern(cursor.text()),
                  .type = std::string(cursor.text()),
                  .description = std::string(cursor.text()),
                  .place = read_place(cursor, folder)};
  if (std::ranges::count(declared_key_types, key.type) == 0) cursor.refuse();
  content.add_key(std::move(key));
}

}  // namespace

std::string write_cooked_settings(const Content& content) {
  const Settings& settings = content.settings;
  std::string out;
  put_text(out, settings.name);
  put_text(out, settings.start_scene.text());
  put_place(out, settings.start_scene_place);
  put_ints(out, {settings.tick_rate, settings.world_memory_mb, settings.players,
                 settings.max_players, settings.view_size.x, settings.view_size.y,
                 settings.pixel_art ? 1 : 0, settings.rewind_seconds});
  put_plain(out, settings.background);
  put_bindings(out, settings.rewind_bindings);
  put_network(out, settings.network);
  put_varint(out, content.actions().size());
  for (const Action& action : content.actions()) {
    put_text(out, action.name.text());
    put_varint(out, static_cast<std::uint64_t>(action.kind));
    put_bindings(out, action.bindings);
    put_plain(out, action.random_weight);
  }
  put_varint(out, content.keys().size());
  for (const DeclaredKey& key : content.keys()) {
    put_text(out, key.name.text());
    put_text(out, key.type);
    put_text(out, key.description);
    put_place(out, key.place);
  }
  put_varint(out, content.data_files().size());
  for (const JsonAsset& data : content.data_files()) {
    put_text(out, data.name.text());
    put_text(out, write_cooked_json(data.json, data.json.position().file));
  }
  return out;
}

Result<> read_cooked_settings(std::string_view bytes, Content& content, std::string_view folder) {
  ByteCursor cursor(bytes);
  read_general(cursor, content.settings, folder);
  read_network(cursor, content.settings.network);
  for (std::size_t left = cursor.count(); left != 0 && cursor.ok(); --left) {
    read_action(cursor, content, folder);
  }
  for (std::size_t left = cursor.count(); left != 0 && cursor.ok(); --left) {
    read_key(cursor, content, folder);
  }
  for (std::size_t left = cursor.count(); left != 0 && cursor.ok(); --left) {
    read_module_data(cursor, content, folder);
  }
  const Result<bool> whole = if_read_whole(cursor, "settings file", true);
  return whole ? Result<>() : failure(whole.error());
}

}  // namespace tw
