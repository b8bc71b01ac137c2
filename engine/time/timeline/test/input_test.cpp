#include <tickwork/random_play/random_play.hpp>
#include <tickwork/timeline/input_script.hpp>

#include "fixture.hpp"

TW_RANDOM_PLAY(turn) {
  if (turn.world.seed() == 77) {
    turn.input.commands.push_back({.player = static_cast<std::uint8_t>(turn.player)});
  }
}

namespace toy {
namespace {

tw::Result<std::vector<std::byte>> encode_size(std::string_view name, const tw::Json& fields) {
  if (name != "Buy") return tw::failure({.code = "command.unknown"});
  return std::vector<std::byte>(fields.size());
}

tw::ParsedScript parse(std::string_view text) {
  return tw::parse_input_script(text, "a.input", content(), {.encode_command = encode_size});
}

std::vector<tw::InputStep> steps_of(std::string_view text) {
  const tw::ParsedScript script = parse(text);
  if (script.input == nullptr) throw std::runtime_error(to_string(script.problems.at(0)));
  const tw::World world;
  std::vector<tw::InputStep> steps(*script.input->length());
  for (tw::InputStep& step : steps) step = script.input->next(world);
  return steps;
}

/// A digit for each tick's held buttons, and '<' for a step back.
std::string held_in(std::string_view text) {
  std::string digits;
  for (const tw::InputStep& step : steps_of(text)) {
    digits += step.rewind ? '<' : static_cast<char>('0' + step.input.players[0].held);
  }
  return digits;
}

TEST(Scripts, statements_act_on_the_ticks_that_they_say) {
  EXPECT_EQ(held_in("wait 2\nhold fire\nwait 2 ticks\ntap pause\nrelease fire"), "001130");
  EXPECT_EQ(held_in("at 3\nhold fire pause\nat 5\nrelease"), "00330");
  EXPECT_EQ(held_in("wait 0.05 seconds"), "000");
  EXPECT_EQ(held_in("repeat 2\n repeat 2\n  tap fire\n end\n wait 1\nend"), "110110");
  EXPECT_EQ(held_in("wait 4\nrewind 3\nat 3\ntap fire"), "0000<<<01");
  EXPECT_EQ(held_in("# nothing\n"), "");
}

TEST(Scripts, taps_in_a_row_are_each_a_press) {
  const tw::ParsedScript script = parse("tap fire\ntap fire\nhold fire\ntap fire");
  tw::MemoryFileSystem files;
  const tw::Game game = make_game();
  const auto session = must(tw::Session::play(game, files));
  for (int tick = 0; tick < 3; ++tick) must(session->advance(*script.input));
  EXPECT_EQ(session->world().find_part<Range>()->shots.size(), 3);
}

TEST(Scripts, axes_and_the_pointer_last_but_motion_and_commands_do_not) {
  const auto steps = steps_of(R"(seed 5
      set move -1
      player 2
      pointer 320, 180
      motion 3 -4
      command Buy {"a": "#", "b": 2}  # Two fields.
      wait 2
      leave)");
  ASSERT_EQ(steps.size(), 3);
  const tw::PlayerInput moving{
      .present = true, .pointer_x = 320, .pointer_y = 180, .motion_x = 3, .motion_y = -4};
  EXPECT_EQ(steps[0].input.players[1], moving);
  EXPECT_EQ(steps[0].input.commands.at(0), (tw::CommandInput{1, std::vector<std::byte>(2)}));
  EXPECT_EQ(steps[1].input.players[1].pointer_x, 320);
  EXPECT_EQ(steps[1].input.players[1].motion_x, 0);
  EXPECT_TRUE(steps[1].input.commands.empty());
  EXPECT_FALSE(steps[2].input.players[1].present);
  EXPECT_EQ(steps[2].input.players[0].axes[0], -32767);
  EXPECT_EQ(parse("seed 5").setup.seed, 5);
}

TEST(Scripts, a_file_as_editors_save_it_reads_like_a_clean_one) {
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string_view("wait 1\r\ntap fire\r\n")) utf16 += {letter, '\0'};
  for (const std::string& text : std::vector<std::string>{
           utf16, "\xef\xbb\xbfwait 1\r\ntap fire\r\n", "wait 1\rtap fire",
           "WAIT\t+01 \n\nTap fire#x", "# caf\xe9\nwait\302\2401\ntap fire\n\x1a"}) {
    EXPECT_EQ(held_in(text), "01") << text;
  }
}

TEST(Scripts, each_mistake_is_reported_with_its_place_and_a_remedy) {
  const std::pair<const char*, const char*> cases[] = {
      {"wait 1\n  tpa fire", "a.input:2:3: error: 'tpa' is not a statement"},
      {"tap fier", "Did you mean 'fire'?"},
      {"hold move", "'set move 1'"},
      {"set move 2", "a.input:1:10: error: '2' is not an axis's value"},
      {"set move 0,5", "'.' for the decimal point"},
      {"wait", "script.incomplete"},
      {"wait 1.5", "'1.5 seconds'"},
      {"wait 1 ticks more", "script.extra_words"},
      {"wait 5\nat 5", "script.tick_passed"},
      {"wait 5\nrewind 6", "script.rewind_too_far"},
      {"repeat 2\nwait 1", "a.input:1:1: error: this 'repeat' has no 'end'"},
      {"repeat 2\nhold fire\nend", "script.timeless_repeat"},
      {"end", "script.stray_end"},
      {"player 3", "from 1 to 2"},
      {"wait 1\nseed 4", "script.late_setup"},
      {"scene nowhere", "script.unknown_scene"},
      {"command Sell", "command.unknown"},
      {R"(command Buy {"a" 1})", "a.input:1:18:"},
      {"repeat 1000000\nrepeat 1000000\nwait 1\nend\nend", "script.too_long"}};
  for (const auto& [text, expected] : cases) {
    const tw::ParsedScript script = parse(text);
    EXPECT_EQ(script.input, nullptr);
    ASSERT_EQ(script.problems.size(), 1) << text;
    EXPECT_THAT(to_string(script.problems[0]), HasSubstr(expected));
  }
  EXPECT_EQ(parse("a\nb\nc").problems.size(), 3);
}

TEST(RandomInputs, they_start_the_game_never_quit_and_soon_undo_a_pause) {
  const tw::World world;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    tw::RandomInput input(content(), seed, 1);
    int first_fire = 0;
    int pauses = 0;
    int paused_at = 0;
    for (int tick = 1; tick <= 10'000; ++tick) {
      const tw::InputStep& step = input.next(world);
      const tw::PlayerInput& player = step.input.players[0];
      if (first_fire == 0 && (player.held & 1U) != 0) first_fire = tick;
      if ((player.held & 2U) != 0 && ++pauses % 2 == 1) paused_at = tick;
      ASSERT_TRUE(pauses % 2 == 0 || tick - paused_at <= 30);
      ASSERT_TRUE(!step.rewind && (player.held & 4U) == 0 && !step.input.players[1].present);
      ASSERT_TRUE(player.pointer_x >= 0 && player.pointer_x < 640);
    }
    EXPECT_THAT(first_fire, testing::AllOf(testing::Gt(0), testing::Le(60)));
    EXPECT_GE(pauses, 2);
  }
}

TEST(RandomInputs, the_game_gets_a_turn_for_each_player) {
  const tw::World world({.seed = 77});
  tw::RandomInput input(content(), 1, 2);
  for (int tick = 0; tick < 2; ++tick) {
    EXPECT_EQ(input.next(world).input.commands, (std::vector<tw::CommandInput>{{0}, {1}}));
  }
}

}  // namespace
}  // namespace toy
