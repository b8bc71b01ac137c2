#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include <tickwork/model/object.hpp>

namespace tw {

class World;
template <class Root>
class Model;

/// The issuer of a command that the game gives itself.
inline constexpr int no_player = -1;

/// What became of a command.
struct Outcome {
  enum class Status : std::uint8_t {
    committed,
    queued,   ///< It runs after the one that is running, unless that one is reverted.
    refused,  ///< It was reverted, by its own wish.
    failed,   ///< It threw, and was reverted. A crash report has gone to the host.
  };

  Status status = Status::committed;
  Name reason;  ///< What `refuse` was given, or the code of the fault.
  /// Of the committed changes to verified fields; 0 if there were none.
  std::uint64_t change_hash = 0;

  /// Neither refused nor failed.
  explicit operator bool() const { return status <= Status::queued; }
};

/// For `apply` to return: every write goes back, and nobody is notified.
[[nodiscard]] constexpr Outcome refuse(Name reason) {
  return {.status = Outcome::Status::refused, .reason = reason};
}

/// The command that made a change. It is valid for the length of the notification.
struct Cause {
  const Type* type = nullptr;  ///< Null if no command is known.
  const void* value = nullptr;
  int player = no_player;

  [[nodiscard]] std::string_view name() const { return type != nullptr ? type->name : ""; }
  /// Null if it is another command; and, for a `ModelWatcher`, if its fields were over 1 KiB.
  template <class C>
  [[nodiscard]] const C* as() const {
    return type == &type_of<C>() ? static_cast<const C*>(value) : nullptr;
  }
};

namespace modelling {

class ModelBase;

struct RootType {
  NodeTypeRef root = nullptr;
  ModelBase* (*create)(World* world) = nullptr;
  void (*destroy)(ModelBase* model) = nullptr;
};

template <class Root>
const RootType& root_type_of();

struct CommandType {
  TypeRef type = nullptr;
  const RootType& (*root)() = nullptr;
  bool from_players = false;
  Outcome (*apply)(const void* command, Node& root, int player) = nullptr;
  void (*committed)(const void* command, const Node& root, int player) = nullptr;
};

template <class C, class Root>
Outcome call_apply(const C& command, Root& root, int player) {
  const auto apply = [&] {
    if constexpr (requires { command.apply(root, player); }) {
      return command.apply(root, player);
    } else {
      return command.apply(root);
    }
  };
  if constexpr (std::is_void_v<decltype(apply())>) {
    apply();
    return {};
  } else {
    return apply();
  }
}

template <class C>
constexpr CommandType make_command_type() {
  using Root = typename C::TwRoot;
  static_assert(detail::can_assign<C>() && std::is_default_constructible_v<C>,
                "A command is a plain value: it can be made empty, and copied");
  CommandType type{
      .type = &type_of<C>, .root = &root_type_of<Root>, .from_players = C::tw_from_players};
  type.apply = [](const void* command, Node& root, int player) {
    return call_apply(*static_cast<const C*>(command), static_cast<Root&>(root), player);
  };
  if constexpr (requires { &C::committed; }) {
    type.committed = [](const void* erased, const Node& node, [[maybe_unused]] int player) {
      const auto& command = *static_cast<const C*>(erased);
      const auto& root = static_cast<const Root&>(node);
      if constexpr (requires { command.committed(root, player); }) {
        command.committed(root, player);
      } else {
        command.committed(root);
      }
    };
  }
  return type;
}

template <class C>
const CommandType& command_type_of() {
  static constexpr CommandType type = make_command_type<C>();
  return type;
}

void write_command_schema(ValueWriter& writer, const CatalogueEntry& entry);

template <class C>
const CatalogueEntry* register_command() noexcept {
  static const CatalogueEntry entry("command", type_name<C>, &type_of<C>, &command_type_of<C>(),
                                    &write_command_schema);
  return &entry;
}

template <class C>
inline const CatalogueEntry* const command_entry = register_command<C>();

}  // namespace modelling

/// The base of a command that only the game's own code gives. `Self` has `TW_FIELDS`, and:
///
/// - `apply(Root&) const` or `apply(Root&, int player) const`, which returns nothing or an
///   `Outcome`. It is the only place where the model may be written.
/// - If it likes, `committed(const Root&) const`, with or without the player. That runs after the
///   commit and before the subscribers, and is the place to touch entities and processes, which a
///   revert does not put back.
template <class Self, class Root>
struct Command {
  using TwRoot = Root;
  static constexpr bool tw_from_players = false;

  static const void* tw_register() { return modelling::command_entry<Self>; }

private:
  // Naming the function here is what puts every declared command in the catalogue.
  using Registered = std::integral_constant<const void* (*)(), &Command::tw_register>;
};

/// A command that players may send too, in a tick's input. Its fields may then hold anything, so
/// `apply` checks them, and checks that `player` has the right.
template <class Self, class Root>
struct PlayerCommand : Command<Self, Root> {
  static constexpr bool tw_from_players = true;
};

}  // namespace tw
