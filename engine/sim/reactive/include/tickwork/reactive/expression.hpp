#pragma once

#include <cstddef>
#include <cstdint>

#include <tickwork/reactive/callback.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw {
namespace detail {

enum class Fold : std::uint8_t { all, any, sum, product };

/// Whether it is written in full, and not as its bare base.
[[nodiscard]] bool has_terms_member(const Json& json);

template <class T>
struct ExpressionTerm {
  Listener source;  ///< With no callback, the term is `constant`.
  Name label;
  T constant{};
  TW_FIELDS(source, label, constant)
};

}  // namespace detail

/// A value that several owners add terms to. It is worked out on each read, from `base` and then
/// the terms in the order of adding. A term ends with its owner. In a scene, write the bare base.
template <class T, detail::Fold How>
class Expression {
public:
  using TwAssigned = T;

  Expression() = default;
  explicit Expression(T initial) : base(initial) {}
  /// Sets the base, and keeps the terms.
  Expression& operator=(T new_base) {
    base = new_base;
    return *this;
  }

  [[nodiscard]] T value() const {
    T total = base;
    for (const Term& term : terms_) {
      T part = term.constant;
      if (term.source.evaluate(&part, detail::type_token<T>)) total = fold(total, part);
    }
    return total;
  }

  /// A term that a function gives: `can_move.add<&Stun::allows_moving>(*this)`. The function has a
  /// callback's form, takes no value, and must change nothing. Adding it twice counts once.
  template <auto Pointer, class O>
  void add(const O& owner) {
    place({detail::listener_of<Pointer, void, T>(owner)});
  }
  template <auto Pointer, class O>
  bool remove(const O& owner) {
    return erase({detail::listener_of<Pointer, void, T>(owner)});
  }
  /// Adds or replaces a constant term: `speed.set(*this, 1.5F)`. An owner has one for each label.
  void set(Owner owner, T constant, Name label = {}) { place({{owner}, label, constant}); }
  bool remove(Owner owner, Name label = {}) { return erase({{owner}, label}); }

  [[nodiscard]] std::size_t term_count() const {
    std::size_t count = 0;
    for (const Term& term : terms_) count += term.source.owner.alive() ? 1 : 0;
    return count;
  }

  void tw_hash(StateHasher& hasher) const {
    hasher.add(base);
    for (const Term& term : terms_) {
      if (term.source.owner.alive()) hasher.add(term);
    }
    hasher.add(false);
  }
  void tw_write(ValueWriter& writer) const {
    if (term_count() == 0) return writer.write(base);
    writer.begin_object();
    writer.member("base", base);
    writer.key("terms");
    writer.begin_array(false);
    for (const Term& term : terms_) {
      if (term.source.owner.alive()) writer.write(term);
    }
    writer.end_array();
    writer.end_object();
  }
  void tw_read(ValueReader& reader, const Json& json) {
    if (!detail::has_terms_member(json)) return reader.read(json, base);
    reader.member(json, "base", base);
    reader.member(json, "terms", terms_);
  }

  T base = neutral();

private:
  using Term = detail::ExpressionTerm<T>;

  static constexpr T neutral() {
    if constexpr (How == detail::Fold::all || How == detail::Fold::product) {
      return T{1};
    } else {
      return T{};
    }
  }
  static constexpr T fold(T total, T part) {
    if constexpr (How == detail::Fold::all) return total && part;
    if constexpr (How == detail::Fold::any) return total || part;
    if constexpr (How == detail::Fold::sum) return total + part;
    if constexpr (How == detail::Fold::product) return total * part;
  }
  static bool same(const Term& left, const Term& right) {
    return left.source == right.source && left.label == right.label;
  }

  void place(const Term& added) {
    std::erase_if(terms_, [](const Term& term) { return !term.source.owner.alive(); });
    for (Term& term : terms_) {
      if (!same(term, added)) continue;
      term = added;
      return;
    }
    terms_.push_back(added);
  }
  bool erase(const Term& unwanted) {
    return unwanted.source.owner.alive() &&
           std::erase_if(terms_, [&](const Term& term) { return same(term, unwanted); }) != 0;
  }

  Vector<Term> terms_;
};

/// can-move = alive and not stunned
using AllTrue = Expression<bool, detail::Fold::all>;
using AnyTrue = Expression<bool, detail::Fold::any>;
template <class T>
using Sum = Expression<T, detail::Fold::sum>;
/// speed = base x boosts
template <class T>
using Product = Expression<T, detail::Fold::product>;

}  // namespace tw
