#include <algorithm>
#include <exception>
#include <vector>

#include <tickwork/core/fault.hpp>
#include <tickwork/migration/migration.hpp>

namespace tw {
namespace {

std::vector<Migration> migrations_in_order() {
  std::vector<Migration> migrations;
  for (const CatalogueEntry* entry : list_catalogue("migration")) {
    migrations.push_back(*static_cast<const Migration*>(entry->details));
  }
  std::ranges::stable_sort(migrations, {}, &Migration::to_version);
  return migrations;
}

Diagnostic migration_failed(const Migration& migration, std::string_view cause) {
  return {
      .code = "save.migration_failed",
      .message = concat({"the migration to version ", migration.to_version, " failed: ", cause}),
      .remedy = "Make the migration allow for every save of the earlier version."};
}

}  // namespace

int game_save_version() {
  const std::vector<Migration> migrations = migrations_in_order();
  return migrations.empty() ? 1 : migrations.back().to_version;
}

Result<> migrate(Json& state, int from_version) {
  for (const Migration& migration : migrations_in_order()) {
    if (migration.to_version <= from_version) continue;
    try {
      migration.edit(state);
    } catch (const Fault& fault) {
      return failure(migration_failed(migration, fault.diagnostic().message));
    } catch (const std::exception& error) {
      return failure(migration_failed(migration, error.what()));
    }
  }
  return {};
}

}  // namespace tw
