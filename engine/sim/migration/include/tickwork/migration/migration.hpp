#pragma once

#include <string_view>

#include <tickwork/json/json.hpp>
#include <tickwork/state/catalogue.hpp>

namespace tw {

/// Edits the JSON of a state that an older build saved. It runs outside any tick, so it may use the
/// heap. A fault in it, such as `Json::at` of a missing key, refuses the save.
struct Migration {
  int to_version;
  void (*edit)(Json& state);
};

/// The version that this build's saves have: the highest that a migration leads to, or else 1.
[[nodiscard]] int game_save_version();

/// Runs, in order, each migration that leads to a version above `from_version`.
[[nodiscard]] Result<> migrate(Json& state, int from_version);

}  // namespace tw

/// Defines how a save of an earlier version becomes one of `version`, which is 2 or more. Write it
/// outside any function: `TW_MIGRATION(2, state) { state.at("Score").rename("pts", "points"); }`
#define TW_MIGRATION(version, state)                                                             \
  static void tw_migrate_##version(::tw::Json&);                                                 \
  static_assert((version) >= 2, "A game's first saves have version 1");                          \
  static constexpr ::tw::Migration tw_migration_##version{version, &tw_migrate_##version};       \
  static const ::tw::CatalogueEntry tw_migration_entry_##version{"migration", #version, nullptr, \
                                                                 &tw_migration_##version};       \
  static void tw_migrate_##version(::tw::Json&(state))
