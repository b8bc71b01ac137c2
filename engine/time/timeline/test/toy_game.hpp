#pragma once

#include <cstdint>
#include <functional>

#include <tickwork/state/controls.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/random.hpp>
#include <tickwork/timeline/game.hpp>

// A game made of declared state alone, so that the files it recorded stay valid whatever becomes of
// processes and entities. Changing how it plays invalidates those in formats/.

namespace toy {

/// Runs `body` as a hook of "TYPE#ID".
template <class Body>
void as_hook(std::string_view type, std::uint32_t id, const char* name, const Body& body) {
  const tw::HookOwner owner{.type = type, .id = id};
  const tw::Hook hook{.name = name, .context = &owner, .describe = [](const tw::Hook& self) {
                        return *static_cast<const tw::HookOwner*>(self.context);
                      }};
  tw::world().run_hook(hook, body);
}

/// What a test adds to every tick.
inline std::function<void()> mischief;
/// Of every world, repeats included.
inline std::int64_t ticks_simulated = 0;

struct Shot {
  float x = 0;
  int life_ticks = 0;
  TW_FIELDS(x, life_ticks)
};

struct Range {
  float x = 0;
  int score = 0;
  int glow = 0;
  tw::Vector<Shot> shots;
  TW_FIELDS(x, score, tw::cosmetic(glow), shots)

  void tw_phase(tw::World& world, tw::Phase phase) {
    if (phase != tw::Phase::update) return;
    ++ticks_simulated;
    as_hook("Hero", 1, "walk", [&] { x += tw::controls(0).axis("move"); });
    as_hook("Hero", 1, "shoot", [&] {
      if (tw::controls(0).pressed("fire")) shots.push_back({x, tw::random("life").between(5, 50)});
      score += static_cast<int>(world.input().commands.size());
    });
    for (std::uint32_t index = 0; index < shots.size(); ++index) {
      as_hook("Shot", index + 1, "fly", [&] {
        shots[index].x += 1.5F;
        if (--shots[index].life_ticks == 0) score += 10;
      });
    }
    std::erase_if(shots, [](const Shot& shot) { return shot.life_ticks == 0; });
    if (mischief) as_hook("Gremlin", 7, "meddle", mischief);
  }
};

inline tw::Content make_content() {
  tw::Content content;
  content.settings.name = "Toy";
  content.settings.max_players = 2;
  content.settings.world_memory_mb = 8;
  content.add_action({.name = "move", .kind = tw::ActionKind::axis});
  content.add_action({.name = "fire"});
  content.add_action({.name = "pause", .random_weight = 0.05F});
  content.add_action({.name = "quit", .random_weight = 0});
  return content;
}

inline const tw::Content& content() {
  static const tw::Content made = make_content();
  return made;
}

inline tw::Game make_game() {
  return {.content = &content(),
          .fingerprint = tw::fingerprint_of(content()),
          .start = [](tw::World& world, std::string_view /*scene*/) {
            return world.run([] { tw::shared<Range>().glow = 1; });
          }};
}

}  // namespace toy
