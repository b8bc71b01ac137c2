#pragma once

#include <tickwork/content/content.hpp>
#include <tickwork/timeline/input_source.hpp>

#include "match.hpp"

namespace arena {

/// Plays with a stick and auto-aim: it dodges what it sees coming, and fetches pick-ups.
class Bot final : public tw::InputSource {
public:
  /// It looks at the game once in `reaction_ticks`, and holds its course in between.
  Bot(const tw::Content& content, int players, int reaction_ticks)
      : content_(content), players_(players), reaction_ticks_(reaction_ticks) {}

  const tw::InputStep& next(const tw::World& world) override;
  [[nodiscard]] std::optional<std::int64_t> length() const override { return std::nullopt; }

private:
  [[nodiscard]] tw::PlayerInput fight(tw::Entity hero) const;

  const tw::Content& content_;
  int players_;
  int reaction_ticks_;
  tw::InputStep step_;
};

[[nodiscard]] std::uint32_t button(const tw::Content& content, tw::Name action);
void lean(const tw::Content& content, tw::PlayerInput& input, tw::Name axis, float value);

}  // namespace arena
