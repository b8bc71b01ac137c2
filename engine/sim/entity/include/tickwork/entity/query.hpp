#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <tickwork/entity/entity.hpp>

namespace tw {
namespace detail {

class EntityStore;

inline constexpr std::size_t max_query_terms = 8;

/// Keys by slot. The first of `required` gives the order.
struct QueryTerms {
  std::array<std::uint32_t, max_query_terms> required{};
  std::array<std::uint32_t, max_query_terms> excluded{};
  std::uint32_t required_count = 0;
  std::uint32_t excluded_count = 0;

  void require(const AnyKey& key);
  void exclude(const AnyKey& key);
};

/// Finds the matches a page at a time, so that the typed loop has only to follow pointers.
class QueryCursor {
public:
  QueryCursor(const QueryTerms& terms, bool writing);

  /// The size of the next batch; 0 at the end.
  [[nodiscard]] std::uint32_t next();
  [[nodiscard]] Entity entity(std::uint32_t at) const { return Entity::from_raw(entities_[at]); }
  [[nodiscard]] void* value(std::size_t term, std::uint32_t at) const { return values_[term][at]; }

  /// Whether the batch is out of date, because some entity gained or lost a value.
  [[nodiscard]] bool disturbed() const { return *changes_ != seen_changes_; }
  void resume_after(std::uint32_t at);

private:
  [[nodiscard]] std::uint32_t match_rows(std::uint32_t first, std::uint32_t end);
  [[nodiscard]] std::uint32_t look_up_values(std::uint32_t term, std::uint32_t count);
  [[nodiscard]] std::uint32_t drop_unmatched(std::uint32_t terms_done, std::uint32_t count);

  const QueryTerms& terms_;
  const EntityStore* store_;
  std::uint32_t row_ = 0;
  std::uint32_t end_row_ = 0;
  std::uint32_t rows_per_batch_ = page_rows;
  const std::uint64_t* changes_ = &seen_changes_;
  std::uint64_t seen_changes_ = 0;
  std::array<std::uint32_t, page_rows> entities_;
  std::array<std::uint32_t, page_rows> rows_;
  std::array<std::array<void*, page_rows>, max_query_terms> values_;
};

[[nodiscard]] Vector<Entity> matches_of(const QueryTerms& terms);

/// What can be asked of a query without knowing its types.
class AnyQuery {
public:
  [[nodiscard]] std::size_t count() const;
  /// The empty handle if nothing matches.
  [[nodiscard]] Entity first() const;
  /// A copy, in world memory, which may be kept across a wait.
  [[nodiscard]] Vector<Entity> entities() const;
  [[nodiscard]] const QueryTerms& terms() const { return terms_; }

protected:
  QueryTerms terms_;
};

}  // namespace detail

/// The entities that have some keys. `tw::query` makes one.
template <std::size_t FirstValue, class... Ts>
class Query : public detail::AnyQuery {
public:
  template <class... Keys>
  explicit Query(const Keys&... keys) {
    static_assert(sizeof...(Keys) >= 1 && sizeof...(Keys) <= detail::max_query_terms);
    (terms_.require(keys), ...);
  }

  /// Only those that also have, or that lack, a key or tag.
  [[nodiscard]] Query with(const AnyKey& key) const {
    Query narrowed = *this;
    narrowed.terms_.require(key);
    return narrowed;
  }
  [[nodiscard]] Query without(const AnyKey& key) const {
    Query narrowed = *this;
    narrowed.terms_.exclude(key);
    return narrowed;
  }

  /// Calls `visit(entity, values...)` or `visit(values...)`. It may add, remove and kill freely: an
  /// entity is visited if it had the first key at the start, and matches when its turn comes.
  template <class Visit>
  void each(Visit&& visit) const {
    walk<Ts...>(visit, true, std::index_sequence_for<Ts...>());
  }
  /// The same with `const` values, for views too.
  template <class Visit>
  void read(Visit&& visit) const {
    walk<const Ts...>(visit, false, std::index_sequence_for<Ts...>());
  }

private:
  template <class... Values, class Visit, std::size_t... Index>
  void walk(Visit& visit, bool writing, std::index_sequence<Index...> /*indices*/) const {
    detail::QueryCursor cursor(terms_, writing);
    while (const std::uint32_t count = cursor.next()) {
      for (std::uint32_t at = 0; at < count; ++at) {
        if constexpr (std::is_invocable_v<Visit&, Entity, Values&...>) {
          visit(cursor.entity(at), *static_cast<Values*>(cursor.value(FirstValue + Index, at))...);
        } else {
          visit(*static_cast<Values*>(cursor.value(FirstValue + Index, at))...);
        }
        if (cursor.disturbed()) [[unlikely]] {
          cursor.resume_after(at);
          break;
        }
      }
    }
  }
};

/// `tw::query(velocity, tw::builtin::transform).without(frozen).each(...)`. Entities come in the
/// order in which they got the first key or tag. It is fastest when that is the rarest.
template <class... Ts>
[[nodiscard]] Query<0, Ts...> query(const Key<Ts>&... keys) {
  return Query<0, Ts...>(keys...);
}
template <class... Ts>
[[nodiscard]] Query<1, Ts...> query(const Tag& tag, const Key<Ts>&... keys) {
  return Query<1, Ts...>(tag, keys...);
}

}  // namespace tw
