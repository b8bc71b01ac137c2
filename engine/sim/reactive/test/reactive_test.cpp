#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/entity/function_ref.hpp>
#include <tickwork/process/process.hpp>
#include <tickwork/reactive/alarm.hpp>
#include <tickwork/reactive/collections.hpp>
#include <tickwork/reactive/event.hpp>
#include <tickwork/reactive/expression.hpp>
#include <tickwork/reactive/function.hpp>
#include <tickwork/reactive/timer.hpp>
#include <tickwork/reactive/variable.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/trace_log.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

const Key<Variable<int>> hit_points{"hit_points"};
const Key<Event<>> died{"died"};
const Key<Request<Vec2>> move_order{"move_order"};
const Key<ReactiveList<int>> bag{"bag"};
const Key<ReactiveMap<Name, int>> stock{"stock"};
const Key<AllTrue> can_move{"can_move"};
const Key<Product<float>> pace{"pace"};
const Key<Timer> fuse{"fuse"};
const Key<Cooldown> reload{"reload"};
const Key<Function<bool(Entity, Entity)>> is_enemy{"is_enemy"};
const Tag stunned{"stunned"};

std::string heard;
FunctionRef<void(Entity)> first_listener_then;

void hear(TextPieces pieces) {
  const AllowHeap allow;
  heard += concat({heard.empty() ? "" : " ", concat(pieces)});
}

void first_listener(Entity entity, int value) {
  hear({"first:", value});
  if (first_listener_then) std::exchange(first_listener_then, {})(entity);
}
void second_listener(Entity /*entity*/, int value) { hear({"second:", value}); }
void ring(Entity entity) { hear({entity.name(), '@', current_tick()}); }
void echo(Entity entity, int value) { entity.set(hit_points, value + 1); }
void on_bag(Entity /*entity*/, const ListUpdate<int>& update) {
  hear({"+-="[static_cast<int>(update.was)], update.item, '@', update.index});
}
void on_stock(Entity /*entity*/, const MapUpdate<Name, int>& update) {
  hear({"+-="[static_cast<int>(update.was)], update.key, update.item});
}
bool is_standing(Entity entity) { return entity.read(hit_points) > 0; }
bool anyone_else(Entity self, Entity other) { return self != other; }
bool nobody(Entity /*self*/, Entity /*other*/) { return false; }
TW_FUNCTION(nobody)
TW_FUNCTION(is_standing)

struct HealthBar : Behaviour<HealthBar> {
  int shown = 0;
  TW_FIELDS(shown)
  void init(Entity entity) { entity.get(hit_points).subscribe<&HealthBar::on_change>(*this); }
  void on_change(Entity entity, int value) {
    shown = value;
    hear({"bar:", value});
    if (value == 0) entity.remove_behaviour<HealthBar>();
  }
};

struct Stun : Behaviour<Stun> {
  void init(Entity entity) {
    entity.get(can_move).add<&Stun::allows_moving>(*this);
    entity.get(pace).set(*this, 0.5F);
  }
  [[nodiscard]] bool allows_moving(Entity entity) const { return !entity.has(stunned); }
};

struct Medic : Process<Medic> {
  static constexpr Mask default_mask = mask::pausable;
  Variable<int> morale;
  Entity patient;
  TW_FIELDS(morale, patient)

  struct Watching : State {};
  struct Running : State {
    void enter(Medic& /*self*/) { hear({"running"}); }
  };
  void init() {
    patient.get(hit_points).subscribe<&Medic::on_wound>(*this);
    morale.subscribe<&Medic::on_morale>(*this);
    every<&Medic::sigh>(*this, 3);
    go_later<Watching>();
  }
  void on_wound(int value) {
    hear({"medic:", value});
    go_later<Running>();
  }
  void on_morale() {
    kill();
    hear({"quit:", morale.get()});
  }
  void sigh() { hear({"sigh@", current_tick()}); }
};

// Saves name these, so every compiler must agree.
static_assert(detail::function_name<&nobody> == "nobody");
static_assert(detail::function_name<&Stun::allows_moving> == "allows_moving");
static_assert(detail::function_name<&Medic::sigh> == "sigh");

class Reactive : public testing::Test {
protected:
  Reactive() {
    heard.clear();
    hero.add(hit_points, 10);
  }

  static std::string take_heard() { return std::exchange(heard, {}); }
  void step(int count = 1) {
    for (int tick = 0; tick < count; ++tick) {
      const Result<> outcome = world.step();
      ASSERT_TRUE(outcome) << to_string(outcome.error());
    }
  }
  void save_and_load() {
    const std::uint64_t before = world.hash();
    const Result<> outcome = world.load(world.to_json());
    ASSERT_TRUE(outcome) << to_string(outcome.error());
    ASSERT_EQ(world.hash(), before);
  }
  void subscribe_both() const {
    hero.get(hit_points).subscribe<&first_listener>(hero);
    hero.get(hit_points).subscribe<&second_listener>(other);
  }
  std::string heard_when_first_listener(FunctionRef<void(Entity)> acts) {
    subscribe_both();
    first_listener_then = acts;
    hero.set(hit_points, 1);
    step();
    return take_heard();
  }

  World world;
  WorldScope scope{world};
  Entity hero = create_entity({.name = "hero"});
  Entity other = create_entity({.name = "other"});
};

TEST_F(Reactive, a_variable_notifies_at_once_in_order_and_only_on_a_real_change) {
  subscribe_both();
  subscribe_both();
  hero.set(hit_points, 10);
  EXPECT_EQ(take_heard(), "");
  hero.get(hit_points) -= 3;
  EXPECT_EQ(take_heard(), "first:7 second:7");
}

TEST_F(Reactive, a_subscription_ends_with_its_entity_behaviour_or_process) {
  subscribe_both();
  hero.add_behaviour<HealthBar>();
  const Handle<Medic> medic = spawn<Medic>();
  medic->patient = hero;
  step();
  hero.set(hit_points, 5);
  step();
  EXPECT_EQ(take_heard(), "first:5 second:5 bar:5 medic:5 running");
  other.kill();
  medic.kill();
  hero.remove_behaviour<HealthBar>();
  EXPECT_EQ(hero.read(hit_points).subscriber_count(), 1U);
  hero.add_behaviour<HealthBar>();
  hero.set(hit_points, 4);
  EXPECT_EQ(take_heard(), "first:4 bar:4");
}

TEST_F(Reactive, subscriptions_survive_a_restore_a_save_and_the_moving_of_their_source) {
  const Entity doomed = create_entity();
  const Entity patient = create_entity();
  doomed.add(hit_points);
  patient.add(hit_points, 9).subscribe<&second_listener>(other);
  patient.add_behaviour<HealthBar>();
  spawn<Medic>()->patient = patient;
  doomed.kill();
  step();
  const Snapshot subscribed = world.snapshot();
  patient.kill();
  world.restore(subscribed);
  save_and_load();
  EXPECT_EQ(take_heard(), "");
  patient.set(hit_points, 2);
  EXPECT_EQ(take_heard(), "second:2 bar:2 medic:2");
  EXPECT_EQ(patient.behaviour<HealthBar>()->shown, 2);
}

TEST_F(Reactive, a_subscriber_may_unsubscribe_itself) {
  EXPECT_EQ(heard_when_first_listener([](Entity entity) {
              EXPECT_TRUE(entity.get(hit_points).unsubscribe<&first_listener>(entity));
            }),
            "first:1 second:1");
  hero.set(hit_points, 2);
  EXPECT_EQ(take_heard(), "second:2");
}

TEST_F(Reactive, a_subscriber_may_unsubscribe_a_later_one) {
  EXPECT_EQ(heard_when_first_listener([&](Entity entity) {
              entity.get(hit_points).unsubscribe<&second_listener>(other);
            }),
            "first:1");
}

TEST_F(Reactive, a_subscriber_may_remove_the_value_that_it_is_hearing_from) {
  EXPECT_EQ(heard_when_first_listener([](Entity entity) { entity.remove(hit_points); }),
            "first:1 second:1");
}

TEST_F(Reactive, a_subscriber_may_kill_the_entity_that_it_is_hearing_from) {
  EXPECT_EQ(heard_when_first_listener([](Entity entity) { entity.kill(); }), "first:1 second:1");
}

TEST_F(Reactive, a_subscriber_may_destroy_the_source_outright) {
  Vector<Variable<int>> sources(1);
  sources[0].subscribe<&first_listener>(hero);
  sources[0].subscribe<&second_listener>(hero);
  const auto destroy = [&](Entity /*entity*/) { sources = Vector<Variable<int>>(); };
  first_listener_then = destroy;
  sources[0] = 1;
  EXPECT_EQ(take_heard(), "first:1");
}

TEST_F(Reactive, a_behaviour_or_process_may_end_itself_in_its_callback) {
  hero.add_behaviour<HealthBar>();
  hero.set(hit_points, 0);
  hero.set(hit_points, 1);
  const Handle<Medic> medic = spawn<Medic>();
  medic->patient = hero;
  step();
  medic->morale = -1;
  EXPECT_EQ(take_heard(), "bar:0 quit:-1");
  EXPECT_FALSE(medic.alive());
}

TEST_F(Reactive, nobody_is_left_with_a_stale_value_after_a_nested_change) {
  EXPECT_EQ(heard_when_first_listener([](Entity entity) { entity.set(hit_points, 2); }),
            "first:1 first:2 second:2");
}

TEST_F(Reactive, an_endless_echo_is_a_fault) {
  hero.get(hit_points).subscribe<&echo>(hero);
  const Result<> outcome = world.run([&] { hero.set(hit_points, 0); });
  ASSERT_FALSE(outcome);
  EXPECT_EQ(outcome.error().code, "reactive.loop");
}

TEST_F(Reactive, callbacks_are_named_in_traces_and_saves) {
  hero.add_behaviour<HealthBar>();
  hero.get(hit_points).subscribe<&second_listener>(hero);
  TraceLog trace;
  world.set_observer(&trace);
  hero.set(hit_points, 3);
  world.set_observer(nullptr);
  EXPECT_EQ(trace.take(), "0 HealthBar#1 on_change\n0 entity#1 second_listener\n");

  Json state = world.to_json();
  Json& subscriber =
      state.at("entities").at("hero#1").at("values").at("hit_points").at("subscribers").at(0);
  EXPECT_EQ(subscriber.at("callback"), Json("HealthBar::on_change"));
  subscriber.set("callback", "HealthBar::on_chang");
  EXPECT_EQ(world.load(state).error().code, "callback.unknown");
  subscriber.set("callback", "Medic::on_wound");
  ASSERT_TRUE(world.load(state));
  EXPECT_EQ(world.run([&] { hero.set(hit_points, 4); }).error().code, "callback.mismatch");
}

TEST_F(Reactive, an_event_is_heard_each_time_and_a_request_is_consumed_once) {
  hero.add(died).subscribe<&ring>(other);
  hero.add(move_order).make({1, 2});
  save_and_load();
  hero.get(died).emit();
  hero.get(died).emit();
  EXPECT_EQ(take_heard(), "other@0 other@0");
  EXPECT_EQ(hero.get(move_order).take(), (Vec2{1, 2}));
  EXPECT_FALSE(hero.get(move_order).take());
}

TEST_F(Reactive, collections_say_what_changed) {
  hero.add(bag).subscribe<&on_bag>(hero);
  hero.add(stock).subscribe<&on_stock>(hero);
  hero.get(bag).push_back(5);
  hero.get(stock).set("wood", 1);
  save_and_load();
  ReactiveList<int>& items = hero.get(bag);
  items.insert(0, 4);
  items.set(1, 5);
  items.set(1, 6);
  EXPECT_FALSE(items.erase(9));
  items.clear();
  ReactiveMap<Name, int>& goods = hero.get(stock);
  goods.set("wood", 1);
  goods.set("wood", 2);
  goods.clear();
  EXPECT_EQ(take_heard(), "+5@0 +wood1 +4@0 =6@1 -6@1 -4@0 =wood2 -wood2");
}

TEST_F(Reactive, an_expression_folds_the_terms_whose_owners_live) {
  hero.add(can_move).add<&is_standing>(hero);
  hero.add(pace, 4).set(other, 3, "boots");
  hero.add_behaviour<Stun>();
  save_and_load();
  EXPECT_TRUE(hero.read(can_move).value());
  EXPECT_EQ(hero.read(pace).value(), 6);
  hero.add(stunned);
  {
    const ReadScope view(world);
    EXPECT_FALSE(hero.read(can_move).value());
  }
  hero.remove_behaviour<Stun>();
  EXPECT_TRUE(hero.read(can_move).value());
  hero.get(pace).set(other, 2, "boots");
  EXPECT_EQ(hero.read(pace).value(), 8);
  other.kill();
  EXPECT_EQ(to_json(hero.read(pace)), Json(4));
  hero.set(hit_points, 0);
  EXPECT_FALSE(hero.read(can_move).value());
  EXPECT_TRUE(hero.get(can_move).remove<&is_standing>(hero));
  EXPECT_TRUE(hero.read(can_move).value());
}

TEST_F(Reactive, a_function_is_stored_by_name_and_its_signature_is_checked) {
  using Test = Function<bool(Entity, Entity)>;
  hero.set(is_enemy, function<&anyone_else>);
  save_and_load();
  EXPECT_TRUE(hero.read(is_enemy)(hero, other));
  EXPECT_EQ(to_json(hero.read(is_enemy)), Json("anyone_else"));
  EXPECT_FALSE((*from_json<Test>("nobody"))(hero, other));
  EXPECT_THAT(from_json<Test>("nobdy").error().remedy, HasSubstr("'nobody'?"));
  EXPECT_EQ(from_json<Test>("is_standing").error().code, "function.signature");
  EXPECT_THROW(Test()(hero, other), Fault);
}

TEST_F(Reactive, a_timer_of_10_paused_for_5_is_done_after_15_and_one_with_no_mask_after_10) {
  hero.add(fuse).start(10);
  other.set(fuse, Timer(mask::none)).start(10);
  step(4);
  block(mask::pausable);
  step(5);
  save_and_load();
  unblock(mask::pausable);
  EXPECT_EQ(hero.read(fuse).progress(), 0.4F);
  step();
  EXPECT_TRUE(other.read(fuse).done());
  step(4);
  EXPECT_FALSE(hero.get(fuse).take_done());
  step();
  EXPECT_TRUE(hero.get(fuse).take_done());
  EXPECT_FALSE(hero.get(fuse).take_done());
}

TEST_F(Reactive, a_cooldown_allows_one_use_in_its_length) {
  hero.set(reload, *from_json<Cooldown>(3));
  for (int tick = 0; tick < 7; ++tick) {
    if (hero.get(reload).try_use()) hear({current_tick()});
    step();
    save_and_load();
  }
  EXPECT_EQ(take_heard(), "0 3 6");
}

TEST_F(Reactive, alarms_ring_in_order_pause_and_end_with_their_owners_and_survive_a_save) {
  const Alarm repeating = every<&ring>(other, 2);
  const Alarm once = after<&ring>(hero, 2);
  after<&ring>(hero, 3).cancel();
  const Handle<Medic> medic = spawn<Medic>();
  medic->patient = hero;
  step(4);
  EXPECT_EQ(take_heard(), "other@2 hero@2 other@4 sigh@4");
  EXPECT_FALSE(once.pending());
  block(mask::pausable);
  step(10);
  save_and_load();
  unblock(mask::pausable);
  step(3);
  EXPECT_EQ(take_heard(), "other@16 sigh@17");
  other.kill();
  medic.kill();
  EXPECT_FALSE(repeating.pending());
  step(6);
  EXPECT_EQ(take_heard(), "");
}

}  // namespace
}  // namespace tw
