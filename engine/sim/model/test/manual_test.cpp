#include <string>

#include <gtest/gtest.h>

#include <tickwork/model/command_input.hpp>
#include <tickwork/model/export.hpp>
#include <tickwork/model/model.hpp>
#include <tickwork/model/watcher.hpp>
#include <tickwork/state/current_world.hpp>

// The examples of docs/model.md.

namespace manual {
namespace {

// [types]
struct Ware : tw::ModelObject {
  tw::Tracked<tw::Name> kind;
  TW_FIELDS(kind)
};

struct Potion : Ware {
  tw::Tracked<int> doses = 3;
  TW_EXTENDS(Ware)
  TW_FIELDS(doses)
};

struct Bag : tw::ModelObject {
  tw::TrackedList<Ware> wares;  // May hold potions too.
  tw::Tracked<int> selected;
  TW_FIELDS(wares, tw::unverified(selected))
};

struct Clan : tw::ModelObject {
  tw::Tracked<tw::String> motto;
  tw::Tracked<tw::Ref<Clan>> ally;
  TW_FIELDS(motto, ally)
};

struct Campaign : tw::ModelObject {
  tw::Tracked<int> gold = 25;
  tw::Owned<Bag> bag = Bag{};
  tw::Tracked<tw::Ref<Clan>> clan;
  tw::Registry objects;
  TW_FIELDS(gold, bag, clan, objects)
};
// [/types]

// [command]
struct Purchase : tw::PlayerCommand<Purchase, Campaign> {
  tw::Name kind;
  TW_FIELDS(kind)

  tw::Outcome apply(Campaign& campaign) const {
    campaign.bag->wares.push_back({.kind = kind});
    campaign.gold -= 10;
    if (campaign.gold < 0) return tw::refuse("too_poor");  // Both writes go back.
    return {};
  }
};
// [/command]

// [path]
struct Sip : tw::PlayerCommand<Sip, Campaign> {
  tw::ModelPath potion;  // Made by tw::path_of: "bag.wares[0]"
  TW_FIELDS(potion)

  tw::Outcome apply(Campaign& campaign) const {
    Potion* found = tw::find_at<Potion>(campaign, potion);
    if (found == nullptr || found->doses == 0) return tw::refuse("nothing_to_drink");
    found->doses -= 1;
    return {};
  }
};
// [/path]

// [persistent]
struct FoundClans : tw::Command<FoundClans, Campaign> {
  static void apply(Campaign& campaign) {
    campaign.clan = campaign.objects.add(Clan{.motto = "Onward"});
    campaign.clan->ally = campaign.objects.add(Clan{.motto = "Hold", .ally = campaign.clan});
  }
};
// [/persistent]

// [subscriber]
struct Allowance : tw::Command<Allowance, Campaign> {
  static void apply(Campaign& campaign) { campaign.gold += 50; }
};

struct RescueOnce {
  int below = 0;
  TW_FIELDS(below)

  bool notify(const tw::Change<int>& gold) const {
    if (gold.now() >= below) return true;
    tw::execute(Allowance{});  // Queued until this notification is over.
    return false;              // Ends the subscription.
  }
};

void start_campaign() {
  tw::Model<Campaign>& model = tw::model<Campaign>();
  model.subscribe(model->gold, RescueOnce{.below = 20});
}
// [/subscriber]

TEST(manual, a_model_works_alone_and_a_copy_follows_its_diffs) {
  // [alone]
  tw::Model<Campaign> server;
  tw::Model<Campaign> client;
  std::string diff;
  server.subscribe(*server, [&](const tw::Change<Campaign>& /*change*/) {
    diff = tw::export_json(server, tw::Export::changes);
  });

  server.execute(Purchase{.kind = "rope"});
  EXPECT_EQ(diff, R"({"gold":15,"bag":{"wares":[{"insert":0,"value":{"kind":"rope"}}]}})");

  EXPECT_TRUE(client.apply_changes(tw::parse_json(diff, "server").value()));
  EXPECT_EQ(client.hash(), server.hash());
  // [/alone]
}

TEST(manual, commands_find_objects_by_path_and_by_reference) {
  Campaign start;
  start.bag->wares.push_back(Potion{.doses = 1});
  tw::Model<Campaign> model(start);
  const Sip sip{.potion = tw::path_of(model->bag->wares[0])};
  EXPECT_TRUE(model.execute(sip));
  EXPECT_FALSE(model.execute(sip));
  model.execute(FoundClans{});
  EXPECT_TRUE(model->clan->ally->ally->motto == "Onward");
}

TEST(manual, a_hud_follows_a_world) {
  tw::World world;
  ASSERT_TRUE(world.run(start_campaign));
  std::string gold_label;
  std::string notice;
  // [watcher]
  tw::ModelWatcher<Campaign> watcher;
  watcher.watch([](const Campaign& campaign) { return &campaign.gold; },
                [&](const tw::Change<int>& gold) { gold_label = std::to_string(gold.now()); });
  watcher.on_refusal([&](const tw::Refusal& refusal) { notice = refusal.reason.text(); });

  watcher.deliver(world);  // Once a frame, at the top of GameView::update.
  // [/watcher]
  EXPECT_EQ(gold_label, "25");

  tw::TickInput input;
  tw::add_command(input, 0, Purchase{.kind = "rope"});
  tw::add_command(input, 0, Sip{});
  ASSERT_TRUE(world.step(input));
  watcher.deliver(world);
  EXPECT_EQ(gold_label, "65");
  EXPECT_EQ(notice, "nothing_to_drink");
}

}  // namespace
}  // namespace manual
