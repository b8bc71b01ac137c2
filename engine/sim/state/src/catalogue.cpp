#include <algorithm>
#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/catalogue_changes.hpp>

namespace tw {
namespace {

// Written before `main`, and when scripts are loaded.
constinit const CatalogueEntry* newest_entry = nullptr;

Diagnostic shared_name(const CatalogueEntry& entry) {
  return {.code = "catalogue.duplicate",
          .message =
              concat({"the game has more than one ", entry.category, " named '", entry.name, "'"}),
          .remedy = "Rename one, or give it a `static constexpr std::string_view tw_name`."};
}

}  // namespace

CatalogueEntry::CatalogueEntry(Name category, std::string_view name, TypeRef type,
                               const void* details, SchemaWriter write_schema) noexcept
    : category(category),
      name(name),
      id(name_id(name)),
      type(type),
      details(details),
      write_schema(write_schema),
      next(std::exchange(newest_entry, this)) {}

void remove_from_catalogue(const CatalogueEntry& entry) {
  // Whatever comes before an entry was made later, and so at run time too.
  const CatalogueEntry** link = &newest_entry;
  while (*link != nullptr && *link != &entry) link = &const_cast<CatalogueEntry*>(*link)->next;
  if (*link != nullptr) *link = entry.next;
}

void return_to_catalogue(const CatalogueEntry& entry) {
  remove_from_catalogue(entry);
  const_cast<CatalogueEntry&>(entry).next = std::exchange(newest_entry, &entry);
}

const CatalogueEntry* find_in_catalogue(Name category, std::uint64_t id) {
  const CatalogueEntry* found = nullptr;
  for (const CatalogueEntry* entry = newest_entry; entry != nullptr; entry = entry->next) {
    if (entry->id != id || entry->category != category) continue;
    if (found != nullptr) {
      const AllowHeap allow;
      throw Fault(shared_name(*entry));
    }
    found = entry;
  }
  return found;
}

std::vector<const CatalogueEntry*> list_catalogue(Name category) {
  std::vector<const CatalogueEntry*> entries;
  for (const CatalogueEntry* entry = newest_entry; entry != nullptr; entry = entry->next) {
    if (category.empty() || entry->category == category) entries.push_back(entry);
  }
  std::ranges::sort(entries, {}, [](const CatalogueEntry* entry) {
    return std::pair(entry->category.text(), entry->name);
  });
  return entries;
}

std::string suggest_from_catalogue(Name category, std::string_view wrong) {
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const CatalogueEntry* entry : list_catalogue(category)) names.push_back(entry->name);
  return suggest_name(wrong, names);
}

Diagnostics check_catalogue() {
  Diagnostics problems;
  const CatalogueEntry* previous = nullptr;
  for (const CatalogueEntry* entry : list_catalogue()) {
    if (previous != nullptr && previous->category == entry->category && previous->id == entry->id) {
      problems.push_back(shared_name(*entry));
    }
    previous = entry;
  }
  return problems;
}

}  // namespace tw
