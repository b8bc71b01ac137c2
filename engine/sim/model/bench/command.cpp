#include <cstddef>
#include <cstdint>

#include <nlohmann/json.hpp>

#include <tickwork/bench/bench.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/model/export.hpp>
#include <tickwork/model/model.hpp>
#include <tickwork/state/current_world.hpp>

namespace {

constexpr std::size_t fields_in_account = 10;

struct Account : tw::ModelObject {
  tw::Tracked<int> gold, wood, stone, food, level, experience, wins, losses, rank, streak;
  TW_FIELDS(gold, wood, stone, food, level, experience, wins, losses, rank, streak)
};

struct Ledger : tw::ModelObject {
  tw::TrackedList<Account> accounts;
  TW_FIELDS(accounts)
};

struct OpenAccounts : tw::Command<OpenAccounts, Ledger> {
  std::uint32_t count = 0;
  TW_FIELDS(count)

  void apply(Ledger& ledger) const {
    while (ledger.accounts.size() < count) ledger.accounts.push_back(Account{});
  }
};

struct Trade : tw::Command<Trade, Ledger> {
  std::uint32_t buyer = 0;
  std::uint32_t seller = 0;
  TW_FIELDS(buyer, seller)

  void apply(Ledger& ledger) const {
    ledger.accounts[buyer].gold -= 3;
    ledger.accounts[buyer].wood += 1;
    ledger.accounts[seller].gold += 2;
  }
};

struct CountEdits {
  std::uint64_t count = 0;
  TW_FIELDS(count)

  void notify(const tw::Change<tw::TrackedList<Account>>& change) {
    count += change.edits().size();
  }
};

/// A world's model, with a subscriber.
class Market {
public:
  explicit Market(std::size_t field_count)
      : account_count_(static_cast<std::uint32_t>(field_count / fields_in_account)) {
    const tw::WorldScope scope(world_);
    model_ = &tw::model<Ledger>();
    model_->execute(OpenAccounts{.count = account_count_});
    model_->subscribe(model_->root().accounts, CountEdits{});
  }

  /// Between two accounts, drawn from `trader_count` that are spread evenly over the model.
  void trade(std::uint32_t trader_count) {
    const std::uint32_t spacing = account_count_ / trader_count;
    const std::uint32_t buyer = draw(trader_count) * spacing;
    const std::uint32_t seller = draw(trader_count) * spacing;
    const tw::Outcome outcome = model_->execute(Trade{.buyer = buyer, .seller = seller});
    TW_ASSERT(outcome.change_hash != 0);
  }
  [[nodiscard]] const tw::Model<Ledger>& model() const { return *model_; }

private:
  std::uint32_t draw(std::uint32_t limit) {
    random_ = (random_ * 6364136223846793005U) + 1442695040888963407U;
    return static_cast<std::uint32_t>(((random_ >> 32U) * limit) >> 32U);
  }

  tw::World world_{{.memory_bytes = std::size_t{256} << 20U}};
  tw::Model<Ledger>* model_ = nullptr;
  std::uint32_t account_count_;
  std::uint64_t random_ = 1;
};

/// The way without a model: keep the state as a JSON tree, copy it, change it and compare the two.
double copy_and_diff_ns(const Market& market) {
  nlohmann::json state = nlohmann::json::parse(tw::export_json(market.model()));
  return tw::bench::best_ns(
      [&] {
        const nlohmann::json before = state;
        for (const std::size_t account : {1U, 500U, 90'000U}) {
          nlohmann::json& gold = state["accounts"][account]["gold"];
          gold = gold.get<int>() + 1;
        }
        TW_ASSERT(nlohmann::json::diff(before, state).size() == 3);
      },
      {.runs = 3});
}

}  // namespace

TW_BENCH(command) {
  Market large(1'000'000);
  Market small(1'000);
  const tw::bench::Timing timing{.runs = 10, .calls = 2'000};
  // As many accounts trade on each side, so that the sides differ in the model's size, and not in
  // how much of what they touch is in the cache.
  const auto [large_ns, small_ns] =
      tw::bench::best_ns_in_turns([&] { large.trade(100); }, [&] { small.trade(100); }, timing);
  report.add({.ours = large_ns, .baseline = small_ns, .against = "1,000 fields", .at_most = 1.5});
  // Here every account trades, so nearly each one comes from main memory.
  const double scattered_ns = tw::bench::best_ns([&] { large.trade(100'000); }, timing);
  report.add({.variant = "scattered",
              .ours = scattered_ns,
              .baseline = small_ns,
              .against = "1,000 fields",
              .at_most = 1.5});
  report.add({.variant = "json",
              .ours = scattered_ns,
              .baseline = copy_and_diff_ns(large),
              .against = "copy and diff as JSON",
              .at_most = 1.0 / 1000});
}
