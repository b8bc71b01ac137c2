#include <tickwork/entity/proxy.hpp>

#include "support.hpp"

namespace tw::test {
namespace {

struct Poke {
  bool kill_children = false;
  TW_FIELDS(kill_children)
};

struct Pilot : Process<Pilot> {
  struct Flying : State {
    bool on_event(Pilot& self, const Poke& poke) {
      note({self.entity().name()});
      if (poke.kill_children) self.entity().first_child().kill();
      return self.entity().has(enemy);
    }
  };
  void init() { go_later<Flying>(); }
  void on_disable() { note({"~pilot"}); }
};

struct Autopilot : Process<Autopilot> {
  struct Args {
    int skill = 0;
    TW_FIELDS(skill)
  };
  struct Cruising : State {};
  void init(const Args& arguments) {
    note({"auto", arguments.skill, '/', entity().get(health)});
    go_later<Cruising>();
  }
};

struct Actor : Process<Actor> {
  int takes = 0;
  TW_FIELDS(takes)
  struct Acting : State {
    Task code(Actor& self) {
      TW_RESUMABLE {
        for (self.takes = 0; self.takes < 2; ++self.takes) {
          TW_WAIT("take", self.play("die"));
          note({current_tick()});
        }
      }
    }
  };
  void init() { go_later<Acting>(); }
};

const Key<Entity> seat{"seat"};
const Key<Entity> vehicle{"vehicle"};

struct Driver : Process<Driver> {
  Entity car;
  TW_FIELDS(car)
  struct Walking : State {
    Task code(Driver& self) {
      co_await ticks(31);
      self.car.set(seat, self.entity());
      self.entity().set(vehicle, self.car);
      self.entity().set_parent(self.car);
      co_await self.go<Driving>();
    }
  };
  struct Driving : State {};
  void init() { go_later<Walking>(); }
};

struct Livery : ProxyInterface<Livery> {
  virtual void paint(Color /*colour*/) {}
};
struct PaintFlag : Proxy<PaintFlag, Livery> {
  void paint(Color colour) override { set_tint(entity.slot("flag"), colour); }
};
struct PaintHull : Proxy<PaintHull, Livery> {
  void paint(Color colour) override { set_tint(entity, colour); }
};
struct Meddler : Proxy<Meddler, Livery> {
  void paint(Color /*colour*/) override { entity.set(health, 1); }
};

using Owners = WorldTest;
using Rollback = WorldTest;
using Proxies = WorldTest;

Entity piloted(Name name, Entity parent = {}) {
  const Entity entity = create_entity({.name = name, .parent = parent});
  entity.start<Pilot>();
  return entity;
}

TEST_F(Owners, a_second_claim_is_refused_from_either_side) {
  const Entity ship = piloted("ship");
  const Entity boat = create_entity();
  const ProcessHandle rival = spawn<Pilot>();
  EXPECT_FALSE(ship.claim(rival));
  EXPECT_FALSE(boat.claim(ship.owner()));
  EXPECT_THAT(fault_of([&] { ship.start<Pilot>(); }), HasSubstr("ship#1 is owned by a Pilot"));
  const ProcessHandle old = ship.owner();
  ship.release();
  EXPECT_TRUE(ship.claim(rival));
  EXPECT_TRUE(boat.claim(old));
  EXPECT_EQ(old->entity(), boat);
}

TEST_F(Owners, an_entity_outlives_its_owner_but_not_the_reverse) {
  const Entity ship = piloted("ship");
  ship.owner().kill();
  step();
  EXPECT_TRUE(ship.alive());
  EXPECT_EQ(ship.send(Poke{}), Delivery::gone);
  const ProcessHandle next = ship.start<Pilot>();
  ship.kill();
  EXPECT_FALSE(next.alive());
}

TEST_F(Owners, an_entity_can_ask_to_end_with_its_process_but_survives_a_swap) {
  const Entity shot = piloted("shot");
  shot.set_ends_with_process(true);
  shot.swap_owner<Pilot>();
  step();
  save_and_load();
  ASSERT_TRUE(shot.alive());
  in_tick([&] { shot.owner().kill(); });
  EXPECT_FALSE(shot.alive());
}

TEST_F(Owners, start_with_their_entitys_mask_so_that_the_two_pause_together) {
  const Entity ship = piloted("ship");
  const Entity menu = create_entity();
  menu.set_mask(mask::ui);
  menu.start<Pilot>();
  block(mask::pausable);
  EXPECT_TRUE(ship.paused() && is_blocked(*ship.owner().read()));
  EXPECT_FALSE(menu.paused() || is_blocked(*menu.owner().read()));
}

TEST_F(Owners, a_swap_keeps_the_id_values_and_links) {
  const Entity ship = piloted("ship");
  const Entity gun = create_entity({.parent = ship});
  ship.set(health, 7);
  step();
  in_tick([&] { ship.swap_owner<Autopilot>({.skill = 3}); });
  step();
  EXPECT_EQ(take_journal(), "~pilot auto3/7");
  EXPECT_NE(ship.process<Autopilot>(), nullptr);
  EXPECT_EQ(ship.process<Pilot>(), nullptr);
  EXPECT_EQ(gun.parent(), ship);
}

TEST_F(Owners, messages_go_down_the_scene_and_not_the_process_tree) {
  const Entity ship = piloted("ship");
  const Entity deck = create_entity({.parent = ship});
  piloted("gun", deck);
  const Entity mast = piloted("mast", ship);
  step();
  EXPECT_EQ(ship.send(Poke{}), Delivery::unhandled);
  EXPECT_FALSE(ship.broadcast(Poke{}, Reach::children));
  mast.add(enemy);
  EXPECT_TRUE(ship.broadcast(Poke{}, Reach::descendants));
  EXPECT_EQ(take_journal(), "ship mast gun mast");
  EXPECT_TRUE(ship.broadcast(Poke{.kill_children = true}));
  EXPECT_EQ(take_journal(), "ship ~pilot mast");
  EXPECT_TRUE(mast.post(Poke{}));
  EXPECT_FALSE(deck.post(Poke{}));
  step();
  EXPECT_EQ(take_journal(), "mast");
}

TEST_F(Owners, awaiting_a_clip_lasts_its_length_each_time_and_across_a_save) {
  const Entity hero = create_entity();
  hero.set(builtin::sprite, {.sheet = "art/hero"});
  hero.start<Actor>();
  step(5);
  save_and_load();
  EXPECT_EQ(hero.sprite().age_ticks, 2);
  step(5);
  EXPECT_EQ(take_journal(), "4 7");
}

TEST_F(Rollback, empties_a_seat_and_entering_works_again) {
  const Entity car = create_entity();
  const Entity player = create_entity();
  player.start<Driver>()->car = car;
  step(30);
  const Snapshot at_30 = world.snapshot();
  step(2);
  ASSERT_EQ(car.read(seat), player);
  const std::uint64_t seated = world.hash();

  world.restore(at_30);
  EXPECT_FALSE(car.has(seat));
  EXPECT_FALSE(player.has(vehicle));
  EXPECT_EQ(player.parent(), Entity());
  step(2);
  EXPECT_EQ(player.read(vehicle), car);
  EXPECT_TRUE(player.process<Driver>()->in_state<Driver::Driving>());
  EXPECT_EQ(world.hash(), seated);
}

TEST_F(Rollback, a_mispredicted_bullet_and_death_leave_no_trace) {
  const auto set_up = [] {
    const Entity tank = piloted("tank");
    piloted("turret", tank);
    create_entity().kill();
    return tank;
  };
  const auto really_spawn = [] { return std::array{piloted("first"), piloted("second")}; };

  World peer({.content = &content});
  std::array<Entity, 2> on_peer;
  ASSERT_TRUE(peer.run([&] {
    static_cast<void>(peer.part<TestScript>());
    set_up();
  }));
  ASSERT_TRUE(peer.step());
  ASSERT_TRUE(peer.run([&] { on_peer = really_spawn(); }));
  ASSERT_TRUE(peer.step());

  const Entity tank = set_up();
  const Entity turret = tank.first_child();
  const ProcessHandle gunner = turret.owner();
  step();
  const Snapshot agreed = world.snapshot();
  in_tick([&] {
    piloted("bullet");
    tank.kill();
  });
  ASSERT_FALSE(gunner.alive());
  world.restore(agreed);
  EXPECT_EQ(really_spawn(), on_peer);
  step();
  EXPECT_EQ(tank.first_child(), turret);
  EXPECT_EQ(turret.owner(), gunner);
  EXPECT_THAT(query(builtin::transform).entities(),
              ElementsAre(tank, turret, on_peer[0], on_peer[1]));
  EXPECT_EQ(world.hash(), peer.hash());
}

TEST_F(Proxies, each_entity_has_its_own_implementation_and_stand_ins_give_the_same_hash) {
  const Color red = Color::rgb(0xff0000);
  const Entity castle = create_entity();
  const Entity flag = create_entity({.parent = castle});
  const Entity boat = create_entity();
  const Entity rock = create_entity();
  for (const Entity entity : {castle, flag, boat, rock}) entity.set(builtin::sprite, {"art/hero"});
  castle.bind_slot("flag", flag);
  castle.bind_proxy<PaintFlag>();
  boat.bind_proxy<PaintHull>();
  save_and_load();
  const auto paint_all = [&] {
    for (const Entity entity : {castle, boat, rock}) entity.proxy(&Livery::paint, red);
  };

  const Snapshot before = world.snapshot();
  in_tick(paint_all);
  EXPECT_EQ(flag.sprite().tint, red);
  EXPECT_EQ(boat.sprite().tint, red);
  EXPECT_EQ(castle.sprite().tint, Color());
  EXPECT_EQ(rock.sprite().tint, Color());
  const std::uint64_t drawn = world.hash();

  world.restore(before);
  use_proxy_stand_ins(world);
  in_tick(paint_all);
  EXPECT_EQ(flag.sprite().tint, Color());
  EXPECT_EQ(world.hash(), drawn);
}

TEST_F(Proxies, cannot_change_the_game_and_an_unbound_slot_suggests_a_bound_one) {
  const Entity castle = create_entity();
  castle.bind_proxy<Meddler>();
  castle.bind_slot("right_hand", castle);
  EXPECT_THAT(fault_of([&] { castle.proxy(&Livery::paint, Color()); }),
              HasSubstr("world.read_only"));
  EXPECT_THAT(fault_of([&] { castle.slot("rigth_hand").kill(); }), HasSubstr("'right_hand'?"));
}

}  // namespace
}  // namespace tw::test
