#pragma once

#include <cstdint>
#include <functional>

#include <tickwork/state/controls.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/random.hpp>
#include <tickwork/timeline/game.hpp>

// A game whose state remembers every input that it was ever given, so that no mistake heals.

namespace tiny {

/// What a test adds to every tick.
inline std::function<void(tw::World& world)> mischief;

struct Tally {
  std::uint32_t sum = 0;
  int gold = 0;
  int commands = 0;
  int present = 0;
  TW_FIELDS(sum, gold, commands, present)

  void add(int value) { sum = (sum * 31U) + static_cast<std::uint32_t>(value); }

  void tw_phase(tw::World& world, tw::Phase phase) {
    if (phase != tw::Phase::update) return;
    present = 0;
    for (const tw::PlayerInput& player : world.input().players) {
      if (!player.present) continue;
      ++present;
      add(static_cast<int>(player.held + player.pressed) + player.axes[0] + player.pointer_x);
    }
    for (const tw::CommandInput& command : world.input().commands) {
      ++commands;
      add(command.player + static_cast<int>(command.bytes.size()));
    }
    if (!mischief) return;
    const tw::HookOwner owner{.type = "Gremlin", .id = 7};
    const tw::Hook hook{.name = "meddle", .context = &owner, .describe = [](const tw::Hook& self) {
                          return *static_cast<const tw::HookOwner*>(self.context);
                        }};
    world.run_hook(hook, [&] { mischief(world); });
  }
};

inline const tw::Game& game() {
  static const tw::Content content = [] {
    tw::Content made;
    made.settings.name = "Tiny";
    made.settings.max_players = tw::max_players;
    made.settings.world_memory_mb = 1;
    made.add_action({.name = "move", .kind = tw::ActionKind::axis});
    made.add_action({.name = "fire"});
    return made;
  }();
  static const tw::Game made{.content = &content,
                             .fingerprint = tw::fingerprint_of(content),
                             .start = [](tw::World& world, std::string_view /*scene*/) {
                               return world.run([] { tw::shared<Tally>().sum = 1; });
                             }};
  return made;
}

}  // namespace tiny
