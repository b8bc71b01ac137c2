#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/audio/soundscape.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/snapshot.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

/// A sine of amplitude one half.
SoundAsset tone(Name name, float hz, float seconds, int rate_hz = 22'050) {
  std::vector<std::int16_t> samples(std::lround(seconds * rate_hz));
  for (std::size_t at = 0; at < samples.size(); ++at) {
    samples[at] = static_cast<std::int16_t>(16384 * std::sin(double{tau} * hz * at / rate_hz));
  }
  const auto frames = static_cast<std::int64_t>(samples.size());
  return {.name = name,
          .rate_hz = rate_hz,
          .frames = frames,
          .loop_end_frame = frames,
          .bytes = std::make_shared<const std::string>(reinterpret_cast<char*>(samples.data()),
                                                       samples.size() * 2)};
}

std::vector<float> render(Mixer& mixer, float seconds) {
  std::vector<float> samples(std::lround(seconds * mixer_rate_hz) * 2);
  mixer.render(samples);
  return samples;
}

/// The amplitude at one frequency.
double level(const std::vector<float>& samples, double hz, int side = 0) {
  double along = 0;
  double across = 0;
  const std::size_t frames = samples.size() / 2;
  for (std::size_t at = 0; at < frames; ++at) {
    const double angle = double{tau} * hz * at / mixer_rate_hz;
    along += samples[(at * 2) + side] * std::cos(angle);
    across += samples[(at * 2) + side] * std::sin(angle);
  }
  return 2 * std::hypot(along, across) / frames;
}

TEST(Mixer, keeps_a_sounds_pitch_and_length_at_any_rate) {
  for (const int rate_hz : {8'000, 44'100, 96'000}) {
    Mixer mixer;
    mixer.start(tone("a", 400, 0.1F, rate_hz), {});
    EXPECT_NEAR(level(render(mixer, 0.095F), 400), 0.5, 0.005) << rate_hz;
    EXPECT_EQ(mixer.voice_count(), 1U);
    render(mixer, 0.006F);
    EXPECT_EQ(mixer.voice_count(), 0U);
  }
}

TEST(Mixer, loops_with_no_gap) {
  Mixer mixer;
  mixer.start(tone("a", 400, 0.01F, 8'000), {.pitch = 2}, {.loops = true});
  EXPECT_NEAR(level(render(mixer, 0.1F), 800), 0.5, 0.005);
}

TEST(Mixer, never_clips_and_keeps_its_loops_when_full) {
  Mixer mixer;
  const SoundAsset sound = tone("a", 400, 0.1F);
  const VoiceId music = mixer.start(sound, {.left = 0.1F, .right = 0.1F}, {.loops = true});
  for (int count = 0; count < 100; ++count) mixer.start(sound, {.right = not_a_number});
  EXPECT_EQ(mixer.voice_count(), max_voices);
  EXPECT_TRUE(mixer.adjust(music, {}));
  EXPECT_THAT(render(mixer, 0.01F), testing::Each(testing::FloatNear(0, 1)));
}

TEST(SoundAsset, reads_back_and_refuses_each_truncation) {
  const std::string cooked = write_cooked(tone("a", 400, 0.001F));
  EXPECT_EQ(write_cooked(read_cooked_sound("a", cooked).value()), cooked);
  for (std::size_t size = 0; size < cooked.size(); ++size) {
    EXPECT_FALSE(read_cooked_sound("a", cooked.substr(0, size)));
  }
}

Content content_with_tones() {
  Content content;
  content.add(tone("low", 400, 1));
  content.add(tone("high", 4000, 1));
  return content;
}

class Sound : public testing::Test {
protected:
  /// What is heard once a frame's changes have settled.
  std::vector<float> frame(SoundTime time = {}) {
    const int player = 0;
    sound.update(world, tracker.update(world, world.tick(), {&player, 1}), listener, time);
    render(sound.mixer(), 0.06F);
    return render(sound.mixer(), 0.02F);
  }

  Content content = content_with_tones();
  World world{{.content = &content}};
  WorldScope scope{world};
  EffectTracker tracker;
  Listener listener;
  Soundscape sound;
};

TEST_F(Sound, plays_once_across_a_rollback_and_stops_when_mispredicted) {
  const Snapshot start = world.snapshot();
  for (int run = 0; run < 5; ++run) {
    world.restore(start);
    ASSERT_TRUE(world.step());
    play_sound("low");
    EXPECT_NEAR(level(frame(), 400), 0.5, 0.01);
  }
  world.restore(start);
  ASSERT_TRUE(world.step());
  EXPECT_EQ(level(frame(), 400), 0);
}

TEST_F(Sound, follows_its_entity_from_ear_to_ear_and_fades_with_distance) {
  const Entity bee = create_entity();
  bee.set_position_3d({-5, 0, 0});
  play_sound("low", {.from = bee});
  std::vector<float> heard = frame();
  EXPECT_GT(level(heard, 400, 0), 3 * level(heard, 400, 1));
  listener.rotation_3d = Quat::around({0, 1, 0}, pi);
  heard = frame();
  EXPECT_GT(level(heard, 400, 1), 3 * level(heard, 400, 0));
  bee.set_position_3d({0, 0, 10});
  EXPECT_NEAR(level(frame(), 400), 0.25, 0.01);
  bee.set_position_3d({0, 0, 51});
  EXPECT_LT(level(frame(), 400), 1e-4);
}

TEST_F(Sound, is_started_by_gameplay_as_the_manual_shows) {
  content.add(tone("sounds/shot", 400, 1));
  content.add(tone("sounds/fanfare", 800, 1));
  content.add(tone("music/battle", 1200, 1));
  const Entity gun = create_entity();
  // [sound]
  tw::play_sound("sounds/shot", {.pitch_spread = 0.1F, .from = gun});
  tw::play_sound("sounds/fanfare", {.bus = "ui", .when_confirmed = true});
  tw::play_music("music/battle", {.volume = 0.6F, .fade_seconds = 2});
  tw::set_bus("effects", {.muffle = 0.8F});  // Under water.
  // [/sound]
  frame();
  EXPECT_EQ(sound.mixer().voice_count(), 3U);
}

TEST_F(Sound, pans_across_a_2d_view) {
  play_sound("low", {.at = Vec2{300, 0}});
  play_sound("high", {.at = Vec2{2000, 0}});
  const std::vector<float> heard = frame();
  EXPECT_GT(level(heard, 400, 1), 1.4 * level(heard, 400, 0));
  EXPECT_EQ(sound.mixer().voice_count(), 1U);
}

TEST_F(Sound, goes_through_each_enclosing_bus_and_the_users_volume) {
  play_sound("low", {.bus = "effects/guns"});
  play_sound("high", {.bus = "voices"});
  set_bus("effects", {.volume = 0.5F});
  set_bus("voices", {.muffle = 1});
  sound.set_volume("master", 0.5F);
  const std::vector<float> heard = frame();
  EXPECT_NEAR(level(heard, 400), 0.125, 0.005);
  EXPECT_LT(level(heard, 4000), 0.025);
}

TEST_F(Sound, crossfades_music_which_plays_on_through_a_pause) {
  play_music("low");
  EXPECT_NEAR(level(frame({.paused = true}), 400), 0.5, 0.01);
  play_music("high", {.fade_seconds = 0.14F});
  const std::vector<float> halfway = frame();
  EXPECT_NEAR(level(halfway, 400), 0.25, 0.03);
  EXPECT_NEAR(level(halfway, 4000), 0.25, 0.03);
  stop_music(0);
  frame();
  EXPECT_EQ(sound.mixer().voice_count(), 0U);
}

TEST_F(Sound, of_an_entity_loops_while_it_lives_and_comes_back_with_it) {
  content.add_scene("main",
                    *parse_json(R"({"entities": [{"id": "fan", "sound": {"sound": "low"}}]})",
                                "main.scene.json"));
  ASSERT_TRUE(load_scene(world, "main"));
  const Snapshot alive = world.snapshot();
  EXPECT_NEAR(level(frame(), 400), 0.5, 0.01);
  find_entity("fan").kill();
  EXPECT_EQ(level(frame(), 400), 0);
  world.restore(alive);
  EXPECT_NEAR(level(frame(), 400), 0.5, 0.01);
}

TEST_F(Sound, with_a_wrong_name_is_a_fault_that_gives_the_nearest) {
  const Result<> outcome = world.run([] { play_sound("hihg"); });
  ASSERT_FALSE(outcome);
  EXPECT_THAT(to_string(outcome.error()), HasSubstr("Did you mean 'high'?"));
}

}  // namespace
}  // namespace tw
