#include <algorithm>
#include <array>

#include <tickwork/timeline/input_script.hpp>

#include "input_codec.hpp"
#include "script_line.hpp"
#include "script_program.hpp"

namespace tw {
namespace {

constexpr std::int64_t max_script_ticks = 1'000'000'000;
constexpr std::size_t max_script_problems = 50;
constexpr std::size_t max_script_instructions = 1'000'000;

class ScriptParser {
public:
  ScriptParser(const Content& content, const ScriptOptions& options)
      : content_(content), options_(options) {}

  ParsedScript parse(std::string_view text, std::string_view path) {
    for (int number = 1; !text.empty() && script_.problems.size() < max_script_problems; ++number) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      ScriptLine line(text.substr(0, end), path, number, script_.problems);
      text.remove_prefix(std::min(end + 1, text.size()));
      if (!line.at_end()) statement(line);
      if (program_.instructions.size() > max_script_instructions ||
          program_.length > max_script_ticks) {
        line.refuse("script.too_long", {"a script may have up to ", max_script_instructions,
                                        " statements, and last ", max_script_ticks, " ticks"});
        return std::move(script_);
      }
    }
    return finish();
  }

private:
  using Kind = ScriptInstruction::Kind;

  struct Repeat {
    std::int64_t count = 0;
    std::size_t first_instruction = 0;
    std::int64_t length_before = 0;
    std::int64_t tick_before = 0;
    Place place;
  };

  void statement(ScriptLine& line) {
    using Reader = void (ScriptParser::*)(ScriptLine&);
    static constexpr std::pair<std::string_view, Reader> statements[] = {
        {"wait", &ScriptParser::wait},       {"at", &ScriptParser::at},
        {"tap", &ScriptParser::tap},         {"hold", &ScriptParser::hold},
        {"release", &ScriptParser::release}, {"set", &ScriptParser::set},
        {"pointer", &ScriptParser::pointer}, {"motion", &ScriptParser::motion},
        {"command", &ScriptParser::command}, {"player", &ScriptParser::player},
        {"leave", &ScriptParser::leave},     {"rewind", &ScriptParser::rewind},
        {"repeat", &ScriptParser::repeat},   {"end", &ScriptParser::end},
        {"seed", &ScriptParser::seed},       {"scene", &ScriptParser::scene},
        {"players", &ScriptParser::players}};
    const std::string verb = line.keyword("a statement");
    std::vector<std::string_view> verbs;
    for (const auto& [name, read] : statements) {
      if (name == verb) {
        (this->*read)(line);
        line.expect_end();
        return;
      }
      verbs.push_back(name);
    }
    line.refuse("script.unknown_statement", {"'", verb, "' is not a statement"},
                verb == "press" ? "Use 'tap' for one tick, or 'hold' until 'release'."
                                : suggest_name(verb, verbs));
  }

  void add(Kind kind, std::int64_t first = 0, std::int64_t second = 0) {
    program_.instructions.push_back(
        {.kind = kind, .player = player_, .first = first, .second = second});
    if (kind != Kind::end_repeat) unspent_ = true;
  }

  void pass_ticks(std::int64_t ticks) {
    if (ticks == 0) return;
    add(Kind::wait, ticks);
    program_.length += ticks;
    tick_ += ticks;
    unspent_ = false;
  }

  /// "30", "30 ticks" or "0.5 seconds".
  std::int64_t duration_ticks(ScriptLine& line) const {
    const double amount = line.number("a duration", 0, max_script_ticks);
    const auto whole = static_cast<std::int64_t>(amount);
    const std::string unit = line.at_end() ? "ticks" : line.keyword("a unit");
    if (unit == "seconds" || unit == "second" || unit == "s") {
      return (static_cast<std::int64_t>(2 * amount * content_.settings.tick_rate) + 1) / 2;
    }
    if (unit != "ticks" && unit != "tick") {
      line.refuse("script.bad_unit", {"'", unit, "' is not a unit"}, "Use 'ticks' or 'seconds'.");
    } else if (static_cast<double>(whole) != amount) {
      line.refuse("script.bad_number", {amount, " is not a whole number of ticks"},
                  concat({"For seconds, write '", amount, " seconds'."}));
    }
    return whole;
  }

  const Action* action(ScriptLine& line, ActionKind kind) const {
    const std::string_view name = line.word(kind == ActionKind::axis ? "an axis" : "a button");
    const std::span<const Action> actions = content_.actions();
    const auto found =
        std::ranges::find(actions, name, [](auto& each) { return each.name.text(); });
    if (found == actions.end()) {
      line.refuse("script.unknown_action", {"the project has no action '", name, "'"},
                  content_.suggest(AssetKind::action, name));
    } else if (found->kind == kind) {
      return &*found;
    } else if (kind == ActionKind::axis) {
      line.refuse("script.wrong_action", {"'", name, "' is a button"}, "Use 'tap' or 'hold'.");
    } else {
      line.refuse("script.wrong_action", {"'", name, "' is an axis"},
                  concat({"Give it a value from -1 to 1: 'set ", name, " 1'."}));
    }
    return nullptr;
  }

  std::uint32_t buttons(ScriptLine& line) const {
    std::uint32_t mask = 0;
    do {
      if (const Action* button = action(line, ActionKind::button)) {
        mask |= 1U << static_cast<unsigned>(button->index);
      }
    } while (line.ok() && !line.at_end());
    return mask;
  }

  void wait(ScriptLine& line) { pass_ticks(duration_ticks(line)); }

  void at(ScriptLine& line) {
    const std::int64_t tick = line.integer("a tick", 1, max_script_ticks);
    if (!repeats_.empty()) {
      line.refuse("script.at_in_repeat", {"'at' cannot be repeated"}, "Use 'wait'.");
    } else if (tick <= tick_) {
      line.refuse("script.tick_passed",
                  {"tick ", tick, " has passed: the script has reached tick ", tick_ + 1});
    } else {
      pass_ticks(tick - 1 - tick_);
    }
    unspent_ = true;
  }

  void tap(ScriptLine& line) {
    add(Kind::tap, buttons(line));
    pass_ticks(1);
  }

  void hold(ScriptLine& line) { add(Kind::hold, buttons(line)); }

  void release(ScriptLine& line) { add(Kind::release, line.at_end() ? UINT32_MAX : buttons(line)); }

  void set(ScriptLine& line) {
    const Action* axis = action(line, ActionKind::axis);
    const auto value = static_cast<float>(line.number("an axis's value", -1, 1));
    if (axis != nullptr) add(Kind::axis, axis->index, quantise_axis(value));
  }

  void add_pixels(Kind kind, ScriptLine& line) {
    const std::int64_t x = line.integer("a number of pixels", INT16_MIN, INT16_MAX);
    add(kind, x, line.integer("a number of pixels", INT16_MIN, INT16_MAX));
  }
  void pointer(ScriptLine& line) { add_pixels(Kind::pointer, line); }
  void motion(ScriptLine& line) { add_pixels(Kind::motion, line); }

  void command(ScriptLine& line) {
    const std::string_view name = line.word("a command's name");
    if (!options_.encode_command) line.refuse("script.no_commands", {"this game has no commands"});
    if (++command_count_ > max_commands_per_tick / 2) {
      line.refuse("script.too_long",
                  {"a script may hold ", max_commands_per_tick / 2, " commands"});
    }
    if (!line.ok()) return;
    const std::string_view text = line.rest();
    Result<std::vector<std::byte>> bytes =
        (text.empty() ? Json::object() : parse_json(text, "")).and_then([&](const Json& fields) {
          return options_.encode_command(name, fields);
        });
    if (!bytes) {
      line.refuse(std::move(bytes.error()));
      return;
    }
    add(Kind::command);
    program_.instructions.back().command = std::move(*bytes);
  }

  void player(ScriptLine& line) {
    player_ = static_cast<std::uint8_t>(
        line.integer("a player of this game", 1, content_.settings.max_players) - 1);
    add(Kind::join);
  }

  void leave(ScriptLine& /*line*/) { add(Kind::leave); }

  void rewind(ScriptLine& line) {
    const std::int64_t ticks = duration_ticks(line);
    if (ticks > tick_) {
      line.refuse("script.rewind_too_far",
                  {"it cannot go back ", ticks, " ticks, as only ", tick_, " have passed"});
      return;
    }
    add(Kind::rewind, ticks);
    program_.length += ticks;
    tick_ -= ticks;
    unspent_ = false;
    script_.rewinds = true;
  }

  void repeat(ScriptLine& line) {
    const Place place = line.place();
    repeats_.push_back({.count = line.integer("a number of times", 1, max_script_ticks),
                        .first_instruction = program_.instructions.size(),
                        .length_before = program_.length,
                        .tick_before = tick_,
                        .place = place});
  }

  void end(ScriptLine& line) {
    if (repeats_.empty()) {
      line.refuse("script.stray_end", {"this 'end' closes no 'repeat'"});
      return;
    }
    const Repeat closed = std::move(repeats_.back());
    repeats_.pop_back();
    if (program_.length == closed.length_before && script_.problems.empty()) {
      line.refuse("script.timeless_repeat", {"no time passes in this 'repeat'"}, "Add a 'wait'.");
    }
    add(Kind::end_repeat, closed.count, static_cast<std::int64_t>(closed.first_instruction));
    program_.length += (program_.length - closed.length_before) * (closed.count - 1);
    tick_ += (tick_ - closed.tick_before) * (closed.count - 1);
    if (tick_ < 0) line.refuse("script.rewind_too_far", {"this 'repeat' goes back past the start"});
  }

  void require_top(ScriptLine& line) const {
    if (program_.instructions.empty()) return;
    line.refuse("script.late_setup", {"this must come before all input"}, "Move it to the top.");
  }

  void seed(ScriptLine& line) {
    require_top(line);
    script_.setup.seed = line.seed();
  }

  void players(ScriptLine& line) {
    require_top(line);
    script_.setup.players = static_cast<int>(
        line.integer("a number of players of this game", 1, content_.settings.max_players));
  }

  void scene(ScriptLine& line) {
    require_top(line);
    const std::string_view name = line.at_end() ? line.word("a scene") : line.rest();
    const auto has_name = [name](const JsonAsset& each) { return each.name.text() == name; };
    if (std::ranges::none_of(content_.scenes(), has_name)) {
      line.refuse("script.unknown_scene", {"the project has no scene '", name, "'"},
                  content_.suggest(AssetKind::scene, name));
    }
    script_.setup.scene = name;
  }

  ParsedScript finish() {
    if (!repeats_.empty()) {
      script_.problems.push_back({.code = "script.unclosed_repeat",
                                  .message = "this 'repeat' has no 'end'",
                                  .place = repeats_.back().place});
    }
    if (unspent_) pass_ticks(1);
    program_.players =
        options_.players.value_or(script_.setup.players.value_or(content_.settings.players));
    if (script_.problems.empty()) script_.input = play_script(std::move(program_));
    return std::move(script_);
  }

  const Content& content_;
  const ScriptOptions& options_;
  ParsedScript script_;
  ScriptProgram program_;
  std::vector<Repeat> repeats_;
  std::int64_t tick_ = 0;
  std::size_t command_count_ = 0;
  std::uint8_t player_ = 0;
  /// Whether a statement still waits for a tick to act in.
  bool unspent_ = false;
};

}  // namespace

ParsedScript parse_input_script(std::string_view text, std::string_view path,
                                const Content& content, const ScriptOptions& options) {
  return ScriptParser(content, options).parse(clean_script_text(text), path);
}

}  // namespace tw
