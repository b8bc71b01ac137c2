#include "ledger.hpp"

#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>

namespace tw::serving {
namespace {

/// Below this, a journal is not worth folding in while the server runs.
constexpr std::size_t small_journal_bytes = std::size_t{1} << 20U;

/// The entry at the front, if it is whole: a length, a hash, and the bytes.
std::optional<std::string_view> take_entry(std::string_view& journal) {
  ByteCursor in(journal);
  const std::uint64_t size_bytes = in.fixed(4);
  const std::uint64_t hash = in.fixed(8);
  const std::string_view entry = in.take(size_bytes);
  if (!in.ok() || hash_text(entry) != hash) return std::nullopt;
  journal = in.rest();
  return entry;
}

/// A crash tears only the end. Whole entries after a bad one mean that the disk lost something.
bool has_entry_after_damage(std::string_view rest) {
  constexpr std::size_t search_bytes = 4096;
  for (std::size_t at = 1; at < std::min(rest.size(), search_bytes); ++at) {
    if (std::string_view later = rest.substr(at); take_entry(later)) return true;
  }
  ByteCursor in(rest);
  in.take(in.fixed(4) + 8);
  std::string_view next = in.rest();
  return take_entry(next).has_value();
}

}  // namespace

Ledger::Ledger(FileSystem& files, std::string folder, const modelling::RootType& root)
    : files_(files),
      folder_(std::move(folder)),
      state_path_(join_path(folder_, "state.json")),
      journal_path_(join_path(folder_, "journal")),
      root_(root),
      model_(modelling::make_model(root)) {}

std::optional<int> Ledger::find_account(std::string_view name) const {
  const auto found = players_by_name_.find(name);
  return found != players_by_name_.end() ? std::optional(found->second) : std::nullopt;
}

int Ledger::add_account(std::string_view name, std::uint64_t secret_hash) {
  append(EntryKind::account, secret_hash, name);
  return static_cast<int>(accounts_.size()) - 1;
}

void Ledger::add_command(int player, const modelling::EncodedRun& run) {
  append(run.outcome ? EntryKind::commit : EntryKind::refusal, player,
         run.outcome ? run.changes : run.outcome.reason.text());
}

void Ledger::append(EntryKind kind, std::uint64_t number, std::string_view text) {
  note(kind, number, text);
  std::string entry;
  put_varint(entry, entry_count_);
  put_varint(entry, static_cast<std::uint64_t>(kind));
  put_varint(entry, number);
  entry += text;
  put_fixed(unwritten_, entry.size(), 4);
  put_fixed(unwritten_, hash_text(entry), 8);
  unwritten_ += entry;
}

void Ledger::note(EntryKind kind, std::uint64_t number, std::string_view text) {
  ++entry_count_;
  if (kind == EntryKind::account) {
    players_by_name_.emplace(text, static_cast<int>(accounts_.size()));
    accounts_.push_back({.name = std::string(text), .secret_hash = number});
    return;
  }
  Account& account = accounts_[number];
  ++account.last_number;
  if (kind == EntryKind::refusal)
    account.refusals.push_back({account.last_number, std::string(text)});
  std::erase_if(account.refusals, [&](const Refused& each) {
    return each.number + max_pending_commands <= account.last_number;
  });
}

Result<> Ledger::replay(std::string_view entry, bool same_version) {
  ByteCursor in(entry);
  const std::uint64_t count = in.varint();
  const auto kind = static_cast<EntryKind>(in.varint(2));
  const std::uint64_t number = in.varint();
  // The server stopped between writing the state and emptying the journal.
  if (count <= entry_count_) return {};
  if (!in.ok() || count != entry_count_ + 1 ||
      (kind != EntryKind::account && number >= accounts_.size())) {
    return failure({.code = "server.damaged",
                    .message = "the journal does not go on from state.json",
                    .remedy = "Restore both files from one backup."});
  }
  if (kind == EntryKind::commit && !(same_version && apply_encoded(*model_, in.rest()))) {
    return failure({.code = "server.other_build",
                    .message = "the journal holds commands of a build with another model",
                    .remedy = "Start and stop that build's server once, which empties it."});
  }
  note(kind, number, in.rest());
  return {};
}

Result<> Ledger::read_journal(bool same_version) {
  if (!files_.exists(journal_path_)) return {};
  const Result<std::string> journal = files_.read(journal_path_, 4 * max_state_bytes);
  if (!journal) return failure(journal.error());
  std::string_view rest = *journal;
  Result<> outcome;
  while (const std::optional<std::string_view> entry = take_entry(rest)) {
    outcome = replay(*entry, same_version);
    if (!outcome) break;
  }
  if (outcome && has_entry_after_damage(rest)) {
    outcome = failure(
        {.code = "server.damaged",
         .message = concat({"the journal is damaged at byte ", journal->size() - rest.size()}),
         .remedy = "Restore a backup, or cut the file there to give up the later commands."});
  }
  if (!outcome) outcome.error().place = {.file = journal_path_};
  return outcome;
}

Result<> Ledger::commit() {
  if (unwritten_.empty()) return {};
  journal_bytes_ += unwritten_.size();
  if (journal_bytes_ > std::max(small_journal_bytes, state_bytes_)) return compact();
  return journal_->write(bytes_of(std::exchange(unwritten_, {}))).and_then([&] {
    return journal_->sync();
  });
}

Result<> Ledger::compact() {
  const std::string state = state_text();
  if (state.size() > max_state_bytes) {
    return failure({.code = "server.too_large",
                    .message = concat({"the state has outgrown ", max_state_bytes, " bytes"}),
                    .place = {.file = state_path_}});
  }
  if (Result<> written = files_.write_atomically(state_path_, state); !written) return written;
  if (Result<> named = files_.sync_folder(folder_); !named) return named;
  state_bytes_ = state.size();
  journal_bytes_ = 0;
  unwritten_ = {};
  journal_.reset();
  auto journal = files_.open(journal_path_, WriteMode::replace);
  if (!journal) return failure(journal.error());
  journal_ = std::move(*journal);
  return journal_->sync().and_then([&] { return files_.sync_folder(folder_); });
}

}  // namespace tw::serving
