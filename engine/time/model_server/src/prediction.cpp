#include "prediction.hpp"

#include <algorithm>
#include <climits>

#include <tickwork/state/json_form.hpp>

namespace tw::serving {
namespace {

Json tree_of(const modelling::ModelBase& model, bool verified_only) {
  JsonTreeWriter writer({.cosmetic = !verified_only, .unverified = !verified_only});
  model.write(writer);
  return writer.take();
}

/// Copies into `state` what `whole` has and `verified` lacks, where its object is still there.
void keep_unverified(Json& state, const Json& whole, const Json& verified) {
  if (state.kind() != whole.kind() || whole.kind() != verified.kind()) return;
  for (const JsonMember& member : whole.members()) {
    const Json* checked = verified.find(member.key);
    if (checked == nullptr) {
      state.set(member.key, member.value);
    } else if (Json* inner = state.find(member.key)) {
      keep_unverified(*inner, member.value, *checked);
    }
  }
  const std::size_t common =
      std::min({state.items().size(), whole.items().size(), verified.items().size()});
  for (std::size_t at = 0; at < common; ++at) {
    if (state.at(at) == verified.at(at)) state.at(at) = whole.at(at);
  }
}

}  // namespace

Diagnostic unreadable_answer() {
  return {.code = "net.misbehaved", .message = "the server sent what this client cannot read"};
}

Prediction::Prediction(const modelling::RootType& root)
    : root_(root), confirmed_(modelling::make_model(root)), shown_(modelling::make_model(root)) {}

Outcome Prediction::predict(std::string_view command) {
  if (pending_.size() == max_pending_commands) return refuse("too_many_pending");
  const auto run = modelling::run_encoded(*shown_, command, {.player = player_});
  if (!run) return refuse(Name::intern(run.error().code));
  if (const std::uint64_t hash = run->outcome.change_hash; run->outcome) {
    pending_.push_back({++last_number_, std::string(command), hash, hash});
  }
  return run->outcome;
}

bool Prediction::is_next(std::uint64_t number) const {
  return !pending_.empty() && pending_.front().number == number;
}

void Prediction::conclude(Verdict::Kind kind, std::string_view reason) {
  verdicts.push_back({pending_.front().number, kind, printable_text(reason)});
  pending_.pop_front();
}

Result<> Prediction::on_welcome(ByteCursor in) {
  const auto player = static_cast<int>(in.varint(INT_MAX));
  const std::uint64_t last_run = in.varint();
  const std::deque<Refused> refusals = take_refusals(in);
  Result<Json> state = decode_tree(in.rest());
  if (!state) return failure(unreadable_answer());
  const std::uint64_t last_answered = last_number_ - pending_.size();
  if (player_ != no_player &&
      (player != player_ || last_run < last_answered || last_run > last_number_)) {
    return failure({.code = "server.other_history",
                    .message = "the server's record of this account is not this client's",
                    .remedy = "Another client used it, or a backup was restored. Start again."});
  }
  keep_unverified(*state, tree_of(*shown_, false), tree_of(*shown_, true));
  if (Result<> loaded = confirmed_->load(*state); !loaded) return loaded;
  while (!pending_.empty() && pending_.front().number <= last_run) {
    const auto refusal = std::ranges::find(refusals, pending_.front().number, &Refused::number);
    refusal != refusals.end() ? conclude(Verdict::Kind::refused, refusal->reason)
                              : conclude(Verdict::Kind::confirmed);
  }
  player_ = player;
  last_number_ = last_run + pending_.size();
  stale_ = true;
  return {};
}

Result<> Prediction::on_changed(ByteCursor in) {
  const bool own = in.varint() == static_cast<std::uint64_t>(player_);
  const std::uint64_t number = in.varint();
  const std::uint64_t hash = in.fixed(8);
  if (!in.ok() || (own && !is_next(number))) return failure(unreadable_answer());
  if (!own) {
    stale_ = stale_ || !pending_.empty();
    return apply_encoded(*confirmed_, in.rest()).and_then([&] {
      return stale_ ? Result<>() : apply_encoded(*shown_, in.rest());
    });
  }
  const Pending& command = pending_.front();
  // Running it again, in place of taking the diff, keeps what it wrote to unverified fields.
  const auto run = modelling::run_encoded(*confirmed_, command.command,
                                          {.player = player_, .required_change_hash = hash});
  const bool agrees = run && run->outcome;
  stale_ = stale_ || !agrees || command.change_hash != hash;
  conclude(command.first_change_hash == hash ? Verdict::Kind::confirmed : Verdict::Kind::corrected);
  return agrees ? Result<>() : apply_encoded(*confirmed_, in.rest());
}

Result<> Prediction::on_refused(ByteCursor in) {
  if (!is_next(in.varint())) return failure(unreadable_answer());
  conclude(Verdict::Kind::refused, in.rest());
  stale_ = true;
  return {};
}

Result<> Prediction::settle() {
  if (!std::exchange(stale_, false)) return {};
  const modelling::ErasedModel replayed = modelling::make_model(root_);
  if (Result<> copied = replayed->load(tree_of(*confirmed_, false)); !copied) return copied;
  for (Pending& each : pending_) {
    const auto run = modelling::run_encoded(*replayed, each.command, {.player = player_});
    each.change_hash.reset();
    if (run && run->outcome) each.change_hash = run->outcome.change_hash;
  }
  return shown_->load(tree_of(*replayed, false));
}

}  // namespace tw::serving
