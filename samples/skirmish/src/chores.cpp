#include "chores.hpp"

#include "buildings.hpp"
#include "ledger.hpp"
#include "looks.hpp"
#include "pieces.hpp"
#include "walking.hpp"

namespace skirmish {
namespace {

constexpr int gold_per_load = 10;
constexpr int dig_ticks = 60;
constexpr int stroke_ticks = 20;

/// Where the worker is going is its order's target.
tw::Entity workplace(tw::Entity worker) { return worker.read(keys::order).target; }

/// False if its workplace has gone, or is out of reach.
bool is_at_work(tw::Entity worker) {
  const tw::Entity place = workplace(worker);
  return place && gap_between(worker, place) <= 12;
}

void set_out(tw::Entity worker, tw::Entity place) {
  worker.get(keys::order).target = place;
  if (!place) return;
  // Each worker has a spot of its own on the near side, so that they do not all share a corner.
  const Plot plot = place.read(keys::plot);
  const float turn = static_cast<float>(worker.index() * 5 % 7) * 0.2F - 0.6F;
  const tw::Vec2 outwards = tw::rotate(worker.position() - place.position(), turn);
  const float reach = (plot.area().width / 2) + 2;
  const float scale = reach / tw::max(tw::abs(outwards.x), tw::abs(outwards.y));
  walk_to(worker, place.position() + (outwards * scale), plot);
}

auto arrival_of(tw::Entity worker) {
  return tw::until([worker] { return !is_walking(worker) || !workplace(worker); });
}

void swing(tw::Entity worker) {
  face(worker, workplace(worker).position() - worker.position());
  show(worker, "work");
}

tw::Entity closest_depot(tw::Entity worker) {
  const int side = worker.read(keys::side);
  return tw::find_closest(
      {.center = worker.position(), .layers = layers::buildings_of(side)},
      [](tw::Entity building) { return building.has(tags::depot) && is_finished(building); });
}

void pick_up(tw::Entity worker, tw::Entity mine) {
  worker.add(keys::load, take_gold(mine, gold_per_load));
  if (!mine) tw::execute(WorkedOut{.where = worker.position()}, worker.read(keys::side));
  worker.get(keys::speed).set(worker, 0.8F, "laden");
}

void put_down(tw::Entity worker) {
  tw::execute(Delivered{.gold = worker.read(keys::load)}, worker.read(keys::side));
  worker.remove(keys::load);
  worker.get(keys::speed).remove(worker, "laden");
}

}  // namespace

struct Mining : tw::Process<Mining> {
  tw::Entity mine;
  TW_FIELDS(mine)

  void init() {
    mine = workplace(entity());
    go_later<Fetch>();
  }

  struct Fetch : State {
    static tw::Task code(Mining& self) {
      TW_RESUMABLE {
        while (!self.entity().has(keys::load)) {
          // The mine may have run out during either wait.
          if (!self.mine) self.mine = mine_near(self.entity().position());
          set_out(self.entity(), self.mine);
          if (!self.mine) co_return;
          TW_WAIT("walk", arrival_of(self.entity()));
          if (!self.mine) continue;
          if (!is_at_work(self.entity())) co_return;
          swing(self.entity());
          TW_WAIT("dig", tw::ticks(dig_ticks));
          if (self.mine) pick_up(self.entity(), self.mine);
        }
        co_await self.go<Deliver>();
      }
    }
  };

  struct Deliver : State {
    static tw::Task code(Mining& self) {
      TW_RESUMABLE {
        set_out(self.entity(), closest_depot(self.entity()));
        TW_WAIT("walk", arrival_of(self.entity()));
        if (!is_at_work(self.entity())) co_return;
        put_down(self.entity());
        co_await self.go<Fetch>();
      }
    }
  };
};

struct Building : tw::Process<Building> {
  TW_FIELDS()

  void init() { go_later<Work>(); }

  struct Work : State {
    static tw::Task code(Building& self) {
      TW_RESUMABLE {
        while (needs_work(workplace(self.entity()))) {
          if (!is_at_work(self.entity())) {
            set_out(self.entity(), workplace(self.entity()));
            TW_WAIT("walk", arrival_of(self.entity()));
            if (!is_at_work(self.entity())) break;
          }
          swing(self.entity());
          TW_WAIT("stroke", tw::ticks(stroke_ticks));
          if (workplace(self.entity())) work_on(workplace(self.entity()), stroke_ticks);
        }
        if (const tw::Entity mine = mine_near(self.entity().position())) {
          send_to_mine(self.entity(), mine);
        }
      }
    }
  };
};

void send_to_mine(tw::Entity worker, tw::Entity mine) {
  give_order(worker, {.stance = Stance::labour, .target = mine});
  worker.start<Mining>();
}

void send_to_site(tw::Entity worker, tw::Entity building) {
  give_order(worker, {.stance = Stance::labour, .target = building});
  worker.start<Building>();
}

}  // namespace skirmish
