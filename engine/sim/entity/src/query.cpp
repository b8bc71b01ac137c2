#include <algorithm>
#include <cstring>

#include <tickwork/entity/query.hpp>

#include "store.hpp"

namespace tw::detail {
namespace {

/// Stops when `visit` returns false.
template <class Visit>
void visit_matches(const QueryTerms& terms, Visit visit) {
  QueryCursor cursor(terms, false);
  while (const std::uint32_t count = cursor.next()) {
    for (std::uint32_t at = 0; at < count; ++at) {
      if (!visit(cursor.entity(at))) return;
    }
  }
}

/// Keys that entities get together and lose together keep the same rows, and need no lookups.
bool have_same_rows(const Column& lead, const Column& other, std::uint32_t first,
                    std::uint32_t end) {
  return end <= other.row_count() && std::memcmp(&lead.entity_at(first), &other.entity_at(first),
                                                 (end - first) * sizeof(std::uint32_t)) == 0;
}

}  // namespace

void QueryTerms::require(const AnyKey& key) {
  TW_ASSERT(required_count < max_query_terms, "a query can require ", max_query_terms, " keys");
  required[required_count++] = key.slot;
}

void QueryTerms::exclude(const AnyKey& key) {
  TW_ASSERT(excluded_count < max_query_terms, "a query can exclude ", max_query_terms, " keys");
  excluded[excluded_count++] = key.slot;
}

// NOLINTNEXTLINE(*-member-init): `next` writes each batch before anything reads it.
QueryCursor::QueryCursor(const QueryTerms& terms, bool writing)
    : terms_(terms), store_(viewed_entities()) {
  if (writing && current_world.writable == nullptr) {
    fail("world.read_only", {"the world is being viewed, so a query cannot change it"},
         {"Use the query's read in place of each."});
  }
  if (store_ == nullptr || terms.required_count == 0) return;
  changes_ = &store_->changes();
  if (const Column* lead = store_->column(terms.required[0])) end_row_ = lead->row_count();
}

std::uint32_t QueryCursor::next() {
  seen_changes_ = *changes_;
  std::uint32_t count = 0;
  while (count == 0 && row_ < end_row_) {
    const std::uint32_t page_end = (row_ / page_rows + 1) * page_rows;
    const std::uint32_t end = std::min({end_row_, page_end, row_ + rows_per_batch_});
    rows_per_batch_ = std::min(rows_per_batch_ * 2, page_rows);
    count = match_rows(std::exchange(row_, end), end);
  }
  return count;
}

std::uint32_t QueryCursor::match_rows(std::uint32_t first, std::uint32_t end) {
  const Column& lead = *store_->column(terms_.required[0]);
  const std::uint32_t* in_page = &lead.entity_at(first);
  std::uint32_t count = 0;
  for (std::uint32_t row = first; row < end; ++row) {
    const std::uint32_t entity = in_page[row - first];
    entities_[count] = entity;
    rows_[count] = row;
    count += entity != 0 ? 1 : 0;
  }
  for (std::uint32_t term = 0; term < terms_.required_count && count != 0; ++term) {
    const Column* column = store_->column(terms_.required[term]);
    if (column == nullptr) return 0;
    if (term != 0 && !have_same_rows(lead, *column, first, end)) {
      count = look_up_values(term, count);
      continue;
    }
    auto* values = static_cast<std::byte*>(column->value_at(first));
    const std::size_t value_bytes = column->value_bytes();
    for (std::uint32_t at = 0; at < count; ++at) {
      values_[term][at] = values + (rows_[at] - first) * value_bytes;
    }
  }
  for (std::uint32_t term = 0; term < terms_.excluded_count; ++term) {
    const Column* column = store_->column(terms_.excluded[term]);
    if (column == nullptr || column->count() == 0) continue;
    for (std::uint32_t at = 0; at < count; ++at) {
      if (column->has(entities_[at])) entities_[at] = 0;
    }
    count = drop_unmatched(terms_.required_count, count);
  }
  return count;
}

std::uint32_t QueryCursor::look_up_values(std::uint32_t term, std::uint32_t count) {
  const Column& column = *store_->column(terms_.required[term]);
  bool all_match = true;
  for (std::uint32_t at = 0; at < count; ++at) {
    void* value = column.find(entities_[at]);
    values_[term][at] = value;
    if (value != nullptr) continue;
    entities_[at] = 0;
    all_match = false;
  }
  return all_match ? count : drop_unmatched(term + 1, count);
}

std::uint32_t QueryCursor::drop_unmatched(std::uint32_t terms_done, std::uint32_t count) {
  std::uint32_t kept = 0;
  for (std::uint32_t at = 0; at < count; ++at) {
    if (entities_[at] == 0) continue;
    entities_[kept] = entities_[at];
    rows_[kept] = rows_[at];
    for (std::uint32_t term = 0; term < terms_done; ++term) values_[term][kept] = values_[term][at];
    ++kept;
  }
  return kept;
}

void QueryCursor::resume_after(std::uint32_t at) {
  // A loop that disturbs one batch will likely disturb the next, so look ahead only a little.
  row_ = rows_[at] + 1;
  rows_per_batch_ = 1;
}

std::size_t AnyQuery::count() const {
  std::size_t total = 0;
  visit_matches(terms_, [&](Entity /*entity*/) { return ++total != 0; });
  return total;
}

Entity AnyQuery::first() const {
  Entity found;
  visit_matches(terms_, [&](Entity entity) {
    found = entity;
    return false;
  });
  return found;
}

Vector<Entity> AnyQuery::entities() const { return matches_of(terms_); }

Vector<Entity> matches_of(const QueryTerms& terms) {
  Vector<Entity> found;
  visit_matches(terms, [&](Entity entity) {
    found.push_back(entity);
    return true;
  });
  return found;
}

}  // namespace tw::detail
