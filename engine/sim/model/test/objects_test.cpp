#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/encoding/binary.hpp>
#include <tickwork/state/diff.hpp>

#include "game.hpp"

namespace game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Relic : Item {
  tw::Tracked<int> age;
  TW_EXTENDS(Item)
  TW_FIELDS(age)
};
TW_REGISTER(Relic)

struct Effect : tw::ModelObject {
  virtual ~Effect() = default;
  [[nodiscard]] virtual int strength() const = 0;
  tw::Owned<Effect> next;
  TW_FIELDS(next)
};

struct Burn : Effect {
  [[nodiscard]] int strength() const override { return heat * 2; }
  tw::Tracked<int> heat = 4;
  TW_EXTENDS(Effect)
  TW_FIELDS(heat)
};

struct Spell : tw::ModelObject {
  tw::Owned<Effect> effect;
  TW_FIELDS(effect)
};

struct Treaty {
  tw::Vector<tw::Ref<Guild>> signers;
  TW_FIELDS(signers)
};

struct Archive : tw::ModelObject {
  tw::Tracked<Treaty> treaty;
  tw::TrackedMap<tw::Ref<Guild>, int> standing;
  TW_FIELDS(treaty, standing)
};

class Objects : public testing::Test {
public:
  Objects() {
    run(model, [](Game& game) {
      game.player.inventory->items = {item("apple"), item("rope", 2)};
      game.player.hand = sword(7);
    });
  }

  std::string refusal_of(std::string_view diff) {
    const std::uint64_t before = model.hash();
    const tw::Result<> applied = model.apply_changes(json(diff));
    EXPECT_EQ(model.hash(), before);
    return applied ? "applied" : to_string(applied.error());
  }

  CapturedLog log;
  tw::Model<Game> model;
};

TEST_F(Objects, a_diff_holds_only_what_changed_and_can_be_read_mid_command) {
  run(model, [&](Game& game) {
    EXPECT_EQ(tw::export_json(model, tw::Export::changes), "{}");
    game.player.inventory->capacity += 1;
    EXPECT_EQ(tw::export_json(model, tw::Export::changes),
              R"({"player":{"inventory":{"capacity":11}}})");
    game.player.money = 10;
    EXPECT_EQ(tw::export_json(model, tw::Export::changes),
              R"({"player":{"money":10,"inventory":{"capacity":11}}})");
    EXPECT_EQ(to_string(tw::decode_binary(tw::export_binary(model, tw::Export::changes)).value()),
              R"({"player":{"inventory":{"capacity":11},"money":10}})");
  });
  EXPECT_EQ(fault_of([&] { static_cast<void>(model.change_hash()); }), "model.no_command");
}

TEST_F(Objects, one_insertion_at_the_front_of_ten_thousand_is_one_operation) {
  run(model, [](Game& game) {
    for (int index = 0; index < 10'000; ++index) game.scores.push_back(index % 3);
    for (int index = 0; index < 9'998; ++index)
      game.player.inventory->items.push_back(item("dust"));
  });
  EXPECT_EQ(diff_of(model, [](Game& game) { game.scores.insert(0, 7); }),
            R"({"scores":[{"insert":0,"value":7}]})");
  EXPECT_EQ(
      diff_of(model, [](Game& game) { game.player.inventory->items.insert(0, item("key")); }),
      R"({"player":{"inventory":{"items":[{"insert":0,"value":{"name":"key","count":1}}]}}})");
  EXPECT_EQ(diff_of(model, [](Game& game) { game.scores.move(0, 10'000); }),
            R"({"scores":[{"move":0,"to":10000}]})");
  EXPECT_EQ(diff_of(model, [](Game& game) { game.scores.erase(1, 9'000); }),
            R"({"scores":[{"remove":1,"count":9000}]})");
}

TEST_F(Objects, assigning_a_whole_list_gives_only_the_difference) {
  tw::TrackedList<int> scores;
  for (int index = 0; index < 10'000; ++index) scores.push_back(index % 2);
  run(model, [&](Game& game) { game.scores = scores; });
  scores.insert(9'000, 5);
  scores.insert(10, 1);
  scores.insert(11, 8);
  EXPECT_EQ(
      diff_of(model, [&](Game& game) { game.scores = scores; }),
      R"({"scores":[{"insert":10,"value":1},{"insert":11,"value":8},{"insert":9002,"value":5}]})");
}

TEST_F(Objects, diffs_of_slots_and_dictionaries_read_plainly) {
  run(model, [](Game& game) { game.stock = {{"wood", 1}, {"coal", 2}}; });
  EXPECT_EQ(diff_of(model,
                    [](Game& game) {
                      game.chests.set(-4, game.player.hand.take());
                      game.stock.erase("coal");
                      game.stock["$remove"] = 3;
                      game.found[Rarity::rare].push_back("opal");
                    }),
            R"({"player":{"hand":null},"stock":{"$remove":["coal"],"$$remove":3},"chests":{"-4":)"
            R"({"$new":{"$type":"Sword","name":"sword","count":1,"damage":7,"gems":[]}}},)"
            R"("found":{"rare":{"$new":["opal"]}}})");
}

TEST_F(Objects, a_diff_that_does_not_fit_is_refused_whole_with_its_place) {
  EXPECT_THAT(refusal_of(R"({"player":{"money":5,"mony":1}})"), HasSubstr("Did you mean 'money'"));
  EXPECT_THAT(refusal_of(R"({"player":{"money":"x"}})"), HasSubstr("test.json:1:20"));
  EXPECT_THAT(refusal_of(R"({"scores":[{"insert":0,"value":1},{"remove":0,"count":2}]})"),
              HasSubstr("does not fit 'scores'"));
  EXPECT_THAT(refusal_of(R"({"scores":[7]})"), HasSubstr("model.diff_mismatch"));
  EXPECT_THAT(refusal_of(R"({"stock":{"$remove":["tin"]}})"), HasSubstr("absent"));
  EXPECT_THAT(refusal_of(R"({"chests":{"1":{"count":2}}})"), HasSubstr("absent"));
  EXPECT_THAT(refusal_of(R"({"chests":{"01":{"$new":{}}}})"), HasSubstr("model.bad_key"));
  EXPECT_THAT(refusal_of(R"({"chests":{"3000000000":{"$new":{}}}})"), HasSubstr("model.bad_key"));
  EXPECT_THAT(refusal_of(R"({"player":{"hand":{"$new":{"$type":"Swrod"}}}})"),
              HasSubstr("Did you mean 'Sword'"));
  EXPECT_THAT(refusal_of(R"({"player":{"hand":{"$new":{"$type":"Guild"}}}})"),
              HasSubstr("model.unknown_type"));
  EXPECT_THAT(refusal_of("[]"), HasSubstr("an object"));
}

TEST_F(Objects, a_change_hash_depends_on_the_change_and_not_on_the_order_of_writes) {
  tw::Model<Game> other(*model);
  const auto pay = [](int money, bool money_first) {
    return [=](Game& game) {
      if (money_first) game.player.money = money;
      game.stock["wood"] += 1;
      game.player.money = money;
    };
  };
  EXPECT_EQ(run(model, pay(5, true)).change_hash, run(other, pay(5, false)).change_hash);
  EXPECT_NE(run(model, pay(6, true)).change_hash, run(other, pay(7, true)).change_hash);
}

TEST_F(Objects, hashes_are_the_same_on_every_platform) {
  EXPECT_EQ(tw::to_hex(model.execute(Buy{.name = "hat"}, 1).change_hash), "622d0fabaae17979");
  EXPECT_EQ(tw::to_hex(model.hash()), "14c34e91fbec3d89");
}

TEST_F(Objects, unverified_fields_stay_out_of_what_a_server_checks) {
  const std::uint64_t verified = model.hash(tw::Checked::verified);
  const std::uint64_t everything = model.hash();
  const tw::Outcome outcome = run(model, [&](Game& game) {
    game.player.glow = 1;
    EXPECT_EQ(model.change_hash(tw::Checked::everything), 0U);
    game.player.inventory->selected = 1;
    EXPECT_NE(model.change_hash(tw::Checked::everything), 0U);
    EXPECT_EQ(tw::export_json(model, tw::Export::changes),
              R"({"player":{"inventory":{"selected":1},"glow":1}})");
    EXPECT_EQ(tw::export_json(model, tw::Export::verified_changes), "{}");
  });
  EXPECT_EQ(outcome.change_hash, 0U);
  EXPECT_EQ(model.hash(tw::Checked::verified), verified);
  EXPECT_NE(model.hash(), everything);
  EXPECT_THAT(tw::export_json(model), HasSubstr("selected"));
  EXPECT_THAT(tw::export_json(model, tw::Export::verified), testing::Not(HasSubstr("selected")));
}

TEST_F(Objects, an_object_knows_its_parent_and_root_once_attached) {
  const Item& rope = model->player.inventory->items[1];
  EXPECT_EQ(tw::parent_of<Inventory>(rope), model->player.inventory.get());
  EXPECT_EQ(tw::parent_of<Player>(rope), nullptr);
  EXPECT_EQ(tw::root_of<Game>(rope.count), &*model);
  EXPECT_EQ(tw::parent_of(*model), nullptr);
  const tw::Owned<Item> copy = tw::clone(rope);
  EXPECT_FALSE(tw::is_attached(*copy));
  EXPECT_EQ(tw::root_of<Game>(*copy), nullptr);
}

TEST_F(Objects, attaching_an_object_twice_is_an_error) {
  const std::vector<std::function<void(Game&)>> attempts{
      [](Game& game) { game.player.inventory->items.push_back(*game.player.hand); },
      [](Game& game) { game.player.inventory->items.push_back(std::move(game.player.hand)); },
      [](Game& game) { game.player.hand = game.player.inventory->items[0]; },
      [](Game& game) { game.chests.set(1, game.player.hand); },
      [](Game& game) { tw::as<Sword>(*game.player.hand)->gems = game.player.inventory->items; },
      [](Game& game) { game.objects.add(game.player.inventory); }};
  for (const auto& attempt : attempts) {
    EXPECT_EQ(run(model, attempt).reason.text(), "model.attached_twice");
  }
}

TEST_F(Objects, a_write_to_an_object_that_has_been_taken_is_an_error) {
  const tw::Outcome outcome = run(model, [](Game& game) {
    Item& apple = game.player.inventory->items[0];
    game.player.hand = game.player.inventory->items.take(0);
    EXPECT_FALSE(tw::is_attached(apple));
    apple.count = 5;
  });
  EXPECT_EQ(outcome.reason.text(), "model.write_to_removed");
}

TEST_F(Objects, a_path_finds_the_same_object_in_a_copy_and_in_the_json) {
  run(model, [](Game& game) {
    game.stock[R"(a."b\)"] = 4;
    game.found[Rarity::epic].push_back("crown");
    game.chests[-2].count = 6;
    game.player.inventory->items.insert(0, item("first"));
  });
  const tw::Model<Game> copy(*model);
  const tw::Json tree = json(tw::export_json(model));
  const auto check = [&]<class T>(const tw::Tracked<T>& field, std::string_view text) {
    EXPECT_EQ(tw::path_of(field).text(), text);
    const auto* found = tw::find_at<T>(*copy, tw::ModelPath::parse(text).value());
    ASSERT_NE(found, nullptr);
    EXPECT_NE(found, &field);
    EXPECT_TRUE(found->get() == field.get());
    EXPECT_NE(tw::find_at_path(tree, text).value(), nullptr);
  };
  check(model->player.inventory->items[2].count, "player.inventory.items[2].count");
  check(model->stock.at(R"(a."b\)"), R"(stock["a.\"b\\"])");
  check(model->found.at(Rarity::epic)[0], "found.epic[0]");
  check(model->chests.at(-2).count, "chests.-2.count");
  EXPECT_EQ(tw::find_at<Sword>(*copy, tw::path_of(*model->player.hand)), copy->player.hand.get());
  EXPECT_EQ(tw::find_at<Game>(*copy, {}), &*copy);
}

TEST_F(Objects, a_path_that_leads_nowhere_finds_nothing) {
  for (const char* text : {"player.inventory.items[2]", "player.nose", "player.money.x", "player",
                           "player[0]", "chests.x", "player..hand", "player.hand[", "[\"\\"}) {
    EXPECT_EQ(tw::find_at<Item>(*model, tw::ModelPath(text)), nullptr) << text;
  }
  EXPECT_THAT(tw::ModelPath::parse("items[x]").error().message, HasSubstr("character 6"));
}

TEST_F(Objects, persistent_objects_refer_to_each_other_in_cycles_and_load) {
  run(model, [](Game& game) {
    game.player.guild = game.objects.add(Guild{.title = "red"});
    game.player.guild->rival = game.objects.add(Guild{.title = "blue", .rival = game.player.guild});
  });
  tw::Model<Game> loaded;
  ASSERT_TRUE(loaded.load(json(tw::export_json(model))));
  EXPECT_TRUE(loaded->player.guild->rival->title == "blue");
  EXPECT_EQ(loaded->player.guild->rival->rival.target(), loaded->player.guild.target());
  EXPECT_EQ(tw::ref_to(*loaded->player.guild->rival.target()).id(), 2U);
  EXPECT_EQ(tw::path_of(loaded->player.guild->title).text(), "objects.by_id.1.title");
}

TEST_F(Objects, a_dangling_reference_reads_as_empty_and_its_id_is_not_used_again) {
  run(model, [](Game& game) {
    game.player.guild = game.objects.add(Guild{});
    EXPECT_TRUE(game.player.guild);
    EXPECT_TRUE(game.objects.remove(game.player.guild.get()));
    EXPECT_EQ(game.objects.add(item("not a guild")).id(), 2U);
  });
  EXPECT_FALSE(model->player.guild);
  EXPECT_EQ(model->objects.find(tw::Ref<Guild>(2)), nullptr);
  EXPECT_NE(model->objects.find(tw::Ref<Item>(2)), nullptr);
}

TEST_F(Objects, collection_takes_cycles_that_nothing_reaches_and_keeps_the_rest) {
  run(model, [](Game& game) {
    const tw::Ref<Guild> lost = game.objects.add(Guild{});
    game.objects.find(lost)->rival = game.objects.add(Guild{.rival = lost});
    Archive archive{.treaty = Treaty{.signers = {game.objects.add(Guild{})}}};
    archive.standing[game.objects.add(Guild{})] = 1;
    // A reference keeps its object whatever type it expects.
    tw::Ref<Guild> chain(game.objects.add(archive).id());
    for (int link = 0; link < 20'000; ++link) chain = game.objects.add(Guild{.rival = chain});
    game.player.guild = chain;
  });
  EXPECT_THAT(model->objects.unreferenced(),
              ElementsAre(tw::Ref<tw::ModelObject>(1), tw::Ref<tw::ModelObject>(2)));
  EXPECT_EQ(diff_of(model, [](Game& game) { EXPECT_EQ(game.objects.collect(), 2U); }),
            R"({"objects":{"by_id":{"$remove":["1","2"]}}})");
}

TEST_F(Objects, a_field_of_the_base_type_holds_a_derived_one) {
  EXPECT_EQ(diff_of(model, [](Game& game) { tw::as<Sword>(*game.player.hand)->damage = 8; }),
            R"({"player":{"hand":{"damage":8}}})");
  EXPECT_EQ(tw::as<Sword>(model->player.inventory->items[0]), nullptr);
  EXPECT_EQ(tw::as<Sword>(*tw::clone(*model->player.hand))->damage, 8);
  ASSERT_TRUE(
      model.apply_changes(json(R"({"player":{"hand":{"$new":{"$type":"Relic","age":3}}}})")));
  EXPECT_THAT(tw::export_json(model),
              HasSubstr(R"({"$type":"Relic","name":"","count":1,"age":3})"));
}

TEST_F(Objects, virtual_functions_and_abstract_bases_work) {
  Burn burn;
  burn.next.emplace<Burn>().heat = 10;
  const tw::Model<Spell> first(Spell{.effect = burn});
  tw::Model<Spell> second;
  ASSERT_TRUE(second.load(tw::decode_binary(tw::export_binary(first)).value()));
  EXPECT_EQ(second->effect->next->strength(), 20);
  EXPECT_EQ(second.hash(), first.hash());
  EXPECT_EQ(second.load(json(R"({"effect":{}})")).error().code, "model.unknown_type");
}

TEST_F(Objects, nesting_that_could_not_be_read_back_is_refused) {
  const tw::Outcome outcome = run(model, [](Game& game) {
    for (Item* held = game.player.hand.get();;) {
      held = &tw::as<Sword>(*held)->gems.push_back(sword(1));
    }
  });
  EXPECT_EQ(outcome.reason.text(), "model.too_deep");
}

TEST_F(Objects, loading_notifies_of_the_difference_and_takes_an_older_state) {
  std::vector<std::string> heard;
  model.subscribe(model->player.inventory->items[1].count, [&](const tw::Change<int>& change) {
    heard.push_back(tw::concat({change.cause().name(), change.now()}));
  });
  model.subscribe(model->player.money, [&](const auto&) { heard.emplace_back("money"); });
  ASSERT_TRUE(model.load(json(R"({"gone":1,"player":{"inventory":{"items":
      [{"name":"apple"},{"name":"rope","count":9,"weight":2}]}}})")));
  EXPECT_THAT(heard, ElementsAre("Load9"));
  EXPECT_FALSE(model->player.hand);

  const std::uint64_t before = model.hash();
  EXPECT_THAT(model.load(json(R"({"player":{"money":1},"scores":["x"]})")).error().message,
              HasSubstr("'scores'"));
  EXPECT_EQ(model.hash(), before);
}

}  // namespace
}  // namespace game
