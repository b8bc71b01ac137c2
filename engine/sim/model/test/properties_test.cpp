#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <tickwork/encoding/binary.hpp>
#include <tickwork/model/watcher.hpp>
#include <tickwork/state/json_form.hpp>

#include "game.hpp"

// The reference model is a plain JSON tree, which each step changes by hand.

namespace game {
namespace {

using tw::Json;

/// What to do, and three numbers to do it with.
using Step = std::array<std::uint8_t, 4>;
/// The first number of the first step says how the command ends.
using Steps = std::vector<Step>;

Json plain_item(int count, bool is_sword) {
  if (!is_sword) return Json::object({{"name", "thing"}, {"count", count}});
  return Json::object({{"$type", "Sword"},
                       {"name", "sword"},
                       {"count", 1},
                       {"damage", count},
                       {"gems", Json::array()}});
}

tw::Owned<Item> made_item(int count, bool is_sword) {
  return is_sword ? tw::Owned<Item>(sword(count)) : tw::Owned<Item>(item("thing", count));
}

void move_plain(Json& list, std::size_t from, std::size_t to) {
  Json moved = list.at(from);
  list.erase_at(from);
  list.insert_at(to, std::move(moved));
}

void step_scores(const Step& step, tw::TrackedList<int>& scores, Json& plain) {
  const auto [what, how, first, second] = step;
  if (scores.empty() || how % 10 < 4) {
    plain.insert_at(first % (scores.size() + 1), second % 4);
    scores.insert(first % (scores.size() + 1), second % 4);
    return;
  }
  const std::size_t index = first % scores.size();
  if (how % 10 == 4) {
    plain.erase_at(index);
    scores.erase(index);
  } else if (how % 10 == 5) {
    plain.at(index) = second % 4;
    scores[index] = second % 4;
  } else if (how % 10 == 6) {
    std::ranges::stable_sort(plain.items(), {}, [](const Json& n) { return n.as_int64() % 3; });
    scores.sort([](int left, int right) { return left % 3 < right % 3; });
  } else if (how % 10 == 7) {
    for (std::size_t at = plain.size(); at-- > 0;) {
      if (plain.at(at) == second % 8) plain.erase_at(at);
    }
    scores.erase_if([doomed = second % 8](int score) { return score == doomed; });
  } else {
    move_plain(plain, index, second % scores.size());
    scores.move(index, second % scores.size());
  }
}

void step_items(const Step& step, tw::TrackedList<Item>& items, Json& plain, Game& game,
                Json& plain_game) {
  const auto [what, how, first, second] = step;
  if (items.empty() || how % 10 < 3) {
    plain.insert_at(first % (items.size() + 1), plain_item(second % 3, second % 2 == 0));
    items.insert(first % (items.size() + 1), made_item(second % 3, second % 2 == 0));
    return;
  }
  const std::size_t index = first % items.size();
  Sword* inner = tw::as<Sword>(items[index]);
  if (how % 10 == 3) {
    plain.erase_at(index);
    items.erase(index);
  } else if (how % 10 == 4) {
    move_plain(plain, index, second % items.size());
    items.move(index, second % items.size());
  } else if (how % 10 == 5) {
    const Json taken = plain.at(index);
    plain.erase_at(index);
    plain_game.at("player").set("hand", taken);
    game.player.hand = items.take(index);
  } else if (how % 10 == 6 || inner == nullptr) {
    plain.at(index).set("count", second % 3);
    items[index].count = second % 3;
  } else {
    const Step deeper{what, static_cast<std::uint8_t>(how / 10), second, first};
    step_items(deeper, inner->gems, plain.at(index).at("gems"), game, plain_game);
  }
}

void step_dictionaries(const Step& step, Game& game, Json& plain) {
  const auto [what, how, first, second] = step;
  const char* key = std::array{"wood", "$new", "$remove", ""}[first % 4];
  const int chest = (first % 3) - 1;
  Json& plain_chests = plain.at("chests");
  if (how % 8 < 2) {
    plain.at("stock").set(key, second % 3);
    game.stock[key] = second % 3;
  } else if (how % 8 == 2) {
    RC_ASSERT(game.stock.erase(key) == plain.at("stock").erase(key));
  } else if (how % 8 == 3) {
    plain_chests.set(std::to_string(chest), plain_item(second % 3, second % 2 == 0));
    game.chests.set(chest, made_item(second % 3, second % 2 == 0));
  } else if (how % 8 == 4) {
    RC_ASSERT(game.chests.erase(chest) == plain_chests.erase(std::to_string(chest)));
  } else if (how % 8 == 5 && game.chests.contains(chest)) {
    plain_chests.at(std::to_string(chest)).set("count", second % 3);
    game.chests.at(chest).count = second % 3;
  } else if (how % 8 == 6) {
    if (!plain.at("found").contains("rare")) plain.at("found").set("rare", Json::array());
    plain.at("found").at("rare").push_back("opal");
    game.found[Rarity::rare].push_back("opal");
  } else {
    plain.set("found", Json::object());
    game.found.clear();
  }
  RC_ASSERT(game.stock.size() == plain.at("stock").size());
  RC_ASSERT(game.chests.size() == plain_chests.size());
}

void step_player(const Step& step, Game& game, Json& plain) {
  const auto [what, how, first, second] = step;
  Json& player = plain.at("player");
  Json& objects = plain.at("objects");
  if (how % 8 == 0) {
    player.set("money", first % 3);
    game.player.money = first % 3;
  } else if (how % 8 == 1) {
    player.at("inventory").set("selected", first % 3);
    game.player.inventory->selected = first % 3;
  } else if (how % 8 == 2) {
    player.set("home", Json::array({first % 2, 0.1F}));
    game.player.home = {static_cast<float>(first % 2), 0.1F};
  } else if (how % 8 == 3) {
    player.at("inventory").set("capacity", first % 2);
    game.player.inventory = game.player.inventory.take();
    game.player.inventory->capacity = first % 2;
  } else if (how % 8 == 4 && game.player.hand) {
    player.at("inventory").at("items").push_back(player.at("hand"));
    player.set("hand", nullptr);
    game.player.inventory->items.push_back(game.player.hand.take());
  } else if (how % 8 == 5) {
    const std::uint64_t id = objects.at("last_id").as_uint64() + 1;
    objects.set("last_id", id);
    objects.at("by_id").set(
        std::to_string(id),
        Json::object({{"$type", "Guild"}, {"title", "guild"}, {"rival", player.at("guild")}}));
    player.set("guild", id);
    game.player.guild = game.objects.add(Guild{.title = "guild", .rival = game.player.guild});
  } else {
    RC_ASSERT(game.objects.remove(tw::Ref<Guild>(first % 8)) ==
              objects.at("by_id").erase(std::to_string(first % 8)));
  }
}

void take_step(const Step& step, Game& game, Json& plain) {
  if (step[0] % 6 < 2) {
    step_items(step, game.player.inventory->items, plain.at("player").at("inventory").at("items"),
               game, plain);
  } else if (step[0] % 6 < 4) {
    step_scores(step, game.scores, plain.at("scores"));
  } else if (step[0] % 6 == 4) {
    step_dictionaries(step, game, plain);
  } else {
    step_player(step, game, plain);
  }
}

/// Keeps a copy of a list from its notifications alone.
auto list_follower(Json& copy) {
  return [&copy](const auto& change) {
    for (const tw::Edit& edit : change.edits()) {
      const Json item = tw::to_json(change.item(edit));
      if (edit.kind == tw::Edit::Kind::removed) {
        EXPECT_EQ(to_string(copy.at(edit.index)), to_string(item));
        copy.erase_at(edit.index);
      }
      if (edit.kind == tw::Edit::Kind::moved) move_plain(copy, edit.index, edit.to);
      if (edit.kind == tw::Edit::Kind::added) copy.insert_at(edit.index, item);
      if (edit.kind == tw::Edit::Kind::changed) copy.at(edit.index) = item;
    }
  };
}

auto dictionary_follower(Json& copy) {
  return [&copy](const auto& change) {
    for (const tw::Edit& edit : change.edits()) {
      EXPECT_EQ(copy.contains(change.key(edit)), edit.kind != tw::Edit::Kind::added);
      copy.set(change.key(edit), change.item(edit));
      if (edit.kind == tw::Edit::Kind::removed) copy.erase(change.key(edit));
    }
  };
}

/// A model, its reference, and copies that follow it by each kind of diff and notification.
class Rig {
public:
  Rig() {
    model_.subscribe(*model_, [this](const auto&) { pass_changes_on(); });
    model_.subscribe(model_->scores, list_follower(scores_));
    model_.subscribe(model_->stock, dictionary_follower(stock_));
    watcher_.watch(&Game::scores, list_follower(watched_scores_));
    watcher_.watch(&Game::stock, dictionary_follower(watched_stock_));
  }

  void play(const Steps& steps) {
    const int ending = steps.empty() ? 0 : steps[0][1] % 7;
    const std::uint64_t hash_before = model_.hash();
    Json plain = plain_;
    notified_count_ = 0;
    const tw::Outcome outcome = run(model_, [&](Game& game) {
      for (const Step& step : steps) take_step(step, game, plain);
      RC_ASSERT(json(tw::export_json(model_)) == plain);
      if (ending == 6) throw std::runtime_error("on purpose");
      return ending == 5 ? tw::refuse("on_purpose") : tw::Outcome{};
    });
    RC_ASSERT(static_cast<int>(outcome.status) == (ending < 5 ? 0 : ending - 3));
    if (!outcome) RC_ASSERT(model_.hash() == hash_before);
    if (!outcome) RC_ASSERT(notified_count_ == 0);
    if (outcome && plain != plain_) RC_ASSERT(notified_count_ == 1);
    if (outcome) plain_ = plain;
    if (steps.size() % 3 == 0) check_watcher();
    check_copies();
  }

  void check_round_trips() {
    tw::Model<Game> loaded;
    RC_ASSERT(loaded.load(tw::decode_binary(tw::export_binary(model_)).value()).has_value());
    RC_ASSERT(loaded.hash() == model_.hash());
    RC_ASSERT(tw::export_binary(loaded) == tw::export_binary(model_));
    RC_ASSERT(reloaded_.load(plain_).has_value());
    RC_ASSERT(tw::export_json(reloaded_) == tw::export_json(model_));
  }

private:
  void pass_changes_on() {
    ++notified_count_;
    const auto binary = [&](tw::Export mode) {
      return tw::decode_binary(tw::export_binary(model_, mode)).value();
    };
    RC_ASSERT(by_json_.apply_changes(json(export_json(model_, tw::Export::changes))).has_value());
    RC_ASSERT(by_binary_.apply_changes(binary(tw::Export::changes)).has_value());
    RC_ASSERT(server_.apply_changes(binary(tw::Export::verified_changes)).has_value());
  }

  void check_watcher() {
    watcher_.deliver(model_);
    RC_ASSERT(watched_scores_ == plain_.at("scores"));
    RC_ASSERT(watched_stock_ == plain_.at("stock"));
  }

  void check_copies() {
    RC_ASSERT(json(tw::export_json(model_)) == plain_);
    RC_ASSERT(by_json_.hash() == model_.hash());
    RC_ASSERT(by_binary_.hash() == model_.hash());
    RC_ASSERT(server_.hash(tw::Checked::verified) == model_.hash(tw::Checked::verified));
    RC_ASSERT(scores_ == plain_.at("scores"));
    RC_ASSERT(stock_ == plain_.at("stock"));
    for (const Item& held : model_->player.inventory->items) {
      RC_ASSERT(tw::find_at<Item>(*model_, tw::path_of(held)) == &held);
    }
  }

  tw::Model<Game> model_;
  tw::Model<Game> by_json_;
  tw::Model<Game> by_binary_;
  tw::Model<Game> server_;
  tw::Model<Game> reloaded_;
  tw::ModelWatcher<Game> watcher_;
  Json plain_ = json(tw::export_json(model_));
  Json scores_ = Json::array();
  Json stock_ = Json::object();
  Json watched_scores_ = Json::array();
  Json watched_stock_ = Json::object();
  int notified_count_ = 0;
};

/// RC_PARAMS, such as "seed=7 max_success=100000", replaces the short seeded run.
template <class Property>
void check_property(int case_count, Property property) {
  const bool configured = std::getenv("RC_PARAMS") != nullptr;
  rc::detail::TestParams parameters;
  if (configured) {
    parameters = rc::detail::configuration().testParams;
  } else {
    parameters.seed = 1;
    parameters.maxSuccess = case_count;
  }
  rc::detail::TestListenerAdapter quiet;
  const auto result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, quiet,
                                std::unordered_map<std::string, rc::detail::Reproduce>());
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

rc::Gen<std::vector<std::uint8_t>> numbers(int max_count) {
  return rc::gen::resize(max_count, rc::gen::container<std::vector<std::uint8_t>>(rc::gen::resize(
                                        rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>())));
}

TEST(properties, any_commands_agree_with_the_reference_in_state_diffs_and_notifications) {
  const CapturedLog log;
  check_property(60, [] {
    Rig rig;
    for (const auto& script : *rc::gen::resize(
             30, rc::gen::container<std::vector<std::vector<std::uint8_t>>>(numbers(64)))) {
      Steps steps;
      for (std::size_t at = 0; at + 3 < script.size(); at += 4) {
        steps.push_back({script[at], script[at + 1], script[at + 2], script[at + 3]});
      }
      rig.play(steps);
      if (steps.size() % 4 == 0) rig.check_round_trips();
    }
    rig.check_round_trips();
  });
}

/// Each item of the longer side is kept in place, moved, added or removed.
std::size_t fewest_edits(const std::vector<int>& before, const std::vector<int>& after) {
  std::vector<std::vector<std::size_t>> common(before.size() + 1,
                                               std::vector<std::size_t>(after.size() + 1));
  for (std::size_t row = 0; row < before.size(); ++row) {
    for (std::size_t column = 0; column < after.size(); ++column) {
      common[row + 1][column + 1] =
          before[row] == after[column] ? common[row][column] + 1
                                       : std::max(common[row][column + 1], common[row + 1][column]);
    }
  }
  std::map<int, std::array<std::size_t, 2>> counts;
  for (const int value : before) ++counts[value][0];
  for (const int value : after) ++counts[value][1];
  std::size_t total = 0;
  for (const auto& [value, count] : counts) total += std::max(count[0], count[1]);
  return total - common.back().back();
}

TEST(properties, a_list_diff_has_the_fewest_edits_that_any_could) {
  check_property(400, [] {
    const int variety = *rc::gen::element(2, 5, 256);
    tw::Model<Game> model;
    std::vector<int> before;
    for (const int number : *numbers(40)) before.push_back(number % variety);
    run(model, [&](Game& game) {
      for (const int value : before) game.scores.push_back(value);
    });
    Json copy = tw::to_json(model->scores);
    std::size_t edit_count = 0;
    model.subscribe(model->scores, list_follower(copy));
    model.subscribe(model->scores, [&](const auto& change) { edit_count = change.edits().size(); });

    const std::vector<std::uint8_t> script = *numbers(60);
    RC_ASSERT(static_cast<bool>(run(model, [&](Game& game) {
      for (std::size_t at = 0; at + 2 < script.size(); at += 3) {
        const std::size_t size = game.scores.size();
        if (size == 0 || script[at] % 3 == 0) {
          game.scores.insert(script[at + 1] % (size + 1), script[at + 2] % variety);
        } else if (script[at] % 3 == 1) {
          game.scores.erase(script[at + 1] % size);
        } else {
          game.scores.move(script[at + 1] % size, script[at + 2] % size);
        }
      }
    })));
    RC_ASSERT(copy == tw::to_json(model->scores));
    RC_ASSERT(edit_count == fewest_edits(before, {model->scores.begin(), model->scores.end()}));
  });
}

}  // namespace
}  // namespace game
