#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/model/export.hpp>
#include <tickwork/model/model.hpp>

namespace game {

enum class Rarity : std::uint8_t { common, rare, epic };

struct Item : tw::ModelObject {
  tw::Tracked<tw::Name> name;
  tw::Tracked<int> count = 1;
  TW_FIELDS(name, count)
};

struct Sword : Item {
  tw::Tracked<int> damage = 5;
  tw::TrackedList<Item> gems;
  TW_EXTENDS(Item)
  TW_FIELDS(damage, gems)
};

struct Inventory : tw::ModelObject {
  tw::Tracked<int> capacity = 10;
  tw::TrackedList<Item> items;
  tw::Tracked<int> selected;
  TW_FIELDS(capacity, items, tw::unverified(selected))
};

struct Guild : tw::ModelObject {
  tw::Tracked<tw::String> title;
  tw::Tracked<tw::Ref<Guild>> rival;
  TW_FIELDS(title, rival)
};

struct Player : tw::ModelObject {
  tw::Tracked<int> money;
  tw::Owned<Inventory> inventory = Inventory{};
  tw::Owned<Item> hand;
  tw::Tracked<tw::Ref<Guild>> guild;
  tw::Tracked<tw::Vec2> home;
  tw::Tracked<float> glow;
  TW_FIELDS(money, inventory, hand, guild, home, tw::cosmetic(glow))
};

struct Game : tw::ModelObject {
  Player player;
  tw::TrackedList<int> scores;
  tw::TrackedMap<tw::String, int> stock;
  tw::TrackedMap<int, Item> chests;
  tw::TrackedMap<Rarity, tw::TrackedList<tw::Name>> found;
  tw::Registry objects;
  TW_FIELDS(player, scores, stock, chests, found, objects)
};

inline Item item(tw::Name name, int count = 1) { return {.name = name, .count = count}; }

inline Sword sword(int damage) {
  Sword made{.damage = damage};
  made.name = "sword";
  return made;
}

struct Earn : tw::Command<Earn, Game> {
  int amount = 0;
  TW_FIELDS(amount)

  void apply(Game& game) const { game.player.money += amount; }
};

struct Buy : tw::PlayerCommand<Buy, Game> {
  tw::Name name;
  int price = 0;
  TW_FIELDS(name, price)

  tw::Outcome apply(Game& game, int player) const {
    game.player.inventory->items.push_back({.name = name});
    game.chests[player].count += 1;
    game.player.money -= price;
    return game.player.money < 0 ? tw::refuse("too_poor") : tw::Outcome{};
  }
};

/// Lets a test write a command's body in place.
struct Script : tw::Command<Script, Game> {
  const std::function<tw::Outcome(Game&)>* body = nullptr;
  TW_FIELDS()

  tw::Outcome apply(Game& game) const { return (*body)(game); }
};

template <class Body>
tw::Outcome run(tw::Model<Game>& model, const Body& body) {
  const std::function<tw::Outcome(Game&)> erased = [&](Game& game) {
    if constexpr (std::is_void_v<decltype(body(game))>) {
      body(game);
      return tw::Outcome{};
    } else {
      return body(game);
    }
  };
  return model.execute(Script{.body = &erased});
}

/// The diff of `body`, which is committed.
template <class Body>
std::string diff_of(tw::Model<Game>& model, const Body& body,
                    tw::Export mode = tw::Export::changes) {
  std::string diff = "the command failed";
  run(model, [&](Game& game) {
    body(game);
    diff = tw::export_json(model, mode);
  });
  return diff;
}

/// The code of the fault that `body` throws.
template <class Body>
std::string fault_of(const Body& body) {
  try {
    body();
  } catch (const tw::Fault& fault) {
    return fault.diagnostic().code;
  }
  return "no fault";
}

inline tw::Json json(std::string_view text) { return tw::parse_json(text, "test.json").value(); }

/// Collects what is logged, so that a command that fails on purpose prints nothing.
class CapturedLog {
public:
  CapturedLog()
      : outer_(tw::set_log_sink([](tw::Severity, std::string_view line) { text += line; })) {
    text.clear();
  }
  CapturedLog(const CapturedLog&) = delete;
  CapturedLog& operator=(const CapturedLog&) = delete;
  ~CapturedLog() { tw::set_log_sink(outer_); }

  static inline std::string text;

private:
  tw::LogSink outer_;
};

/// "-0 2>1 +3 ~1" for a removal, a move, an addition and a change.
inline std::string spell(std::span<const tw::Edit> edits) {
  std::string text;
  for (const tw::Edit& edit : edits) {
    const char sign = std::string_view("->+~")[static_cast<std::size_t>(edit.kind)];
    if (!text.empty()) text += ' ';
    text += sign == '>' ? tw::concat({edit.index, sign, edit.to}) : tw::concat({sign, edit.index});
  }
  return text;
}

}  // namespace game
