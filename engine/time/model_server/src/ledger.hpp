#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tickwork/files/file_system.hpp>

#include "protocol.hpp"

namespace tw::serving {

struct Account {
  std::string name;
  std::uint64_t secret_hash = 0;
  /// Of its latest command, whatever came of that.
  std::uint64_t last_number = 0;
  /// Among as many of its latest commands as can be unanswered.
  std::deque<Refused> refusals;
};

/// A server's model and accounts, on disk: state.json, and a journal of what has happened since.
/// Nothing is safe until `commit` has returned.
class Ledger {
public:
  Ledger(FileSystem& files, std::string folder, const modelling::RootType& root);

  /// Reads what the folder holds, if anything, and folds the journal into the state.
  [[nodiscard]] Result<> open();
  /// After a failure of either of these, the model is ahead of the disk, and must not be served.
  [[nodiscard]] Result<> commit();
  [[nodiscard]] Result<> compact();

  [[nodiscard]] modelling::ModelBase& model() const { return *model_; }
  /// A player's number is an index into these.
  [[nodiscard]] const std::vector<Account>& accounts() const { return accounts_; }
  [[nodiscard]] std::optional<int> find_account(std::string_view name) const;

  int add_account(std::string_view name, std::uint64_t secret_hash);
  /// The player's next command has run on `model`.
  void add_command(int player, const modelling::EncodedRun& run);

private:
  enum class EntryKind : std::uint8_t { account, commit, refusal };

  void append(EntryKind kind, std::uint64_t number, std::string_view text);
  void note(EntryKind kind, std::uint64_t number, std::string_view text);
  [[nodiscard]] Result<int> read_state();
  [[nodiscard]] Result<> read_journal(bool same_version);
  [[nodiscard]] Result<> replay(std::string_view entry, bool same_version);
  [[nodiscard]] std::string state_text() const;

  FileSystem& files_;
  std::string folder_;
  std::string state_path_;
  std::string journal_path_;
  const modelling::RootType& root_;
  modelling::ErasedModel model_;
  std::vector<Account> accounts_;
  std::map<std::string, int, std::less<>> players_by_name_;
  std::uint64_t entry_count_ = 0;
  std::unique_ptr<FileWriter> journal_;
  std::string unwritten_;
  std::size_t journal_bytes_ = 0;
  std::size_t state_bytes_ = 0;
};

}  // namespace tw::serving
