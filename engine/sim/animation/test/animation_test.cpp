#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/animation/animator.hpp>
#include <tickwork/animation/pose.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/process/named_waits.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/process/process.hpp>

namespace {

using testing::HasSubstr;
using tw::Interpolation;
using tw::TrackTarget;

enum Node : std::uint32_t { hips, arm, hand, leg };

/// Moves the arm and the leg along x.
tw::ModelClip slide(tw::Name name, float seconds, float from, float to,
                    std::vector<tw::ClipEvent> events = {}) {
  tw::ModelClip clip{.name = name, .length_seconds = seconds, .events = std::move(events)};
  for (const Node node : {arm, leg}) {
    clip.tracks.push_back(
        {.node = node, .seconds = {0, seconds}, .values = {from, 0, 0, to, 0, 0}});
  }
  return clip;
}

tw::ModelAsset puppet() {
  tw::ModelAsset model{.name = "puppet"};
  model.nodes = {{.name = "hips", .rest = {.position = {0, 1, 0}}, .mesh = 0},
                 {.name = "arm", .parent = hips},
                 {.name = "hand", .parent = arm, .rest = {.position = {0, 0, 2}}},
                 {.name = "leg", .parent = hips}};
  model.meshes = {{.morph_targets = {"smile", "frown"}}};
  model.morph_weights = {0, 0.5F};
  model.clips = {slide("walk", 1, 0, 60, {{"left", 0}, {"right", 0.5F}}),
                 slide("run", 0.5F, 0, 120),
                 slide("low", 1, 10, 10),
                 slide("high", 1, 20, 20),
                 slide("blink", 0, 5, 5),
                 slide("attack", 0.1F, 0, 6, {{"hit", 0.05F}, {"done", 0.1F}})};
  model.clips.push_back(
      {.name = "grin",
       .length_seconds = 1,
       .tracks = {
           {hips, TrackTarget::morph_weights, Interpolation::linear, {0, 1}, {0, 1, 1, 0}}}});
  return model;
}

struct Heard {
  tw::String text;
  TW_FIELDS(text)
};

void note(std::string_view what) {
  tw::shared<Heard>().text.append(what).append("@").append(
      tw::TextPiece(tw::current_tick()).view()) += ' ';
}

struct Listener : tw::Process<Listener> {
  struct Listening : State {};
  void init() { go_later<Listening>(); }
  static bool on_event(const tw::AnimationEvent& event) {
    note(event.name.text());
    return true;
  }
};

struct Fighter : tw::Process<Fighter> {
  bool finished = false;
  TW_FIELDS(finished)

  // [attack]
  struct Attacking : State {
    static void enter(Fighter& self) {
      tw::restart_clip(self.entity(), "attack", {.loops = false});
    }
    static tw::Task code(Fighter& self) {
      TW_RESUMABLE {
        TW_WAIT_INTO(self.finished, "swing", tw::clip_end(self.entity(), "attack"));
        note(self.finished ? "finished" : "interrupted");
      }
    }
    static bool on_event(Fighter& /*self*/, const tw::AnimationEvent& event) {
      note(event.name.text());
      return true;
    }
  };
  // [/attack]
  void init() { go_later<Attacking>(); }
};

class Animation : public testing::Test {
protected:
  Animation() { content.add(model); }

  tw::Result<> try_load(std::string_view animator, std::string_view more = "") {
    const std::string text =
        tw::concat({R"({"entities": [{"id": "hero", "model": {"asset": "puppet"}, )", more,
                    "\n\"animator\": ", animator, "}]}"});
    content.add_scene("main", *tw::parse_json(text, "main.scene.json"));
    return tw::load_scene(world, "main");
  }
  void load(std::string_view animator, std::string_view more = "") {
    const tw::Result<> outcome = try_load(animator, more);
    ASSERT_TRUE(outcome) << to_string(outcome.error());
    hero = tw::find_by_id("hero");
  }
  std::string mistake_in(std::string_view animator) {
    const tw::Result<> outcome = try_load(animator);
    return outcome ? "none" : to_string(outcome.error());
  }
  void step(int count = 1) {
    for (int tick = 0; tick < count; ++tick) {
      const tw::Result<> outcome = world.step();
      ASSERT_TRUE(outcome) << to_string(outcome.error());
    }
  }
  tw::Pose pose(float fraction = 1) {
    const tw::ReadScope view(world);
    tw::Pose seen;
    EXPECT_TRUE(tw::pose_of(hero, model, fraction, seen));
    return seen;
  }
  float x_of(Node node, float fraction = 1) { return pose(fraction).nodes[node].position.x; }
  static std::string heard() { return std::string(tw::shared<Heard>().text); }
  tw::NodePose read(const tw::ClipTrack& track, float seconds) {
    const tw::ModelClip clip{.tracks = {track}};
    tw::Pose seen;
    tw::pose_at(model, &clip, seconds, seen);
    return seen.nodes[track.node];
  }

  tw::ModelAsset model = puppet();
  tw::Content content;
  tw::World world{{.content = &content, .memory_bytes = std::size_t{4} << 20U}};
  tw::WorldScope scope{world};
  tw::Entity hero;
};

constexpr float close = 1e-3F;

TEST_F(Animation, a_track_steps_or_slides_and_holds_its_ends) {
  tw::ClipTrack track{.node = arm, .seconds = {1, 3}, .values = {2, 0, 0, 6, 0, 0}};
  EXPECT_EQ(read(track, 0).position.x, 2);
  EXPECT_EQ(read(track, 1.5F).position.x, 3);
  EXPECT_EQ(read(track, 9).position.x, 6);
  track.interpolation = Interpolation::step;
  EXPECT_EQ(read(track, 2.99F).position.x, 2);
  EXPECT_EQ(read(track, 3).position.x, 6);
}

TEST_F(Animation, a_cubic_track_follows_the_curve_that_its_slopes_describe) {
  // t cubed, from 1 to 3. The two slopes of 99 are never used.
  const tw::ClipTrack track{arm,
                            TrackTarget::scale,
                            Interpolation::cubic,
                            {1, 3},
                            {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}};
  for (const float t : {1.0F, 1.3F, 2.0F, 2.9F, 3.0F}) {
    EXPECT_NEAR(read(track, t).scale.x, t * t * t, close);
  }
}

TEST_F(Animation, a_rotation_turns_evenly_and_the_short_way) {
  const tw::Quat end = tw::Quat::around({0, 1, 0}, 2);
  const tw::ClipTrack track{arm,
                            TrackTarget::rotation,
                            Interpolation::linear,
                            {0, 1},
                            {0, 0, 0, 1, -end.x, -end.y, -end.z, -end.w}};
  EXPECT_NEAR(tw::to_euler(read(track, 0.25F).rotation).y, 0.5F, close);
}

TEST_F(Animation, a_clip_loops_at_its_speed_and_is_smooth_between_ticks) {
  load(R"({"clip": "walk", "speed": 2})");
  step(10);
  EXPECT_NEAR(x_of(arm), 20, close);
  EXPECT_NEAR(x_of(arm, 0.25F), 18.5F, close);
  step(20);
  EXPECT_NEAR(x_of(arm, 0.5F), 59, close);
  step();
  EXPECT_NEAR(x_of(arm, 0.5F), 1, close);
}

TEST_F(Animation, a_clip_that_does_not_loop_holds_its_end_in_either_direction) {
  load(R"({"clip": "walk", "loops": false, "speed": -1})");
  step(15);
  EXPECT_NEAR(x_of(arm), 45, close);
  step(100);
  EXPECT_EQ(x_of(arm, 0.5F), 0);
  tw::play_clip(hero, "walk", {.loops = false});
  step(100);
  EXPECT_EQ(x_of(arm, 0.5F), 60);
}

TEST_F(Animation, a_fade_that_is_interrupted_never_jumps) {
  load(R"({"clip": "low"})");
  tw::play_clip(hero, "high", {.fade_seconds = 1});
  step(30);
  EXPECT_NEAR(x_of(arm), 15, close);
  for (const tw::Name next : {tw::Name("blink"), tw::Name("low"), tw::Name(), tw::Name("high")}) {
    const float before = x_of(arm);
    tw::play_clip(hero, next, {.fade_seconds = 0.5F});
    step();
    EXPECT_NEAR(x_of(arm, 0), before, 0.05F);
    step(12);
  }
  step(20);
  EXPECT_EQ(x_of(arm), 20);
  EXPECT_TRUE(hero.read(tw::builtin::animator).fading.empty());
}

TEST_F(Animation, a_blend_mixes_its_nearest_two_clips_in_step) {
  load(R"({"clip": "move", "blends": {"move": {"clips": {"low": 0, "walk": 2, "run": 6}}}})");
  EXPECT_EQ(x_of(arm), 10);
  tw::set_blend(hero, "move", 4);
  step(15);  // A third of a pass of 45 ticks.
  EXPECT_NEAR(x_of(arm), (20 + 40) / 2.0F, close);
  tw::set_blend(hero, "move", 99);
  EXPECT_NEAR(x_of(arm), 40, close);
}

TEST_F(Animation, a_layer_moves_only_its_bones_by_its_weight_and_fades_out) {
  load(R"({"clip": "low", "layers": [{"name": "arms", "bones": ["arm"], "weight": 0.5}]})");
  tw::play_clip(hero, "high", {.fade_seconds = 0, .layer = "arms"});
  EXPECT_EQ(x_of(arm), 15);
  EXPECT_EQ(x_of(leg), 10);
  tw::animation_layer(hero, "arms").weight = 1;
  tw::stop_clip(hero, "arms", 0.1F);
  step(3);
  EXPECT_NEAR(x_of(arm), 15, close);
  step(3);
  EXPECT_EQ(x_of(arm), 10);
}

TEST_F(Animation, morph_weights_follow_their_clip_and_otherwise_rest) {
  load(R"({"clip": "walk"})");
  EXPECT_THAT(pose().morph_weights, testing::ElementsAre(0, 0.5F));
  tw::play_clip(hero, "grin", {.fade_seconds = 0});
  step(15);
  EXPECT_NEAR(pose().morph_weights[0], 0.25F, close);
  EXPECT_NEAR(pose().morph_weights[1], 0.75F, close);
}

TEST_F(Animation, each_event_is_posted_once_in_each_pass_to_the_nearest_owner) {
  load(R"({"clip": "walk"})");
  hero.set_parent(tw::create_entity());
  hero.parent().start<Listener>();
  step(125);
  EXPECT_EQ(heard(), "left@1 right@31 left@61 right@91 left@121 ");
}

TEST_F(Animation, no_speed_skips_or_repeats_an_event) {
  for (const float speed : {0.7F, 1.3F, 7.0F, 45.0F, -1.0F, -11.0F}) {
    load(tw::concat({R"({"clip": "walk", "speed": )", speed, "}"}));
    hero.start<Listener>();
    tw::shared<Heard>().text.clear();
    const int ticks = tw::ceil_to_int(3.2F * 60 / tw::abs(speed));
    step(ticks);
    const float halves = 2 * tw::abs(speed) * static_cast<float>(ticks) / 60;
    const int expected = speed > 0 ? tw::ceil_to_int(halves) : tw::floor_to_int(halves);
    EXPECT_EQ(std::ranges::count(heard(), '@'), expected) << speed << ": " << heard();
  }
}

TEST_F(Animation, awaiting_a_clip_takes_its_length_even_across_a_save) {
  load("{}");
  hero.start<Fighter>();
  step(3);
  ASSERT_TRUE(world.load(world.to_json()));
  step(10);
  EXPECT_EQ(heard(), "hit@4 done@6 finished@7 ");
}

TEST_F(Animation, a_waiter_is_told_when_another_clip_takes_over) {
  load("{}");
  hero.start<Fighter>();
  step(2);
  tw::play_clip(hero, "low");
  step(10);
  EXPECT_EQ(heard(), "interrupted@3 ");
}

TEST_F(Animation, a_slot_follows_its_bone_where_the_view_draws_it) {
  load(R"({"clip": "walk", "slots": {"right_hand": "hand"}})",
       R"("position": [100, 0, 0], "scale": [2, 2, 2],)");
  EXPECT_EQ(hero.slot("right_hand").position_3d(), (tw::Vec3{100, 2, 4}));
  step(30);
  EXPECT_EQ(hero.slot("right_hand").position_3d(), (tw::Vec3{100 + (2 * x_of(arm)), 2, 4}));
  EXPECT_EQ(tw::bone_transform(hero, "hand").position, hero.slot("right_hand").position_3d());
}

TEST_F(Animation, an_entity_that_a_scene_binds_to_the_slot_follows_until_it_is_dropped) {
  load(
      R"({"clip": "walk", "slots": {"right_hand": "hand"}})",
      R"("slots": {"right_hand": "sword"}, "children": [{"id": "sword", "position": [0, 0, 0]}],)");
  const tw::Entity sword = tw::find_by_id("sword");
  EXPECT_THAT(hero.children(), testing::ElementsAre(sword));
  step(30);
  EXPECT_NEAR(sword.position_3d().x, 30, close);
  sword.set_parent({});
  step(10);
  EXPECT_NEAR(sword.position_3d().x, 30, close);
  EXPECT_EQ(tw::follow_bone(hero, "right_hand", "leg"), sword);
  EXPECT_NEAR(sword.position_3d().x, 40, close);
}

TEST_F(Animation, a_mask_stops_the_clip_and_the_picture) {
  load(R"({"clip": "walk"})");
  step(10);
  tw::block(tw::mask::pausable);
  step(10);
  EXPECT_NEAR(x_of(arm, 0.5F), 10, close);
  tw::unblock(tw::mask::pausable);
  step();
  EXPECT_NEAR(x_of(arm), 11, close);
}

TEST_F(Animation, a_rewind_or_a_save_in_the_middle_of_a_fade_goes_on_the_same) {
  load(
      R"({"clip": "walk", "slots": {"right_hand": "hand"}, "layers": [{"name": "arms", "clip": "run", "weight": 0.3}]})");
  hero.start<Listener>();
  step(7);
  tw::play_clip(hero, "run", {.fade_seconds = 0.5F, .speed = 0.77F});
  step(7);
  const tw::Snapshot snapshot = world.snapshot();
  const tw::Json save = world.to_json();
  step(50);
  const std::uint64_t hash = world.hash();
  world.restore(snapshot);
  step(50);
  EXPECT_EQ(world.hash(), hash);
  ASSERT_TRUE(world.load(save));
  step(50);
  EXPECT_EQ(world.hash(), hash);
}

TEST_F(Animation, a_wrong_name_in_a_scene_is_reported_with_its_place_and_the_nearest) {
  EXPECT_THAT(mistake_in(R"({"clip": "wakl"})"),
              testing::AllOf(HasSubstr("main.scene.json:2:"), HasSubstr("Did you mean 'walk'")));
  EXPECT_THAT(mistake_in(R"({"slots": {"a": "hnad"}})"), HasSubstr("Did you mean 'hand'"));
  EXPECT_THAT(mistake_in(R"({"blends": {"b": {"clips": {"rnu": 1}}}})"), HasSubstr("unknown_clip"));
  EXPECT_THAT(mistake_in(R"({"blends": {"b": {}}})"), HasSubstr("empty_blend"));
  EXPECT_THAT(mistake_in(R"({"layers": [{"name": "a"}, {"name": "a"}]})"), HasSubstr("layer_name"));
  EXPECT_THAT(mistake_in(R"({"layers": [{"name": "a", "bones": ["x"]}]})"),
              HasSubstr("unknown_bone"));
  EXPECT_THAT(mistake_in(R"({"speed": "nan"})"), HasSubstr("bad_number"));
}

TEST_F(Animation, a_wrong_name_in_code_faults) {
  load("{}");
  const tw::Result<> outcome = world.run([&] { tw::play_clip(hero, "run", {.layer = "arms"}); });
  ASSERT_FALSE(outcome);
  EXPECT_EQ(outcome.error().code, "animation.unknown_layer");
}

}  // namespace
