#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tickwork/process/mask.hpp>
#include <tickwork/process/message.hpp>
#include <tickwork/process/strand.hpp>

// What the runtime knows of a game's processes and states, with their C++ types erased.

namespace tw {

class Mailbox;
class ProcessBase;

namespace detail {

/// A list that statics add themselves to before `main`.
template <class Item>
struct Listed {
  Item item;
  const Listed* next;

  Listed(const Listed*& first, const Item& added) noexcept : item(added), next(first) {
    first = this;
  }
};

struct Handler {
  MessageFilter filter;
  bool (*call)(ProcessBase& process, const Message& message) = nullptr;
};

using Handlers = const Listed<Handler>*;

struct StateType {
  using Hook = void (*)(ProcessBase& process, void* state);

  std::string_view name;
  std::uint64_t id = 0;         ///< Of the process's name and its own.
  TypeRef fields = nullptr;     ///< Null if it is empty.
  TypeRef arguments = nullptr;  ///< Null if `enter` takes none.
  void (*enter)(ProcessBase& process, void* state, void* arguments) = nullptr;
  Frame* (*code)(ProcessBase& process, void* state) = nullptr;
  Hook trans = nullptr;
  Hook post = nullptr;
  Hook exit = nullptr;
  Hook finalize = nullptr;
  const Handlers* handlers = nullptr;
};

/// A scheduled action, or an initialisation.
struct ActionType {
  std::string_view name;
  TypeRef value = nullptr;  ///< Null if it carries nothing.
  void (*run)(ProcessBase& process, void* value) = nullptr;
  bool initialises = false;
};

struct ProcessLists {
  const Listed<const StateType*>* states = nullptr;
  const Listed<const ActionType*>* actions = nullptr;
};

}  // namespace detail

/// Each is in the catalogue, under "process".
struct ProcessType {
  using Hook = void (*)(ProcessBase& process);

  std::string_view name;
  std::uint64_t id = 0;
  TypeRef fields = nullptr;
  std::size_t size_bytes = 0;
  Mask default_mask;
  /// Null in a process with nothing to hash.
  void (*hash)(StateHasher& hasher, const ProcessBase& process) = nullptr;
  ProcessBase* (*construct)(void* place) = nullptr;
  /// The address of the whole object, as `fields` takes it.
  void* (*object)(ProcessBase& process) = nullptr;
  Mailbox* (*mailbox)(ProcessBase& process) = nullptr;
  Hook on_disable = nullptr;
  Hook fixed_update = nullptr;
  Hook late_update = nullptr;
  void (*on_pass)(ProcessBase& process, Name pass) = nullptr;
  const detail::ActionType* init = nullptr;
  const detail::ActionType* init_with_arguments = nullptr;
  const detail::ActionType* init_from_entity = nullptr;
  const detail::Handlers* handlers = nullptr;
  const detail::ProcessLists* lists = nullptr;
};

/// Null if the game has none of that name.
[[nodiscard]] const ProcessType* find_process_type(std::string_view name);

}  // namespace tw
