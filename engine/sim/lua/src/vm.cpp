#include "vm.hpp"

#include <algorithm>
#include <cstring>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>

#include "errors.hpp"

namespace tw::lua {
namespace {

// Work that takes time in proportion to memory counts as instructions too.
constexpr std::size_t allocated_bytes_per_instruction = 64;
constexpr std::size_t collected_bytes_per_instruction = 256;

int run_body(lua_State* state) {
  const Body& body = *static_cast<const Body*>(lua_touserdata(state, 1));
  lua_settop(state, 0);
  body(state);
  return 0;
}

int make_kept_tables(lua_State* state) {
  for (int table = static_cast<int>(Kept::declarations); table < static_cast<int>(Kept::end);
       ++table) {
    lua_newtable(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, table);
  }
  // `lua_resume` makes this message where running out of memory could not be caught.
  lua_pushboolean(state, 1);
  lua_setfield(state, LUA_REGISTRYINDEX, "C stack overflow");
  return 0;
}

int make_thread(lua_State* state) {
  Thread& made = *static_cast<Thread*>(lua_touserdata(state, 1));
  push_kept(state, Kept::threads);
  lua_State* thread = lua_newthread(state);
  made = {.state = thread, .anchor = luaL_ref(state, -2)};
  return 0;
}

}  // namespace

bool has_metatable(lua_State* state, int index, Kept metatable) {
  if (lua_getmetatable(state, index) == 0) return false;
  push_kept(state, metatable);
  const bool is_same = lua_rawequal(state, -1, -2) != 0;
  lua_pop(state, 2);
  return is_same;
}

/// A hook that another script has set off gets at least a tenth of a tick's instructions, at its
/// caller's cost. So an endless loop of sends stops the sender, and an endless handler does not.
class Vm::Loan {
public:
  Loan(Vm& vm, bool is_wanted)
      : vm_(vm), before_(vm.instructions_left), share_((vm.instruction_limit_ + 9) / 10) {
    if (is_wanted) granted_ = vm.instructions_left = std::max(before_, share_);
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    if (granted_ != 0) vm_.instructions_left = before_ - cost_.value_or(spent());
  }

  /// Before the count is started afresh.
  void note_failure() { cost_ = std::min(spent(), share_); }

private:
  [[nodiscard]] std::int64_t spent() const { return granted_ - vm_.instructions_left; }

  Vm& vm_;
  std::int64_t before_;
  std::int64_t share_;
  std::int64_t granted_ = 0;
  std::optional<std::int64_t> cost_;
};

Vm::Vm(WorldMemory* memory, const Limits& limits, ViewData* view_data)
    : view(view_data),
      memory_(memory),
      instruction_limit_(limits.instructions_per_tick),
      limit_bytes_(static_cast<std::size_t>(limits.memory_mb) << 20U) {
  if (memory != nullptr) limit_bytes_ = std::min(limit_bytes_, memory->limit_bytes() / 3);
  raise_exception = &raise_as_lua_error;
  main_ = lua_newstate(&reallocate, this);
  TW_ASSERT(main_ != nullptr, "Lua cannot start in ", limit_bytes_, " bytes");
  *static_cast<Context**>(lua_getextraspace(main_)) = this;
  lua_pushcfunction(main_, &make_kept_tables);
  TW_ASSERT(lua_pcall(main_, 0, 0, 0) == LUA_OK, "Lua cannot start in ", limit_bytes_, " bytes");
  begin_tick();
}

Vm::~Vm() { lua_close(main_); }

void* Vm::reallocate(void* erased, void* block, std::size_t old_bytes, std::size_t new_bytes) {
  Vm& vm = *static_cast<Vm*>(erased);
  // For a new block, Lua gives the kind of object in place of the old size.
  const bool has_identity = block == nullptr && old_bytes >= LUA_TTABLE && old_bytes <= LUA_TTHREAD;
  if (block == nullptr) old_bytes = 0;
  if (new_bytes > old_bytes) {
    const std::size_t ceiling = vm.limit_bytes_ + vm.reserve_bytes_;
    if (new_bytes - old_bytes > ceiling - std::min(vm.used_bytes_, ceiling)) {
      vm.instructions_left -=
          static_cast<std::int64_t>(vm.used_bytes_ / collected_bytes_per_instruction);
      return nullptr;
    }
    vm.instructions_left -= static_cast<std::int64_t>(new_bytes / allocated_bytes_per_instruction);
  }

  Serial* moved = nullptr;
  if (new_bytes != 0) {
    const std::size_t size_bytes = sizeof(Serial) + new_bytes;
    moved = static_cast<Serial*>(vm.memory_ != nullptr ? vm.memory_->allocate(size_bytes)
                                                       : ::operator new(size_bytes));
    *moved++ = has_identity ? ++vm.last_serial_ : 0;
    if (block != nullptr) std::memcpy(moved, block, std::min(old_bytes, new_bytes));
  }
  if (block != nullptr) {
    void* start = static_cast<Serial*>(block) - 1;
    vm.memory_ != nullptr ? vm.memory_->free(start, sizeof(Serial) + old_bytes)
                          : ::operator delete(start);
  }
  vm.used_bytes_ += new_bytes - old_bytes;
  return moved;
}

Thread Vm::take_thread() {
  if (idle_thread_count_ != 0) return idle_threads_[--idle_thread_count_];
  Thread made;
  lua_pushcfunction(main_, &make_thread);
  lua_pushlightuserdata(main_, &made);
  if (lua_pcall(main_, 1, 0, 0) != LUA_OK) lua_pop(main_, 1);
  return made;
}

std::optional<Diagnostic> Vm::give_back(Thread used, Running owner) {
  std::optional<Diagnostic> problem;
  if (used.state == nullptr || is_broken) return problem;
  if (const int before = lua_status(used.state); before != LUA_OK) {
    Loan loan(*this, true);
    lua_State* const caller = thread;
    owner.code = nullptr;
    const Entered entered(*this, owner, used.state);
    // Closing empties the stack, so a failure with no place of its own takes that of the wait.
    lua_Debug wait{};
    if (lua_getstack(used.state, 1, &wait) != 0) lua_getinfo(used.state, "Sl", &wait);
    const int status = lua_closethread(used.state, caller);
    if (status != LUA_OK && before == LUA_YIELD) {
      const AllowHeap allow;
      problem = diagnose(used.state, status);
      if (problem->place.line == 0) problem->place = {wait.short_src, wait.currentline};
    }
    if (status != LUA_OK) loan.note_failure();
  }
  lua_settop(used.state, 0);
  if (idle_thread_count_ < idle_threads_.size()) {
    idle_threads_[idle_thread_count_++] = used;
  } else {
    push_kept(main_, Kept::threads);
    luaL_unref(main_, -1, used.anchor);
    lua_pop(main_, 1);
  }
  return problem;
}

std::optional<Diagnostic> Vm::protect(Body body, Running called) {
  Loan loan(*this, running != nullptr);
  const Thread borrowed = take_thread();
  int status = LUA_ERRMEM;
  if (borrowed.state != nullptr) {
    lua_State* const caller = thread;
    const Entered entered(*this, called, borrowed.state);
    lua_pushcfunction(borrowed.state, &run_body);
    lua_pushlightuserdata(borrowed.state, &body);
    int result_count = 0;
    status = lua_resume(borrowed.state, caller, 1, &result_count);
  }
  if (status == LUA_OK) return give_back(borrowed, called);
  loan.note_failure();
  return conclude(borrowed, status, called);
}

Diagnostic Vm::diagnose(lua_State* failed, int status) const {
  const AllowHeap allow;
  Diagnostic problem;
  if (status == LUA_ERRMEM) {
    problem = {.code = "lua.out_of_memory",
               .message = concat(
                   {"the scripts need more than their ", limit_bytes_ >> 10U, " KiB of memory"}),
               .remedy =
                   "Look for a table or a string that keeps growing, or raise Lua's "
                   "memory_mb, and world_memory_mb to three times that."};
  } else if (instructions_left < 0) {
    problem = {.code = "lua.too_many_instructions",
               .message = concat({"the scripts ran more than their ", instruction_limit_,
                                  " instructions in one tick"}),
               .remedy = "Look for a loop that never waits, or raise Lua's instructions_per_tick."};
  } else {
    problem = describe_error(failed);
  }
  if (failed != nullptr) add_stack(failed, problem);
  return problem;
}

Diagnostic Vm::conclude(Thread failed, int status, const Running& owner) {
  Diagnostic problem = diagnose(failed.state, status);
  const bool ran_out = instructions_left < 0;
  give_back(failed, owner);
  if (status == LUA_ERRMEM) {
    lua_gc(main_, LUA_GCCOLLECT);
    // What it made may still be reachable, and the other scripts must have room to go on.
    reserve_bytes_ = used_bytes_ > limit_bytes_ - (limit_bytes_ / 4) ? limit_bytes_ / 4 : 0;
  }
  if (ran_out || status == LUA_ERRMEM) begin_tick();
  return problem;
}

const void* Vm::table_numbered(int number) const {
  push_numbered(main_, number);
  const void* table = lua_topointer(main_, -1);
  lua_pop(main_, 1);
  return table;
}

}  // namespace tw::lua
