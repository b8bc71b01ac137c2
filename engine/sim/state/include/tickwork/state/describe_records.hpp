#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <tickwork/state/describe_fwd.hpp>
#include <tickwork/state/fields.hpp>

namespace tw {
namespace detail {

template <class T>
concept HasOwnForm = requires(const T& value, ValueWriter& writer) { value.tw_write(writer); };
template <class T>
concept HasOwnHash = requires(const T& value, StateHasher& hasher) { value.tw_hash(hasher); };
template <class T>
concept Wrapper = requires(T& value) { value.tw_value(); };
template <class T>
concept Record =
    (requires { &T::tw_has_fields; } || std::is_empty_v<T>) && !HasOwnHash<T> && !Wrapper<T>;

template <class T>
using TraitsOf = FieldTraits<std::remove_cvref_t<T>>;
template <class T>
using DescribeField = Describe<typename TraitsOf<T>::Value>;

constexpr std::size_t sum_packed(std::size_t left, std::size_t right) {
  return left == unpacked || right == unpacked ? unpacked : left + right;
}

template <class Member>
constexpr std::size_t field_packed_bytes() {
  if constexpr (TraitsOf<Member>::use == FieldUse::normal) {
    return DescribeField<Member>::packed_bytes;
  } else {
    return TraitsOf<Member>::use == FieldUse::cosmetic ? 0 : unpacked;
  }
}

template <class... Members>
struct FieldList {
  static constexpr std::size_t count = sizeof...(Members);

  static constexpr std::size_t packed_bytes() {
    std::size_t total = 0;
    ((total = sum_packed(total, field_packed_bytes<Members>())), ...);
    return total;
  }
  static constexpr bool assignable() {
    return (can_assign<typename TraitsOf<Members>::Value>() && ...);
  }
  static constexpr std::array<Field, count> fields(std::string_view listing) {
    [[maybe_unused]] const auto names = field_names<count>(listing);
    [[maybe_unused]] std::size_t index = 0;
    return {Field{names[index++], &type_of<typename TraitsOf<Members>::Value>,
                  TraitsOf<Members>::use}...};
  }
};

struct ListFields {
  template <class... Members>
  constexpr FieldList<std::remove_cvref_t<Members>...> operator()(Members&&... /*members*/) const {
    return {};
  }
};

struct PackFields {
  std::byte* out;

  template <class Member>
  static void pack(std::byte*& at, const Member& member) {
    if constexpr (field_packed_bytes<Member>() != 0) {
      Describe<Member>::pack(at, member);
      at += Describe<Member>::packed_bytes;
    }
  }
  template <class... Members>
  void operator()(const Members&... members) const {
    [[maybe_unused]] std::byte* at = out;
    (pack(at, members), ...);
  }
};

struct HashFields {
  StateHasher* hasher;

  template <class Member>
  void hash(const Member& member) const {
    if constexpr (TraitsOf<Member>::use == FieldUse::normal) {
      hasher->add(member);
    } else if constexpr (TraitsOf<Member>::use == FieldUse::unverified) {
      if (!hasher->verified_only()) hasher->add(*member.value);
    }
  }
  template <class... Members>
  void operator()(const Members&... members) const {
    (hash(members), ...);
  }
};

struct LocateField {
  std::size_t index;

  template <class... Members>
  void* operator()(Members&&... members) const {
    const std::array<void*, sizeof...(Members) + 1> addresses{
        static_cast<void*>(&TraitsOf<Members>::value(members))..., nullptr};
    return addresses[index];
  }
};

struct NoBase {};

template <class Owner>
Owner* owner_of(void (Owner::*member)() const);

template <class T>
concept DeclaresFields = std::same_as<decltype(owner_of(&T::tw_has_fields)), T*>;
template <class T>
concept DeclaresBase = std::same_as<decltype(owner_of(&T::tw_has_base)), T*>;

template <class T>
constexpr auto base_of() {
  if constexpr (DeclaresBase<T>) {
    return static_cast<typename T::TwBase*>(nullptr);
  } else if constexpr (!DeclaresFields<T> && requires { &T::tw_has_fields; }) {
    return decltype(owner_of(&T::tw_has_fields)){};
  } else {
    return static_cast<NoBase*>(nullptr);
  }
}

template <class T, class Visitor>
constexpr auto visit_own_fields([[maybe_unused]] const T& record, const Visitor& visitor) {
  if constexpr (DeclaresFields<T>) {
    return const_cast<T&>(record).tw_visit_fields(visitor);
  } else {
    return visitor();
  }
}

/// The fields of `T`, after those of the type that it extends.
template <class T>
struct RecordLayout {
  using Base = std::remove_pointer_t<decltype(base_of<T>())>;
  using Inherited = RecordLayout<Base>;
  using Own = decltype(visit_own_fields(std::declval<const T&>(), ListFields{}));
  static constexpr bool has_base = !std::is_same_v<Base, NoBase>;

  static constexpr std::size_t count = Inherited::count + Own::count;
  static constexpr std::size_t packed_bytes =
      sum_packed(Inherited::packed_bytes, Own::packed_bytes());
  static constexpr bool assignable() { return Inherited::assignable() && Own::assignable(); }

  static constexpr std::array<Field, count> list_fields() {
    std::array<Field, count> all{};
    std::size_t index = 0;
    if constexpr (has_base) {
      for (const Field& field : Inherited::list_fields()) all[index++] = field;
    }
    if constexpr (Own::count != 0) {
      for (const Field& field : Own::fields(T::tw_field_listing())) all[index++] = field;
    }
    return all;
  }
  static void* locate(void* record, std::size_t index) {
    if constexpr (has_base) {
      Base* base = static_cast<T*>(record);
      if (index + 1 <= Inherited::count) return Inherited::locate(base, index);
    }
    return visit_own_fields(*static_cast<T*>(record), LocateField{index - Inherited::count});
  }
  static void pack(std::byte* out, const T& record) {
    if constexpr (has_base) Inherited::pack(out, record);
    visit_own_fields(record, PackFields{out + Inherited::packed_bytes});
  }
  static void hash(StateHasher& hasher, const T& record) {
    if constexpr (has_base) Inherited::hash(hasher, record);
    visit_own_fields(record, HashFields{&hasher});
  }
};

template <>
struct RecordLayout<NoBase> {
  static constexpr std::size_t count = 0;
  static constexpr std::size_t packed_bytes = 0;
  static constexpr bool assignable() { return true; }
};

template <class T>
inline constexpr auto fields_of = RecordLayout<T>::list_fields();

template <class T>
constexpr void fill_own_form(Type& type) {
  type.kind = TypeKind::custom;
  type.write = [](ValueWriter& writer, const void* value) {
    static_cast<const T*>(value)->tw_write(writer);
  };
  type.read = [](ValueReader& reader, const Json& json, void* value) {
    static_cast<T*>(value)->tw_read(reader, json);
  };
}

}  // namespace detail

template <detail::Record T>
struct Describe<T> {
  using Layout = detail::RecordLayout<T>;

  static constexpr std::size_t packed_bytes = Layout::packed_bytes;
  static constexpr bool assignable() {
    return std::is_copy_assignable_v<T> && Layout::assignable();
  }
  static void pack(std::byte* out, const T& record) { Layout::pack(out, record); }
  static void hash(StateHasher& hasher, const T& record) { Layout::hash(hasher, record); }
  static constexpr void fill(Type& type) {
    type.fields = detail::fields_of<T>;
    type.field_address = &Layout::locate;
    if constexpr (detail::DeclaresBase<T>) type.extends = &type_of<typename Layout::Base>;
    if constexpr (detail::HasOwnForm<T>) detail::fill_own_form<T>(type);
  }
};

template <detail::HasOwnHash T>
struct Describe<T> {
  static constexpr std::size_t packed_bytes = unpacked;
  static void hash(StateHasher& hasher, const T& value) { value.tw_hash(hasher); }
  static constexpr void fill(Type& type) { detail::fill_own_form<T>(type); }
};

template <detail::Wrapper T>
struct Describe<T> {
  using Inner = std::remove_cvref_t<decltype(std::declval<T&>().tw_value())>;

  static constexpr std::size_t packed_bytes = Describe<Inner>::packed_bytes;
  static void pack(std::byte* out, const T& wrapper) {
    Describe<Inner>::pack(out, const_cast<T&>(wrapper).tw_value());
  }
  static void hash(StateHasher& hasher, const T& wrapper) {
    hasher.add(const_cast<T&>(wrapper).tw_value());
  }
  static constexpr void fill(Type& type) {
    type.kind = TypeKind::wrapper;
    type.element = &type_of<Inner>;
    type.unwrap = [](void* wrapper) -> void* { return &static_cast<T*>(wrapper)->tw_value(); };
  }
};

}  // namespace tw
