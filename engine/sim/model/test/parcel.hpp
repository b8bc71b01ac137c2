#pragma once

#include <array>
#include <optional>

#include <tickwork/state/current_world.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/map.hpp>

#include "game.hpp"

namespace game {

using Routes = tw::Vector<tw::Vector<tw::IVec2>>;

/// A command with a field of every kind.
struct Parcel : tw::PlayerCommand<Parcel, Game> {
  bool urgent = false;
  std::int8_t floor = 0;
  double weight = 0;
  Rarity rarity = Rarity::common;
  tw::Name label;
  tw::String note;
  tw::Vec2 at;
  tw::Color colour;
  std::optional<int> tip;
  std::array<std::uint64_t, 2> code{};
  Routes routes;
  tw::Map<tw::String, int> fees;
  tw::Map<int, tw::Vec2> stops;
  tw::ModelPath target;
  tw::Ref<Guild> sender;
  tw::Owned<Item> gift;
  tw::TrackedMap<tw::Name, int> extras;
  TW_FIELDS(urgent, floor, weight, rarity, label, note, at, colour, tip, code, routes, fees, stops,
            target, sender, gift, extras)

  void apply(Game& game) const;
};

struct LastParcel {
  Parcel parcel;
  TW_FIELDS(parcel)
};

inline void Parcel::apply(Game& game) const {
  tw::shared<LastParcel>().parcel = *this;
  game.player.hand = gift;
  if (auto* found = tw::find_at<int>(game, target)) *found = floor;
  game.player.guild = game.objects.add(Guild{.title = note});
  game.objects.collect();
}

inline Parcel full_parcel() {
  Sword gift = sword(3);
  gift.gems.push_back(item("opal", 2));
  return {.urgent = true,
          .floor = -3,
          .weight = 0.1,
          .rarity = Rarity::epic,
          .label = "a label too long for a small string",
          .note = "\xe6\x97\xa5\xe6\x9c\xac, and a note too long for a small string",
          .at = {1.5F, -2},
          .colour = {1, 0.5F, 0, 1},
          .tip = 4,
          .code = {1, UINT64_MAX},
          .routes = {{{1, 2}, {3, 4}}, {}, {{5, 6}}},
          .fees = {{"toll", 2}},
          .stops = {{7, {8, 9}}},
          .target = tw::ModelPath("player.inventory.capacity"),
          .sender = tw::Ref<Guild>(12),
          .gift = gift,
          .extras = {{"ribbon", 1}}};
}

}  // namespace game
