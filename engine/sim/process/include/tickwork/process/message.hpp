#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>

#include <tickwork/process/handle.hpp>
#include <tickwork/state/catalogue.hpp>
#include <tickwork/state/describe.hpp>

namespace tw {

inline constexpr std::size_t max_message_bytes = 48;

struct MessageType {
  std::string_view name;
  std::uint64_t id = 0;
  std::string_view family;
  std::uint64_t family_id = 0;  ///< 0 for none.
  TypeRef type = nullptr;
};

/// Who sent a message, and when. The sender is dead if no process was running.
struct Envelope {
  ProcessHandle sender;
  std::int64_t tick = 0;
};

namespace detail {

template <class M>
constexpr MessageType make_message_type() {
  static_assert(
      std::is_trivially_copyable_v<M> && sizeof(M) <= max_message_bytes && alignof(M) <= 8,
      "A message is a trivially copyable value of at most 48 bytes. For more, send a "
      "handle to whatever holds it");
  MessageType type{.name = type_name<M>, .id = name_id(type_name<M>), .type = &type_of<M>};
  if constexpr (requires { typename M::Family; }) {
    type.family = type_name<typename M::Family>;
    type.family_id = name_id(type.family);
  }
  return type;
}

void write_message_schema(ValueWriter& writer, const CatalogueEntry& entry);

template <class M>
inline constexpr MessageType message_type = make_message_type<M>();

template <class M>
inline const CatalogueEntry message_entry{"message", type_name<M>, &type_of<M>, &message_type<M>,
                                          &write_message_schema};

}  // namespace detail

/// Any message, with its envelope. An `on_event` that takes one gets what no other overload took.
class Message {
public:
  // NOLINTBEGIN(*-member-init): only the value's own bytes are ever read.
  Message() {}  // NOLINT(*-use-equals-default)
  template <class M>
    requires(std::is_class_v<M> && !std::derived_from<M, Message>)
  Message(const M& value) : type_(&detail::message_type<M>) {
    static_cast<void>(&detail::message_entry<M>);
    ::new (payload_.data()) M(value);
  }
  // NOLINTEND(*-member-init)

  /// Null if it is of another type.
  template <class M>
  [[nodiscard]] const M* as() const {
    return is<M>() ? std::launder(static_cast<const M*>(payload())) : nullptr;
  }
  template <class M>
  [[nodiscard]] bool is() const {
    return type_ == &detail::message_type<M>;
  }
  /// Null only in a message made with no value.
  [[nodiscard]] const MessageType* type() const { return type_; }
  [[nodiscard]] const void* payload() const { return payload_.data(); }

  void tw_hash(StateHasher& hasher) const;
  void tw_write(ValueWriter& writer) const;
  void tw_read(ValueReader& reader, const Json& json);

  /// Filled in when the message is sent, posted or mailed.
  mutable Envelope envelope;

private:
  const MessageType* type_ = nullptr;
  alignas(8) std::array<std::byte, max_message_bytes> payload_;
};

/// Any message whose type says `using Family = F;`. Take one in `on_event`, or `receive` one.
template <class F>
struct InFamily : Message {
  using MatchedFamily = F;
};

/// The message that the innermost running `on_event` was given. Faults if there is none.
[[nodiscard]] const Message& current_message();

/// How many messages the world's queue holds before `post` refuses. It starts at 65,536.
void set_message_queue_limit(int count);

/// For testing: delivers each tick's queue in an order drawn from `seed`, or, for 0, as posted.
/// This is neither hashed nor saved.
void shuffle_messages(std::uint64_t seed);

namespace detail {

/// One type, one family, or, with neither, every message.
struct MessageFilter {
  const MessageType* type = nullptr;
  std::uint64_t family_id = 0;
  std::string_view family;

  [[nodiscard]] constexpr bool accepts(const MessageType& other) const {
    if (type != nullptr) return type == &other;
    return family_id == 0 || family_id == other.family_id;
  }
};

template <class M>
constexpr MessageFilter filter_for() {
  if constexpr (std::same_as<M, Message>) {
    return {};
  } else if constexpr (std::derived_from<M, Message>) {
    constexpr std::string_view family = type_name<typename M::MatchedFamily>;
    return {.family_id = name_id(family), .family = family};
  } else {
    static_cast<void>(&message_entry<M>);
    return {.type = &message_type<M>};
  }
}

/// `message` must have passed `filter_for<M>()`.
template <class M>
decltype(auto) unwrap_message(const Message& message) {
  if constexpr (std::derived_from<M, Message>) {
    return M{message};
  } else {
    return *std::launder(static_cast<const M*>(message.payload()));
  }
}

}  // namespace detail
}  // namespace tw
