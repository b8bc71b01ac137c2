#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/process/mask.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw {
namespace {

constexpr std::string_view game_flag_prefix = "game_";

constexpr std::array<std::string_view, mask::built_in_count> flag_names{
    "disabled",       "sleeping",      "transitioning", "player",   "enemy",      "npc",
    "interactive",    "collectible",   "environmental", "camera",   "ui",         "audio",
    "visual_effects", "game_logic",    "game_menu",     "pausable", "persistent", "temporary",
    "critical",       "task_complete", "debugging",     "container"};

std::optional<Mask> flag_named(std::string_view name) {
  for (std::size_t bit = 0; bit < flag_names.size(); ++bit) {
    if (flag_names[bit] == name) return Mask{std::uint64_t{1} << bit};
  }
  if (!name.starts_with(game_flag_prefix)) return std::nullopt;
  int number = -1;
  const char* const last = name.data() + name.size();
  const bool whole =
      std::from_chars(name.data() + game_flag_prefix.size(), last, number).ptr == last;
  if (!whole || number < 0 || number >= mask::game_count) return std::nullopt;
  return mask::game(number);
}

}  // namespace

void Mask::tw_write(ValueWriter& writer) const {
  writer.begin_array(true);
  for (std::size_t bit = 0; bit < flag_names.size(); ++bit) {
    if (has({std::uint64_t{1} << bit})) writer.text(flag_names[bit]);
  }
  for (int number = 0; number < mask::game_count; ++number) {
    if (has(mask::game(number))) writer.text(concat({game_flag_prefix, number}));
  }
  writer.end_array();
}

void Mask::tw_read(ValueReader& reader, const Json& json) {
  if (!reader.expect_array(json)) return;
  bits = 0;
  for (const Json& item : json.items()) {
    if (!item.is_string()) {
      reader.wrong_type(item, "a list of flag names");
    } else if (const std::optional<Mask> flag = flag_named(item.as_string())) {
      bits |= flag->bits;
    } else {
      const AllowHeap allow;
      reader.error(item, "process.unknown_flag", {"a mask has no flag '", item.as_string(), "'"},
                   {suggest_name(item.as_string(), flag_names),
                    " The game's own are game_0 to game_", mask::game_count - 1, "."});
    }
  }
}

}  // namespace tw
