#include "arguments.hpp"

#include <bit>

#include "handles.hpp"
#include "program.hpp"

namespace tw::lua {
namespace {

/// `Message` takes its type from a template's argument, and has these members.
struct MessageParts {
  Envelope envelope;
  const MessageType* type = nullptr;
  alignas(8) std::array<std::byte, max_message_bytes> payload{};
};

struct SpawnTable : SpawnOptions {
  TW_FIELDS(parent, name, mask)
};

}  // namespace

Message message_argument(lua_State* state, int index) {
  spend(state, 50);
  MessageParts parts{.type = &named_argument<MessageType>(state, index, Kind::message)};
  const Type& type = parts.type->type();
  if (type.construct == nullptr) {
    fail("lua.no_default", {"a script cannot make a ", type.name, ", which has no default"});
  }
  type.construct(parts.payload.data());
  binding::read_argument(state, index + 1, type, parts.payload.data());
  return std::bit_cast<Message>(parts);
}

Value arguments_argument(lua_State* state, int index, TypeRef type, std::string_view taker) {
  if (type != nullptr) {
    Value value(type());
    if (!lua_isnil(state, index)) binding::read_argument(state, index, type(), value.get());
    return value;
  }
  if (lua_isnil(state, index)) return {};
  lua_pushnil(state);
  if (!lua_istable(state, index) || lua_next(state, index) != 0) {
    fail("lua.wrong_type", {taker, " takes no arguments"}, {"Declare them in its `arguments`."});
  }
  return {};
}

int start_process(lua_State* state, int index,
                  FunctionRef<ProcessHandle(const ProcessType&, SpawnOptions)> activate_it) {
  lua_settop(state, index + 2);
  spend(state, instructions_per_birth);
  const auto& type = named_argument<ProcessType>(state, index, Kind::process);
  const detail::ActionType* with_arguments = type.init_with_arguments;
  Value arguments = arguments_argument(
      state, index + 1, with_arguments != nullptr ? with_arguments->value : nullptr, type.name);
  const auto options = argument<SpawnTable>(state, index + 2);
  const ProcessHandle handle = activate_it(type, static_cast<const SpawnOptions&>(options));
  if (ProcessBase* process = handle.get()) {
    detail::schedule_action(*process, with_arguments != nullptr ? *with_arguments : *type.init,
                            arguments.release());
  }
  return give(state, handle);
}

bool Callback::call(void* handle) {
  if (has_failed_) return false;
  lua_settop(state_, top_);
  lua_pushvalue(state_, index_);
  lua_pushlightuserdata(state_, handle);
  has_failed_ = lua_pcall(state_, 1, 1, 0) != LUA_OK;
  return !has_failed_;
}

void Callback::raise_any_error() const {
  if (has_failed_) lua_error(state_);
}

}  // namespace tw::lua
