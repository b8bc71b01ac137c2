#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <tickwork/state/type.hpp>

/// Declares the members that are state: they are hashed, diffed, saved and inspected.
///
///     TW_FIELDS(health, target, tw::cosmetic(flash_ticks))
///
/// Put it in the public part of the type. A trailing underscore is not part of a field's name.
#define TW_FIELDS(...)                                                        \
  static constexpr const char* tw_field_listing() { return "" #__VA_ARGS__; } \
  void tw_has_fields() const {}                                               \
  template <class TwVisitor>                                                  \
  constexpr auto tw_visit_fields(const TwVisitor& tw_visitor) {               \
    return tw_visitor(__VA_ARGS__);                                           \
  }

/// In a type that derives from `Base` and has a `TW_FIELDS` of its own: keeps the fields of both.
#define TW_EXTENDS(Base) \
  using TwBase = Base;   \
  void tw_has_base() const {}

namespace tw {

template <class T, FieldUse Use>
struct MarkedField {
  T* value;
};

/// In `TW_FIELDS`: the field is saved and shown, but not hashed. Gameplay must not act on it.
template <class T>
constexpr MarkedField<T, FieldUse::cosmetic> cosmetic(T& value) {
  return {&value};
}

/// In `TW_FIELDS`: the field stays out of the hashes that a server verifies.
template <class T>
constexpr MarkedField<T, FieldUse::unverified> unverified(T& value) {
  return {&value};
}

namespace detail {

/// What `TW_FIELDS` hands a visitor is a member, or a marked one.
template <class T>
struct FieldTraits {
  using Value = T;
  static constexpr FieldUse use = FieldUse::normal;
  static constexpr T& value(T& field) { return field; }
};

template <class T, FieldUse Use>
struct FieldTraits<MarkedField<T, Use>> {
  using Value = T;
  static constexpr FieldUse use = Use;
  static constexpr T& value(MarkedField<T, Use> field) { return *field.value; }
};

constexpr bool is_name_letter(char letter) {
  return letter != ' ' && letter != '(' && letter != ')' && letter != ':' && letter != '.' &&
         letter != '>' && letter != ',';
}

/// The last identifier of each comma-separated item.
template <std::size_t Count>
constexpr std::array<std::string_view, Count> field_names(std::string_view listing) {
  std::array<std::string_view, Count> names{};
  std::size_t item_begin = 0;
  for (std::string_view& name : names) {
    std::size_t item_end = item_begin;
    while (item_end < listing.size() && listing[item_end] != ',') ++item_end;
    std::size_t end = item_end;
    while (!is_name_letter(listing[end - 1])) --end;
    std::size_t begin = end;
    while (begin > item_begin && is_name_letter(listing[begin - 1])) --begin;
    if (listing[end - 1] == '_') --end;
    name = listing.substr(begin, end - begin);
    item_begin = item_end + 1;
  }
  return names;
}

}  // namespace detail
}  // namespace tw
