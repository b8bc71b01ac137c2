#include "column.hpp"

#include <cstring>

#include <tickwork/state/current_world.hpp>

namespace tw::detail {
namespace {

constexpr std::uint32_t max_rows = entt::entt_traits<SparseId>::entity_mask - 1;
constexpr std::uint32_t rows_per_tolerated_hole = 6;

struct TagValue {};

}  // namespace

Column::Column(const AnyKey& key)
    : basic_sparse_set(entt::deletion_policy::in_place),
      value_bytes_(key.value_type != nullptr ? key.value_type->size_bytes : 0),
      key_(key),
      type_(key.value_type != nullptr ? &key.value_type->type() : nullptr) {}

void* Column::add(std::uint32_t entity) {
  const std::uint32_t row = row_count();
  if (row == max_rows) {
    fail("entity.too_many", {"more than ", max_rows, " entities have '", key_.name, "'"});
  }
  if (row / page_rows == pages_.size()) {
    void* memory = world().memory().allocate(sizeof(ValuePage) + page_rows * value_bytes_);
    pages_.push_back(::new (memory) ValuePage{});
  }
  void* value = value_at(row);
  if (type_ != nullptr) type_->construct(value);
  basic_sparse_set::try_emplace(SparseId{entity}, /*force_back=*/true);
  entity_at(row) = entity;
  ++changes_;
  return value;
}

void Column::drop(std::uint32_t entity) {
  const auto found = basic_sparse_set::find(SparseId{entity});
  entity_at(static_cast<std::uint32_t>(found.index())) = 0;
  in_place_pop(found);
  ++hole_count_;
  ++changes_;
}

void Column::relocate(std::uint32_t to_row, std::uint32_t from_row) const {
  if (type_ == nullptr) return;
  if (key_.value_type->relocate != nullptr) {
    key_.value_type->relocate(value_at(to_row), value_at(from_row));
  } else {
    std::memcpy(value_at(to_row), value_at(from_row), value_bytes_);
  }
}

void Column::close_holes() {
  if (hole_count_ * rows_per_tolerated_hole <= row_count()) return;
  const bool has_destructor = type_ != nullptr && key_.value_type->relocate != nullptr;
  const std::uint32_t end = row_count();
  basic_sparse_set::pop_all();
  for (std::uint32_t row = 0; row < end; ++row) {
    const std::uint32_t entity = std::exchange(entity_at(row), 0);
    if (entity == 0) {
      if (has_destructor) type_->destroy(value_at(row));
      continue;
    }
    const std::uint32_t new_row = row_count();
    if (new_row != row) relocate(new_row, row);
    entity_at(new_row) = entity;
    basic_sparse_set::try_emplace(SparseId{entity}, /*force_back=*/true);
  }
  hole_count_ = 0;
}

void Column::hash(StateHasher& hasher) const {
  hasher.add(key_.name);
  hasher.add(type_ != nullptr);
  hasher.add(count());
  const auto hash_all = type_ != nullptr ? key_.value_type->hash : &hash_rows<TagValue>;
  hash_all(hasher, pages_.data(), count());
}

}  // namespace tw::detail
