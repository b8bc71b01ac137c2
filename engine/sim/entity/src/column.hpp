#pragma once

#include <cstddef>
#include <cstdint>

#include <entt/entity/sparse_set.hpp>

#include <tickwork/entity/key.hpp>
#include <tickwork/state/containers.hpp>

namespace tw::detail {
enum class SparseId : std::uint32_t {};
}

/// Small pages, since every byte of a world is copied by each snapshot.
template <>
struct entt::entt_traits<tw::detail::SparseId>
    : entt::basic_entt_traits<entt::internal::entt_traits<tw::detail::SparseId>> {
  static constexpr std::size_t page_size = 512;
};

namespace tw::detail {

/// The values under one key, in the order in which they were added.
///
/// Removing one leaves a hole, in which the value lives on until `close_holes`. That keeps the
/// order, so when it runs can never be observed, and a save need not record the holes.
class Column final : entt::basic_sparse_set<SparseId, WorldAllocator<SparseId>> {
public:
  static constexpr std::uint32_t no_row = ~0U;

  explicit Column(const AnyKey& key);

  [[nodiscard]] const AnyKey& key() const { return key_; }
  [[nodiscard]] std::size_t value_bytes() const { return value_bytes_; }
  /// Holes included.
  [[nodiscard]] std::uint32_t row_count() const { return static_cast<std::uint32_t>(size()); }
  [[nodiscard]] std::uint32_t count() const { return row_count() - hole_count_; }
  /// Goes up with each addition and removal.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

  [[nodiscard]] bool has(std::uint32_t entity) const { return contains(SparseId{entity}); }
  [[nodiscard]] std::uint32_t row_of(std::uint32_t entity) const {
    return has(entity) ? static_cast<std::uint32_t>(index(SparseId{entity})) : no_row;
  }
  /// 0 for a hole. The rest of the row's page follows it.
  [[nodiscard]] std::uint32_t& entity_at(std::uint32_t row) const {
    return pages_[row / page_rows]->entities[row % page_rows];
  }
  [[nodiscard]] void* value_at(std::uint32_t row) const {
    return reinterpret_cast<std::byte*>(pages_[row / page_rows] + 1) +
           (row % page_rows) * value_bytes_;
  }
  [[nodiscard]] void* find(std::uint32_t entity) const {
    const std::uint32_t row = row_of(entity);
    return row != no_row ? value_at(row) : nullptr;
  }

  /// Calls `visit(entity, void* value)` for the rows that there are now.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t row = 0, end = row_count(); row < end; ++row) {
      if (const std::uint32_t entity = entity_at(row); entity != 0) visit(entity, value_at(row));
    }
  }

  /// Gives a default value to an entity that has none.
  void* add(std::uint32_t entity);
  /// The entity must have one.
  void drop(std::uint32_t entity);
  /// Once there are enough holes to be worth it. It moves values.
  void close_holes();
  void hash(StateHasher& hasher) const;

private:
  void relocate(std::uint32_t to_row, std::uint32_t from_row) const;

  Vector<ValuePage*> pages_;
  std::size_t value_bytes_;
  AnyKey key_;
  const Type* type_;
  std::uint32_t hole_count_ = 0;
  std::uint64_t changes_ = 0;
};

}  // namespace tw::detail
