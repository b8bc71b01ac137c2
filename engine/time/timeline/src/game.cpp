#include <tickwork/timeline/game.hpp>

namespace tw {

Fingerprint fingerprint_of(const Content& content, std::uint64_t source) {
  Fingerprint fingerprint{
      .name = content.settings.name, .content = content.fingerprint(), .source = source};
  for (const Action& action : content.actions()) {
    auto& names = action.kind == ActionKind::button ? fingerprint.buttons : fingerprint.axes;
    names.emplace_back(action.name.text());
  }
  return fingerprint;
}

Result<> require_same_game(const Fingerprint& made_by, const Fingerprint& game,
                           std::string_view path) {
  const bool only_renamed = made_by.content == game.content && made_by.source == game.source;
  if (made_by.name == game.name || only_renamed) return {};
  return failure(
      {.code = "game.foreign",
       .message =
           concat({"this file belongs to the game '", made_by.name, "', not to '", game.name, "'"}),
       .remedy = "Open it with that game. A game is known by the name in its project.json.",
       .place = {.file = std::string(path)}});
}

}  // namespace tw
