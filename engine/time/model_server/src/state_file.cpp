#include <tickwork/json/json_reader.hpp>
#include <tickwork/migration/migration.hpp>
#include <tickwork/state/json_form.hpp>

#include "ledger.hpp"

namespace tw::serving {
namespace {

constexpr int state_format = 1;

struct StoredRefusal {
  std::uint64_t number = 0;
  String reason;
  TW_FIELDS(number, reason)
};

struct StoredAccount {
  String name;
  std::uint64_t secret_hash = 0;
  std::uint64_t last_number = 0;
  Vector<StoredRefusal> refusals;
  TW_FIELDS(name, secret_hash, last_number, refusals)
};

struct StateHeader {
  int format = 0;
  int game_version = 1;
  std::uint64_t entries = 0;
  Vector<StoredAccount> accounts;
  TW_FIELDS(format, game_version, entries, accounts)
};

}  // namespace

std::string Ledger::state_text() const {
  StateHeader header{state_format, game_save_version(), entry_count_};
  for (const Account& account : accounts_) {
    StoredAccount& stored = header.accounts.emplace_back();
    stored = {String(account.name), account.secret_hash, account.last_number};
    for (const Refused& each : account.refusals) {
      stored.refusals.push_back({each.number, String(each.reason)});
    }
  }
  JsonWriter text(JsonStyle::readable);
  JsonTextWriter writer(text);
  writer.begin_object();
  writer.write_fields(type_of<StateHeader>(), &header);
  // As in a save, so that the same migrations fit both.
  writer.key("model");
  writer.begin_object();
  writer.key(modelling::root_name(root_));
  model_->write(writer);
  writer.end_object();
  writer.end_object();
  return text.take() + '\n';
}

Result<int> Ledger::read_state() {
  if (!files_.exists(state_path_)) return game_save_version();
  const Result<Json> file =
      files_.read(state_path_, max_state_bytes).and_then([&](const std::string& text) {
        return parse_json(
            text, state_path_,
            {.max_size_bytes = max_state_bytes, .max_depth = 512, .max_values = max_state_bytes});
      });
  if (!file) return failure(file.error());
  StateHeader header;
  ValueReader reader(UnknownFields::ignore);
  reader.read(*file, header);
  if (!reader.ok()) return failure(reader.problems().front());
  if (header.format != state_format || header.game_version > game_save_version() ||
      !file->contains("model")) {
    return failure(error_at(*file, "server.foreign_state",
                            "this is not a server's state, or a later build wrote it",
                            "Use that build, or another folder."));
  }
  Json state = Json::object({{"model", file->at("model")}});
  if (Result<> migrated = migrate(state, header.game_version); !migrated) {
    migrated.error().place = {.file = state_path_};
    return failure(migrated.error());
  }
  const std::string_view name = modelling::root_name(root_);
  const Json* fields = state.contains("model") ? state.at("model").find(name) : nullptr;
  if (fields == nullptr) {
    return failure(error_at(file->at("model"), "server.foreign_state",
                            concat({"this state has no model '", name, "'"}),
                            "Give each model a folder of its own."));
  }
  if (Result<> loaded = model_->load(*fields); !loaded) return failure(loaded.error());
  for (const StoredAccount& stored : header.accounts) {
    note(EntryKind::account, stored.secret_hash, stored.name);
    accounts_.back().last_number = stored.last_number;
    for (const StoredRefusal& each : stored.refusals) {
      accounts_.back().refusals.push_back({each.number, std::string(each.reason)});
    }
  }
  entry_count_ = header.entries;
  return header.game_version;
}

Result<> Ledger::open() {
  return files_.create_folders(folder_)
      .and_then([&] { return read_state(); })
      .and_then([&](int version) { return read_journal(version == game_save_version()); })
      .and_then([&] { return compact(); });
}

}  // namespace tw::serving
