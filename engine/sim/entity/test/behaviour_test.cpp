#include <tickwork/entity/inspect.hpp>
#include <tickwork/entity/installer.hpp>
#include <tickwork/state/trace_log.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

/// What the hook that a test names goes on to do.
struct Mischief {
  std::string_view hook;
  FunctionRef<void(Entity)> act;
};
Mischief mischief;

template <class Self>
struct Loud : Behaviour<Self> {
  static void say(std::string_view hook, Entity entity) {
    const AllowHeap allow;
    const std::string label = concat({type_name<Self>, '.', hook});
    note({label});
    if (label == mischief.hook) std::exchange(mischief, {}).act(entity);
  }
  void init(Entity entity) { say("init", entity); }
  void enable(Entity entity) { say("enable", entity); }
  void update(Entity entity) { say("update", entity); }
  void disable(Entity entity) { say("disable", entity); }
  void dispose(Entity entity) { say("dispose", entity); }
};
struct A : Loud<A> {};
struct B : Loud<B> {};
struct C : Loud<C> {};
struct Gizmo : Loud<Gizmo> {
  static constexpr bool runs_in_edit_mode = true;
};

struct Passes : Behaviour<Passes> {
  void late_update(Entity /*entity*/) { note({"late"}); }
  void fixed_update(Entity /*entity*/) { note({"fixed"}); }
  void update(Entity /*entity*/) { note({"update"}); }
};

struct Glide : Behaviour<Glide> {
  ValueRef<Vec2> speed;
  TW_FIELDS(speed)
  void init(Entity entity) { speed = entity.ref(velocity); }
  void update(Entity entity) const { entity.move_by(*speed); }
};

struct Forgetful : Behaviour<Forgetful> {
  ValueRef<Vec2> speed;
  TW_FIELDS()
  void init(Entity entity) { speed = entity.ref(velocity); }
  void update(Entity entity) const { entity.move_by(*speed); }
};

struct Glider : Installer<Glider> {
  float speed = 1;
  TW_FIELDS(speed)
  void install(Entity entity) const {
    entity.set(velocity, {speed, 0});
    entity.add_behaviour<Glide>();
  }
};

struct Diary : Behaviour<Diary> {
  Vector<std::int64_t> days;
  TW_FIELDS(days)
  void update(Entity /*entity*/) {
    note({days.front()});
    days.push_back(current_tick());
  }
};

struct Breeder : Behaviour<Breeder> {
  void init(Entity /*entity*/) { create_entity().add_behaviour<Breeder>(); }
};

class Behaviours : public WorldTest {
protected:
  Entity entity_with_abc() {
    const Entity entity = create_entity({.name = "hero"});
    entity.add_behaviour<A>();
    entity.add_behaviour<B>();
    entity.add_behaviour<C>();
    take_journal();
    return entity;
  }
  std::string tick_with(std::string_view hook, FunctionRef<void(Entity)> act) {
    mischief = {hook, act};
    step();
    return take_journal();
  }
};

TEST_F(Behaviours, catch_up_when_added_and_wind_down_when_removed) {
  const Entity entity = create_entity();
  entity.add_behaviour<B>();
  entity.add_behaviour<Passes>();
  entity.add_behaviour<A>();
  step();
  EXPECT_TRUE(entity.remove_behaviour<B>());
  EXPECT_FALSE(entity.remove_behaviour<B>());
  EXPECT_EQ(
      take_journal(),
      "B.init B.enable A.init A.enable B.update update A.update fixed late B.disable B.dispose");
  EXPECT_THAT(fault_of([&] { entity.add_behaviour<A>(); }), HasSubstr("behaviour.duplicate"));
}

TEST_F(Behaviours, removing_one_from_its_own_update_costs_no_other_its_turn) {
  entity_with_abc();
  EXPECT_EQ(tick_with("A.update", [](Entity entity) { entity.remove_behaviour<A>(); }),
            "A.update A.disable A.dispose B.update C.update");
  EXPECT_EQ(tick_with("B.update", [](Entity entity) { entity.remove_behaviour<C>(); }),
            "B.update C.disable C.dispose");
}

TEST_F(Behaviours, one_added_during_a_pass_first_updates_in_the_next) {
  create_entity().add_behaviour<A>();
  take_journal();
  EXPECT_EQ(tick_with("A.update", [](Entity entity) { entity.add_behaviour<B>(); }),
            "A.update B.init B.enable");
  EXPECT_EQ(tick_with("", {}), "A.update B.update");
}

TEST_F(Behaviours, killing_the_entity_from_an_update_disables_all_and_then_disposes_all) {
  entity_with_abc();
  create_entity().add_behaviour<Passes>();
  EXPECT_EQ(tick_with("B.update", [](Entity entity) { entity.kill(); }),
            "A.update B.update A.disable B.disable C.disable A.dispose B.dispose C.dispose "
            "update fixed late");
}

TEST_F(Behaviours, every_hook_may_remove_its_behaviour_or_kill_its_entity) {
  for (const bool killing : {false, true}) {
    for (const std::string_view hook : {"A.init", "A.enable", "A.disable", "A.dispose"}) {
      const auto act = [&](Entity entity) {
        killing ? entity.kill() : static_cast<void>(entity.remove_behaviour<A>());
      };
      mischief = {hook, act};
      in_tick([] {
        const Entity entity = create_entity();
        entity.add_behaviour<A>();
        entity.remove_behaviour<A>();
      });
      EXPECT_EQ(take_journal(),
                hook == "A.init" ? "A.init A.dispose" : "A.init A.enable A.disable A.dispose")
          << hook;
    }
  }
}

TEST_F(Behaviours, dispose_still_sees_the_values_and_what_it_adds_to_the_dying_goes_too) {
  const Entity parent = create_entity();
  parent.set(health, 3);
  parent.add_behaviour<A>();
  create_entity({.parent = parent}).add_behaviour<B>();
  take_journal();
  const auto act = [](Entity entity) {
    note({entity.get(health)});
    entity.add_behaviour<C>();
    create_entity({.parent = entity});
  };
  mischief = {"A.dispose", act};
  parent.kill();
  EXPECT_EQ(take_journal(), "B.disable B.dispose A.disable A.dispose 3");
  EXPECT_EQ(entity_count(), 0U);
}

TEST_F(Behaviours, run_only_while_their_own_switch_and_their_entitys_are_on) {
  const Entity entity = entity_with_abc();
  entity.set_behaviour_enabled<B>(false);
  entity.set_enabled(false);
  step();
  EXPECT_EQ(take_journal(), "B.disable A.disable C.disable");
  save_and_load();
  entity.set_enabled(true);
  step();
  EXPECT_EQ(take_journal(), "A.enable C.enable A.update C.update");
  const std::vector<ListedBehaviour> listed = list_behaviours(entity);
  ASSERT_EQ(listed.size(), 3U);
  EXPECT_EQ(listed[1].name, Name("B"));
  EXPECT_FALSE(listed[1].enabled);
}

TEST_F(Behaviours, pause_with_their_entitys_mask) {
  create_entity().add_behaviour<A>();
  const Entity menu = create_entity();
  menu.set_mask(mask::ui);
  create_entity({.parent = menu}).add_behaviour<B>();
  take_journal();
  block(mask::pausable);
  EXPECT_EQ(tick_with("", {}), "B.update");
  unblock(mask::pausable);
  EXPECT_EQ(tick_with("", {}), "A.update B.update");
}

TEST_F(Behaviours, only_the_marked_run_in_edit_mode_and_the_rest_catch_up_after_it) {
  set_edit_mode(true);
  const Entity entity = create_entity();
  entity.add_behaviour<A>();
  entity.add_behaviour<Gizmo>();
  EXPECT_EQ(tick_with("", {}), "Gizmo.init Gizmo.enable Gizmo.update");
  set_edit_mode(false);
  EXPECT_EQ(tick_with("", {}), "A.init A.enable A.update Gizmo.update");
}

TEST_F(Behaviours, keep_their_order_and_references_across_a_save_and_run_no_hook_for_it) {
  const Entity first = create_entity();
  const Entity second = create_entity();
  second.add_behaviour<B>();
  first.add_behaviour<A>();
  first.install(Glider{.speed = 2});
  take_journal();
  save_and_load();
  EXPECT_EQ(tick_with("", {}), "B.update A.update");
  EXPECT_EQ(first.position().x, 2);
}

TEST_F(Behaviours, a_reference_left_out_of_the_fields_fails_loudly_after_a_load) {
  const Entity entity = create_entity();
  entity.add(velocity);
  entity.add_behaviour<Forgetful>();
  save_and_load();
  const Result<> outcome = world.step();
  ASSERT_FALSE(outcome);
  EXPECT_THAT(outcome.error().message, HasSubstr("in Forgetful#1 update"));
  EXPECT_THAT(outcome.error().remedy, HasSubstr("TW_FIELDS"));
}

TEST_F(Behaviours, keep_their_fields_and_order_when_others_come_and_go) {
  Vector<Entity> all;
  for (int index = 0; index < 600; ++index) {
    all.push_back(create_entity());
    all.back().add_behaviour<Diary>().days.push_back(index);
    all.back().install(Glider{});
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (index % 200 != 1) all[index].kill();
  }
  step(2);
  EXPECT_EQ(take_journal(), "1 201 401 1 201 401");
  EXPECT_THAT(all[401].behaviour<Diary>()->days, ElementsAre(401, 1, 2));
  EXPECT_EQ(all[401].position().x, 2);
}

TEST_F(Behaviours, are_named_in_traces_as_installers_are) {
  TraceLog trace;
  world.set_observer(&trace);
  create_entity().install(Glider{});
  step();
  world.set_observer(nullptr);
  EXPECT_EQ(trace.take(), "0 Glider#1 install\n0 Glide#1 init\n1 Glide#1 update\n");
}

TEST_F(Behaviours, endless_nesting_is_a_fault_and_not_a_crash) {
  EXPECT_THAT(fault_of([] { create_entity().add_behaviour<Breeder>(); }),
              HasSubstr("behaviour.too_deep"));
}

}  // namespace
}  // namespace tw::test
