#include "predictor.hpp"

#include <algorithm>

#include <tickwork/timeline/save.hpp>
#include <tickwork/timeline/writers.hpp>

namespace tw::net {
namespace {

constexpr std::size_t max_checkpoints = 12;
constexpr std::size_t checkpoint_budget_bytes = std::size_t{256} << 20U;

std::string earlier_part_path(std::string_view path, std::int64_t last_tick) {
  constexpr std::string_view ending = ".twreplay";
  if (path.ends_with(ending)) path.remove_suffix(ending.size());
  return concat({path, ".to-", last_tick, ending});
}

}  // namespace

Predictor::Predictor(const MatchMeans& means, std::unique_ptr<Session> session, MatchStatus& status,
                     OnConfirmed on_confirmed)
    : means_(means),
      session_(std::move(session)),
      status_(status),
      on_confirmed_(std::move(on_confirmed)),
      confirmed_tick_(session_->tick()) {
  keep_checkpoint();
}

std::int64_t Predictor::first_wrong_tick(const InputTable& inputs) const {
  std::int64_t tick = confirmed_tick_ + 1;
  for (const Guess& guess : guesses_) {
    if (guess.input != inputs.input_of(tick)) break;
    ++tick;
  }
  return tick;
}

Result<> Predictor::correct(const InputTable& inputs, std::int64_t complete_tick,
                            MatchPlayer& player) {
  const std::int64_t present = tick();
  const std::int64_t certain = std::min(complete_tick, present);
  std::int64_t wrong = first_wrong_tick(inputs);
  if (!reload_ticks_.empty() && *reload_ticks_.begin() <= certain) {
    wrong = std::min(wrong, *reload_ticks_.begin());
  }
  const bool corrects = wrong <= present;
  if (!corrects && certain <= confirmed_tick_) return {};
  if (corrects) player.before_correction();

  for (; !guesses_.empty() && tick() >= wrong; guesses_.pop_back()) discard(guesses_.back());
  if (certain > confirmed_tick_) {
    world().restore(confirmed_);
    while (confirmed_tick_ < certain) {
      if (!guesses_.empty()) {
        discard(guesses_.front());
        guesses_.pop_front();
      }
      if (Result<> ran = confirm(inputs.input_of(confirmed_tick_ + 1)); !ran) {
        guesses_.clear();
        return ran;
      }
    }
    if (!guesses_.empty()) {
      world().snapshot(confirmed_);
      restore_newest();
    }
  } else {
    restore_newest();
  }
  while (tick() < present && guess(inputs.input_of(tick() + 1))) {
  }
  if (!corrects) return {};

  ++status_.rollbacks;
  status_.repeated_ticks += present - wrong + 1;
  status_.longest_rollback_ticks = std::max(status_.longest_rollback_ticks, present - wrong + 1);
  jumped_ = jumped_ || tick() != present;
  player.after_correction();
  return {};
}

Result<> Predictor::confirm(const TickInput& input) {
  if (Result<> ran = session_->advance(input); !ran) return ran;
  confirmed_tick_ = session_->tick();
  controls_ = input.players;
  on_confirmed_(confirmed_tick_, session_->recording().short_hashes.back());
  if (reload_ticks_.erase(confirmed_tick_) != 0) {
    return encode_save(world(), means_.game.fingerprint, SaveForm::binary)
        .and_then([this](std::string save) { return load(std::move(save)); });
  }
  if (confirmed_tick_ % checkpoint_ticks == 0) keep_checkpoint();
  return {};
}

bool Predictor::guess(TickInput input) {
  if (guesses_.empty()) world().snapshot(confirmed_);
  const bool ran = world().step(input).has_value();
  forget_reports(world());
  if (!ran) {
    restore_newest();
    return false;
  }
  Guess& guess = guesses_.emplace_back(Guess{.input = std::move(input)});
  if (!spares_.empty()) {
    guess.after = std::move(spares_.back());
    spares_.pop_back();
  }
  world().snapshot(guess.after);
  return true;
}

void Predictor::restore_newest() {
  world().restore(guesses_.empty() ? confirmed_ : guesses_.back().after);
}

void Predictor::discard(Guess& guess) { spares_.push_back(std::move(guess.after)); }

void Predictor::drop_guesses() {
  if (guesses_.empty()) return;
  guesses_.clear();
  restore_newest();
  jumped_ = true;
}

Result<> Predictor::load(std::string save) {
  drop_guesses();
  if (const Replay& so_far = session_->recording();
      !session_->record_path().empty() && so_far.inputs.size() > 0) {
    // The session itself warns of a disk that fails.
    [[maybe_unused]] const Result<> kept = write_replay(
        means_.files, earlier_part_path(session_->record_path(), confirmed_tick_), so_far);
  }
  if (Result<> loaded = session_->load_bytes(std::move(save), "the match's save"); !loaded) {
    return loaded;
  }
  confirmed_tick_ = session_->tick();
  jumped_ = true;
  checkpoints_.clear();
  keep_checkpoint();
  return {};
}

void Predictor::keep_checkpoint() {
  Snapshot state;
  const auto full = [this] {
    const std::size_t size_bytes = checkpoints_.size() * checkpoints_.back().state.size_bytes();
    return checkpoints_.size() >= max_checkpoints || size_bytes > checkpoint_budget_bytes;
  };
  for (; checkpoints_.size() > 2 && full(); checkpoints_.pop_front()) {
    state = std::move(checkpoints_.front().state);
  }
  world().snapshot(state);
  checkpoints_.push_back({confirmed_tick_, std::move(state)});
}

void Predictor::revisit(std::int64_t tick, std::int64_t most_ticks,
                        const std::function<void(World&)>& look) {
  const Replay& recording = session_->recording();
  if (tick < recording.start.tick || tick > confirmed_tick_) return;
  const auto later = std::ranges::upper_bound(checkpoints_, tick, {}, &Checkpoint::tick);
  if (later == checkpoints_.begin()) {
    if (tick - recording.start.tick > most_ticks) return;
    const auto again = Session::replay(means_.game, means_.files, recording,
                                       {.check_hashes = false, .heap_policy = HeapPolicy::count});
    if (again && (*again)->seek(tick)) look((*again)->world_for_guessing());
    return;
  }
  const Snapshot present = world().snapshot();
  world().restore(std::prev(later)->state);
  Result<> ran;
  while (ran && world().tick() < tick) ran = world().step(recording.input_of(world().tick() + 1));
  if (ran) look(world());
  forget_reports(world());
  world().restore(present);
}

}  // namespace tw::net
