// Saves can be edited, so any JSON may reach the readers of processes, entities and the model.

#include <cstdlib>

#include <tickwork/content/content.hpp>

// NOLINTBEGIN(bugprone-suspicious-include): a fuzz target is one file, and needs a game's types.
#include "../../../tests/games/planted/src/bugs.cpp"
#include "../../../tests/games/planted/src/sound.cpp"
// NOLINTEND(bugprone-suspicious-include)

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const tw::Content content = [] {
    tw::Content planted;
    planted.add_action({.name = "move", .kind = tw::ActionKind::axis});
    for (const tw::Name name : {tw::Name("fire"), tw::Name("jump"), tw::Name("pause")}) {
      planted.add_action({.name = name});
    }
    return planted;
  }();
  static tw::World world({.content = &content});
  const tw::Result<tw::Json> state =
      tw::parse_json({reinterpret_cast<const char*>(data), size}, "");
  if (!state || !world.load(*state)) return 0;
  // Whatever loads must be a state that the engine can save and load again.
  if (!world.load(world.to_json())) std::abort();
  for (int tick = 0; tick < 3 && world.step(); ++tick) static_cast<void>(world.hash());
  static_cast<void>(world.take_reports());
  return 0;
}
