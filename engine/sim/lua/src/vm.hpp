// One Lua state, with its limits, and the only ways into it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <interpreter.hpp>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/entity/function_ref.hpp>
#include <tickwork/lua/scripts.hpp>
#include <tickwork/process/message.hpp>
#include <tickwork/state/random.hpp>
#include <tickwork/state/world_memory.hpp>

namespace tw {
struct Outcome;
}

namespace tw::lua {

struct Program;
struct ViewData;

/// The engine's tables in Lua's registry.
enum class Kept : std::uint8_t {
  declarations = LUA_RIDX_LAST + 2,  ///< A list, in the order of declaring.
  declaration_of_table,
  functions,  ///< By the numbers that a `Program` gives them.
  methods,    ///< A table for each type's name.
  modules,
  threads,
  last_fault,
  field_metatable,
  reference_metatable,
  tuple_metatable,
  end
};

inline void push_kept(lua_State* state, Kept table) {
  lua_rawgeti(state, LUA_REGISTRYINDEX, static_cast<int>(table));
}

/// Whether the value has that table as its metatable.
[[nodiscard]] bool has_metatable(lua_State* state, int index, Kept metatable);

/// The value must be a string.
[[nodiscard]] inline std::string_view text_at(lua_State* state, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(state, index, &size);
  return {text, size};
}

/// A hook or a `code` that is on the machine's stack. Its `self` stays readable though it dies.
struct Running {
  Self self;
  const Type* fields = nullptr;
  lua_State* code = nullptr;  ///< The thread that may wait. Null in a hook.
  Running* outer = nullptr;
};

/// What a `code` has suspended for. Its other arguments stay on its thread's stack.
struct Request {
  enum class Kind : std::uint8_t { ticks, forever, leave, until, receive, end_of, first, all };
  Kind kind = Kind::ticks;
  int ticks = 1;  ///< Or a time limit, which is negative for none.
};

struct Thread {
  lua_State* state = nullptr;
  int anchor = 0;
};

using Body = FunctionRef<void(lua_State*)>;

/// In a world, it lies in world memory with all that it allocates, and is never destroyed.
class Vm : public Context {
public:
  /// Null `memory` means the heap.
  Vm(WorldMemory* memory, const Limits& limits, ViewData* view_data = nullptr);
  ~Vm();
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;

  /// Runs `body` on an empty stack, where it may call any of Lua's functions. It gives what went
  /// wrong, and throws only what must fail the tick.
  [[nodiscard]] std::optional<Diagnostic> protect(Body body, Running called = {});

  /// Empty if there is no memory for one.
  [[nodiscard]] Thread take_thread();
  /// Closes its `<close>` variables on behalf of `owner`, and gives what went wrong in that.
  std::optional<Diagnostic> give_back(Thread used, Running owner);

  /// Gives `lua_resume`'s status. Nothing of Lua's may be running.
  int resume(Running& code, int argument_count) {
    const Entered entered(*this, code, code.code);
    int result_count = 0;
    request = {};
    const int status = lua_resume(code.code, nullptr, argument_count, &result_count);
    if (result_count != 0 && status <= LUA_YIELD) lua_pop(code.code, result_count);
    return status;
  }

  /// Describes the error that ended a thread, and gives the thread back.
  [[nodiscard]] Diagnostic conclude(Thread failed, int status, const Running& owner);

  void begin_tick() { instructions_left = instruction_limit_; }
  /// One of `Kept::functions`, for `Self::members`.
  [[nodiscard]] const void* table_numbered(int number) const;

  Request request;
  Running* running = nullptr;
  ThreadHint* last_hint = nullptr;  ///< For the next `code` that waits to fill in.
  /// Null while the tops of the scripts run.
  const Program* program = nullptr;
  ViewData* view;          ///< Null unless it runs views.
  bool is_broken = false;  ///< An exception has gone through Lua's own frames.
  detail::MessageFilter awaited_messages;
  ProcessHandle awaited_process;
  Message received;
  Outcome* outcome = nullptr;  ///< Of the command whose `apply` is running.
  Random view_random;

private:
  class Entered {
  public:
    Entered(Vm& vm, Running& called, lua_State* thread)
        : vm_(vm), called_(called), outer_thread_(std::exchange(vm.thread, thread)) {
      called.outer = std::exchange(vm.running, &called);
      vm.self = called.self;
    }
    ~Entered() {
      vm_.running = called_.outer;
      vm_.thread = outer_thread_;
      if (called_.outer != nullptr) vm_.self = called_.outer->self;
    }
    Entered(const Entered&) = delete;
    Entered& operator=(const Entered&) = delete;

  private:
    Vm& vm_;
    Running& called_;
    lua_State* outer_thread_;
  };

  class Loan;

  static void* reallocate(void* erased, void* block, std::size_t old_bytes, std::size_t new_bytes);
  [[nodiscard]] Diagnostic diagnose(lua_State* failed, int status) const;

  WorldMemory* memory_;
  lua_State* main_ = nullptr;
  std::int64_t instruction_limit_;
  std::size_t limit_bytes_;
  std::size_t reserve_bytes_ = 0;
  std::size_t used_bytes_ = 0;
  Serial last_serial_ = 0;
  std::array<Thread, 16> idle_threads_{};
  std::size_t idle_thread_count_ = 0;
};

[[nodiscard]] inline Vm& vm_of(lua_State* state) { return static_cast<Vm&>(context_of(state)); }

/// Pushes one of `Kept::functions`.
inline void push_numbered(lua_State* state, int number) {
  push_kept(state, Kept::functions);
  lua_rawgeti(state, -1, number);
  lua_replace(state, -2);
}

}  // namespace tw::lua
