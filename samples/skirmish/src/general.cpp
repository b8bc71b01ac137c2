#include <algorithm>

#include "computer.hpp"
#include "pieces.hpp"
#include "terrain.hpp"

namespace skirmish {

struct General : tw::Process<General> {
  static constexpr int think_ticks = ticks_per_second;
  int side = 1;
  int wave_count = 0;
  Units wave;
  TW_FIELDS(side, wave_count, wave)

  void init() { go_later<Muster>(); }

  /// Guards its home until it is time to attack, and there are troops enough.
  struct Muster : State {
    int seconds = 0;
    TW_FIELDS(seconds)

    tw::Task code(General& self) {
      TW_RESUMABLE {
        for (; !self.is_ready_after(seconds); ++seconds) {
          self.guard_home();
          TW_WAIT("muster", tw::ticks(think_ticks));
        }
        co_await self.go<Assault>();
      }
    }
  };

  struct Assault : State {
    static void enter(General& self) {
      self.wave = self.reserves();
      self.wave.resize(tw::min(self.wave.size(), self.wave_size() * 3 / 2));
      ++self.wave_count;
    }
    static tw::Task code(General& self) {
      TW_RESUMABLE {
        while (!self.wave.empty()) {
          self.press_on();
          self.guard_home();
          TW_WAIT("assault", tw::ticks(think_ticks));
          std::erase_if(self.wave, [](tw::Entity unit) { return !unit; });
        }
        co_await self.go<Muster>();
      }
    }
  };

  /// The fighters that are not in the wave.
  [[nodiscard]] Units reserves() const {
    Units found;
    tw::query(tags::fighter, keys::side).read([&](tw::Entity unit, int its_side) {
      if (its_side == side && std::ranges::find(wave, unit) == wave.end()) found.push_back(unit);
    });
    return found;
  }

  [[nodiscard]] std::size_t wave_size() const {
    const Ambition ambition = ambition_in(match().mode);
    return tw::min(ambition.first_wave + (wave_count * ambition.wave_growth), 40);
  }

  [[nodiscard]] bool is_ready_after(int seconds) const {
    const Ambition ambition = ambition_in(match().mode);
    const int wait = wave_count == 0 ? ambition.peace_seconds : ambition.rest_seconds;
    // With the mines worked out no more troops are coming, so it goes in the end with what it has.
    const std::size_t enough = seconds > wait + 120 ? 1 : wave_size();
    return seconds >= wait && reserves().size() >= enough;
  }

  void press_on() const {
    const tw::Entity target = tw::find_closest(
        {.center = wave.front().position(), .layers = layers::buildings_against(side)});
    if (target) send(wave, edge_of(target, wave.front().position()), 0);
  }

  /// Answers an alarm near its buildings, and otherwise waits in front of its keep.
  void guard_home() const {
    const Units keeps = pieces_of(side, Kind::keep);
    if (keeps.empty()) return;
    const News& alarm = match().side(side).alarm;
    const tw::Search for_buildings{
        .center = alarm.where, .radius = 10 * tile_pixels, .layers = layers::buildings_of(side)};
    if (tw::current_tick() < alarm.tick + (4 * think_ticks) && tw::find_closest(for_buildings)) {
      return send(reserves(), alarm.where, 2 * tile_pixels);
    }
    const tw::Vec2 post =
        tw::move_towards(keeps.front().position(), terrain().grid().area().center(), 190);
    send(reserves(), post, 5 * tile_pixels);
  }

  /// Only those that have nothing to do, and are not there yet.
  void send(Units units, tw::Vec2 to, float near_enough) const {
    std::erase_if(units, [&](tw::Entity unit) {
      const Order& order = unit.read(keys::order);
      return order.target || order.stance != Stance::guard ||
             tw::distance(unit.position(), to) < near_enough;
    });
    if (units.empty() || !computer_plays(side)) return;
    tw::execute(Move{.units = units, .to = to, .fighting = true}, side);
  }
};
TW_REGISTER(General)

}  // namespace skirmish
