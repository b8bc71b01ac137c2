#include "settings_file.hpp"

#include <algorithm>
#include <array>

#include <tickwork/core/text.hpp>
#include <tickwork/project/common_values.hpp>

namespace tw {
namespace {

std::vector<BindingText> read_bindings(ObjectReader& owner, Diagnostics& problems) {
  std::vector<BindingText> bindings;
  for (const Json& binding : owner.array("bindings")) {
    if (const auto text = report(read_string(binding, "bindings"), problems)) {
      bindings.push_back({.text = std::string(*text), .place = binding.place()});
    }
  }
  return bindings;
}

void read_action(const JsonMember& member, Content& content, Diagnostics& problems) {
  constexpr std::array<std::string_view, 2> kinds = {"button", "axis"};
  const auto name = report(read_name(member, "actions"), problems);
  if (!name) return;
  ObjectReader reader(member.value, concat({"action '", member.key, "'"}), problems);
  const auto kind = static_cast<ActionKind>(reader.choice("type", kinds));
  Action action{.name = *name,
                .kind = kind,
                .bindings = read_bindings(reader, problems),
                .random_weight = reader.number("random_weight", 1, 0, 1)};
  reader.refuse_unknown_keys();

  const bool is_axis = kind == ActionKind::axis;
  const int limit = is_axis ? max_axis_actions : max_button_actions;
  if (std::ranges::count(content.actions(), kind, &Action::kind) < limit) {
    content.add_action(std::move(action));
    return;
  }
  problems.push_back({.code = "project.too_many_actions",
                      .message = concat({"'", member.key, "' is past the limit of ", limit,
                                         is_axis ? " axes" : " buttons"}),
                      .remedy = "Let one action serve several ends, or send a command instead.",
                      .place = member.place()});
}

bool is_identifier(std::string_view name) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  return !name.empty() && name.front() >= 'A' && name.front() != '_' &&
         name.find_first_not_of(allowed) == std::string_view::npos;
}

void read_key(const JsonMember& member, Content& content, Diagnostics& problems) {
  if (!is_identifier(member.key)) {
    problems.push_back({.code = "project.bad_key_name",
                        .message = concat({"the key '", member.key, "' cannot be a name in C++"}),
                        .remedy = "Start with a letter, and use only a-z, A-Z, 0-9 and '_'.",
                        .place = member.place()});
    return;
  }
  DeclaredKey key{.name = Name::intern(member.key), .place = member.place()};
  const Json* type = &member.value;
  if (member.value.is_object()) {
    ObjectReader reader(member.value, concat({"key '", member.key, "'"}), problems);
    type = reader.required("type");
    key.description = reader.string("description");
    reader.refuse_unknown_keys();
  }
  if (type == nullptr) return;
  if (const auto index = report(read_choice(*type, "type", declared_key_types), problems)) {
    key.type = declared_key_types[*index];
    content.add_key(std::move(key));
  }
}

void read_view(const Json& view, Settings& settings, Diagnostics& problems) {
  constexpr int max_view_side = 16384;
  ObjectReader reader(view, "'view'", problems);
  if (const Json* size = reader.optional("size")) {
    std::array<int, 2> sides{};
    if (const Result<> read =
            read_ints(*size, "size", "[width, height]", 1, max_view_side, sides)) {
      settings.view_size = {sides[0], sides[1]};
    } else {
      problems.push_back(read.error());
    }
  }
  settings.pixel_art = reader.boolean("pixel_art", settings.pixel_art);
  if (const Json* background = reader.optional("background")) {
    const auto color = parse_color(background->is_string() ? background->as_string() : "");
    if (!color) problems.push_back(wrong_type(*background, "background", "a colour, \"#rrggbb\""));
    settings.background = color.value_or(settings.background);
  }
  reader.refuse_unknown_keys();
}

void read_rewind(const Json& rewind, Settings& settings, Diagnostics& problems) {
  ObjectReader reader(rewind, "'rewind'", problems);
  settings.rewind_bindings = read_bindings(reader, problems);
  settings.rewind_seconds = reader.integer("seconds", settings.rewind_seconds, 1, 3600);
  reader.refuse_unknown_keys();
}

/// The simulation knows the fields, and reads them as data.
void read_physics(const Json& physics, Content& content, Diagnostics& problems) {
  ObjectReader reader(physics, "'physics'", problems);
  if (const Json* flat = reader.optional("2d")) content.add_data("tw:physics_2d", *flat);
  if (const Json* solid = reader.optional("3d")) content.add_data("tw:physics_3d", *solid);
  reader.refuse_unknown_keys();
}

void read_lua(const Json& lua, Content& content, Diagnostics& problems) {
  ObjectReader reader(lua, "'lua'", problems);
  reader.integer("memory_mb", 1, 1, 1024);
  reader.integer("instructions_per_tick", 1000, 1000, 2'000'000'000);
  reader.refuse_unknown_keys();
  content.add_data("tw:lua", lua);
}

void read_network(const Json& object, NetworkSettings& network, Diagnostics& problems) {
  constexpr std::array<std::string_view, 2> modes = {"rollback", "lockstep"};
  constexpr std::array<std::string_view, 4> late_joins = {"auto", "replay", "save", "off"};
  ObjectReader reader(object, "'network'", problems);
  network.mode = static_cast<NetMode>(reader.choice("mode", modes));
  network.input_delay_ticks =
      reader.integer("input_delay", network.input_delay_ticks, 0, max_input_delay_ticks);
  network.rollback_ticks =
      reader.integer("rollback_window", network.rollback_ticks, 1, max_rollback_ticks);
  network.late_join = static_cast<LateJoin>(reader.choice("late_join", late_joins));
  network.max_spectators =
      reader.integer("max_spectators", network.max_spectators, 0, max_match_spectators);
  network.timeout_seconds = reader.integer("timeout_seconds", network.timeout_seconds, 1, 3600);
  network.relay = reader.boolean("relay", network.relay);
  reader.refuse_unknown_keys();
}

void read_general(ObjectReader& reader, Settings& settings, Diagnostics& problems) {
  settings.name = std::string(reader.string("name", settings.name));
  if (const Json* scene = reader.optional("start_scene")) {
    settings.start_scene = report(read_name(*scene, "start_scene"), problems).value_or(Name{});
    settings.start_scene_place = scene->place();
  }
  settings.tick_rate = reader.integer("tick_rate", settings.tick_rate, 1, 1000);
  settings.world_memory_mb = reader.integer("world_memory_mb", settings.world_memory_mb, 1, 4096);
  settings.players = reader.integer("players", settings.players, 1, max_project_players);
  settings.max_players =
      reader.integer("max_players", settings.players, settings.players, max_project_players);
}

}  // namespace

ContentRules read_settings_file(const Json& file, Content& content, Diagnostics& problems) {
  ObjectReader reader(file, "the project", problems);
  if (!read_format(reader, problems)) return {};
  read_general(reader, content.settings, problems);
  if (const Json* view = reader.optional("view")) read_view(*view, content.settings, problems);
  for (const JsonMember& action : reader.object("actions")) read_action(action, content, problems);
  if (const Json* rewind = reader.optional("rewind")) {
    read_rewind(*rewind, content.settings, problems);
  }
  if (const Json* physics = reader.optional("physics")) read_physics(*physics, content, problems);
  if (const Json* lua = reader.optional("lua")) read_lua(*lua, content, problems);
  if (const Json* network = reader.optional("network")) {
    read_network(*network, content.settings.network, problems);
  }
  for (const JsonMember& key : reader.object("keys")) read_key(key, content, problems);

  ContentRules rules = read_content_rules(reader, problems);
  reader.refuse_unknown_keys();
  return rules;
}

}  // namespace tw
