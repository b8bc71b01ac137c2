#include <algorithm>
#include <cstring>

#include <tickwork/entity/query.hpp>

#include "store.hpp"

namespace tw::detail {
namespace {

constexpr std::uint32_t most_rows_per_batch = 1024;

std::uint32_t rows_left_in_page(std::uint32_t row) { return page_rows - row % page_rows; }

/// How many of the first `count` are the same. Usually all are.
std::uint32_t common_length(const std::uint32_t* left, const std::uint32_t* right,
                            std::uint32_t count) {
  if (count > 1 && left[1] != right[1]) return 1;
  if (std::memcmp(left, right, count * sizeof *left) == 0) return count;
  return static_cast<std::uint32_t>(std::mismatch(left, left + count, right).first - left);
}

/// Stops when `visit` returns false.
template <class Visit>
void visit_matches(const QueryTerms& terms, Visit visit) {
  QueryCursor cursor(terms, false);
  for (auto runs = cursor.next(); !runs.empty(); runs = cursor.next()) {
    for (const QueryRun& run : runs) {
      for (const std::uint32_t entity : std::span(run.entities, run.count)) {
        if (entity != 0 && !visit(Entity::from_raw(entity))) return;
      }
    }
  }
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

// NOLINTNEXTLINE(*-member-init): `next` writes the runs before anything reads them.
QueryCursor::QueryCursor(const QueryTerms& terms, bool writing)
    : terms_(terms), store_(viewed_entities()), rows_per_batch_(most_rows_per_batch) {
  if (writing && current_world.writable == nullptr) {
    fail("world.read_only", {"the world is being viewed, so a query cannot change it"},
         {"Use the query's read in place of each."});
  }
  if (store_ == nullptr || terms.required_count == 0) return;
  changes_ = &store_->changes();
  if (const Column* lead = store_->column(terms.required[0])) end_row_ = lead->row_count();
}

std::span<const QueryRun> QueryCursor::next() {
  if (row_ >= end_row_) return {};
  seen_changes_ = *changes_;
  for (std::uint32_t term = 0; term < terms_.required_count; ++term) {
    required_[term] = store_->column(terms_.required[term]);
    if (required_[term] == nullptr) return {};
  }
  std::size_t count = 0;
  while (count == 0 && row_ < end_row_) {
    const std::uint32_t end = std::min(end_row_, row_ + rows_per_batch_);
    rows_per_batch_ = std::min(rows_per_batch_ * 2, most_rows_per_batch);
    while (row_ < end && count < runs_.size()) {
      if (start_run(runs_[count], end)) {
        row_ += runs_[count++].count;
      } else {
        ++row_;
      }
    }
  }
  return {runs_.data(), count};
}

bool QueryCursor::start_run(QueryRun& run, std::uint32_t end) {
  const std::uint32_t* entities = &required_[0]->entity_at(row_);
  if (*entities == 0) return false;
  std::uint32_t count = std::min(end - row_, rows_left_in_page(row_));
  for (std::uint32_t term = 0; term < terms_.excluded_count; ++term) {
    const Column* column = store_->column(terms_.excluded[term]);
    if (column == nullptr || column->count() == 0) continue;
    if (column->has(*entities)) return false;
    count = 1;
  }
  for (std::uint32_t term = 1; term < terms_.required_count; ++term) {
    const Column& column = *required_[term];
    const std::uint32_t row = column.row_of(*entities);
    if (row == Column::no_row) return false;
    run.values[term] = column.value_at(row);
    count =
        common_length(entities, &column.entity_at(row), std::min(count, rows_left_in_page(row)));
  }
  run.values[0] = required_[0]->value_at(row_);
  run.entities = entities;
  run.first_row = row_;
  run.count = count;
  return true;
}

void QueryCursor::resume_from(std::uint32_t row) {
  // A loop that disturbs one batch will likely disturb the next, so look ahead only a little.
  row_ = row;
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
