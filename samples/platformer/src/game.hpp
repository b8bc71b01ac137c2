#pragma once

#include <array>

#include <tickwork/tickwork.hpp>

namespace platformer {

inline constexpr int seat_count = 4;
inline constexpr int full_hearts = 3;
inline constexpr std::array<tw::Color, seat_count> seat_colors{
    tw::Color::rgb(0x2f9df4), tw::Color::rgb(0xf0435c), tw::Color::rgb(0xffd23e),
    tw::Color::rgb(0xa864f0)};
/// Whatever falls below this height is lost.
inline constexpr float abyss = -14;

namespace tags {
inline const tw::Tag coin{"coin"};
inline const tw::Tag hero{"hero"};
}  // namespace tags

namespace layers {
inline constexpr std::uint32_t solid = 1;
inline constexpr std::uint32_t opaque = 2;  ///< What a camera stays in front of.
}  // namespace layers

enum class Screen : std::uint8_t { title, playing, paused, won };

/// Every player has a camera in the world, since it says which way "forwards" is. Each machine's
/// view looks through that of its own player.
struct Seat {
  tw::Entity hero;
  tw::Entity camera;
  int hearts = full_hearts;
  int coins = 0;
  std::int64_t last_coin_tick = -1000;
  TW_FIELDS(hero, camera, hearts, coins, last_coin_tick)
};

struct Game {
  Screen screen = Screen::title;
  std::int64_t screen_tick = 0;  ///< When that began.
  std::array<Seat, seat_count> seats;
  tw::Vec3 checkpoint;
  int coins_in_level = 0;
  int play_ticks = 0;
  TW_FIELDS(screen, screen_tick, seats, checkpoint, coins_in_level, play_ticks)

  [[nodiscard]] Seat& seat(int index) { return seats.at(static_cast<std::size_t>(index)); }
  [[nodiscard]] const Seat& seat(int index) const {
    return seats.at(static_cast<std::size_t>(index));
  }
  [[nodiscard]] int coins() const {
    int total = 0;
    for (const Seat& each : seats) total += each.coins;
    return total;
  }
  void show(Screen next) {
    screen = next;
    screen_tick = tw::current_tick();
  }
};

[[nodiscard]] inline Game& game() { return tw::shared<Game>(); }

// Messages to a hero.

struct Hit {
  tw::Vec3 from;
  TW_FIELDS(from)
};

struct Launch {
  float speed = 0;
  TW_FIELDS(speed)
};

[[nodiscard]] inline tw::Vec3 level(tw::Vec3 vector) { return {vector.x, 0, vector.z}; }
[[nodiscard]] inline tw::Quat yawed(float angle) { return tw::Quat::around({0, 1, 0}, angle); }

/// Turns a model part of the way to looking along `direction`.
inline void turn_towards(tw::Entity entity, tw::Vec3 direction, float share) {
  if (tw::length_squared(level(direction)) < 1e-6F) return;
  const tw::Quat wanted = yawed(tw::atan2(direction.x, direction.z));
  entity.set_rotation_3d(tw::nlerp(entity.rotation_3d(), wanted, share));
}

}  // namespace platformer
