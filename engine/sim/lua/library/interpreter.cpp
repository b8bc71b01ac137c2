// Lua's own files, unpatched, each with the macros that make it deterministic and bounded. They
// rest on the insides of the pinned version: read each against its file before changing that.

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <clocale>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

// clang-format off
// NOLINTBEGIN(bugprone-suspicious-include)
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#define LUA_CORE
#define LUA_LIB
#define lprefix_h
#include "exact_numbers.hpp"
#include "interpreter.hpp"

static_assert(LUA_VERSION_RELEASE_NUM == 50407);

// Numbers and text, without libm or the locale.

namespace tw::lua {

static int print_one(char* out, std::size_t size, const char* format, double value) {
  return exact::print(out, size, format, value);
}

/// It has been given an identity in place of an address.
static int print_one(char* out, std::size_t size, const char* format, const void* value) {
  if (format[std::strlen(format) - 1] == 's') return std::snprintf(out, size, format, value);
  return std::snprintf(out, size, "0x%08llx", std::bit_cast<unsigned long long>(value));
}

static int print_one(char* out, std::size_t size, const char* format, void* value) {
  return print_one(out, size, format, static_cast<const void*>(value));
}

template <class Value>
static int print_one(char* out, std::size_t size, const char* format, Value value) {
  return std::snprintf(out, size, format, value);
}

static bool is_between(int letter, int first, int last) { return letter >= first && letter <= last; }

}  // namespace tw::lua

#undef l_sprintf
#undef l_mathop
#undef lua_str2number
#undef lua_strx2number
#undef lua_number2strx
#undef lua_getlocaledecpoint
#define l_sprintf(out, size, format, value) tw::lua::print_one(out, size, format, value)
#define l_mathop(name) name
#define lua_str2number(text, end) tw::lua::exact::parse(text, end)
#define lua_getlocaledecpoint() '.'
#define luai_numpow(L, base, exponent) tw::lua::exact::pow(base, exponent)
#define strcoll strcmp

#define isdigit(c) tw::lua::is_between(c, '0', '9')
#define islower(c) tw::lua::is_between(c, 'a', 'z')
#define isupper(c) tw::lua::is_between(c, 'A', 'Z')
#define isgraph(c) tw::lua::is_between(c, '!', '~')
#define isalpha(c) (islower(c) || isupper(c))
#define isalnum(c) (isalpha(c) || isdigit(c))
#define ispunct(c) (isgraph(c) && !isalnum(c))
#define isxdigit(c) (isdigit(c) || tw::lua::is_between((c) | 0x20, 'a', 'f'))
#define isspace(c) ((c) == ' ' || tw::lua::is_between(c, '\t', '\r'))
#define iscntrl(c) ((c) == 0x7f || tw::lua::is_between(c, 0, 0x1f))
#define tolower(c) (isupper(c) ? (c) + ('a' - 'A') : (c))
#define toupper(c) (islower(c) ? (c) - ('a' - 'A') : (c))

// No clock and no address. The cache of C strings is keyed by address, and decides what is made.

#define luai_makeseed(L) 0x7469636bU
#define l_randomizePivot() (~0U)
#define STRCACHE_N 1
#define STRCACHE_M 2

// A C++ exception is offered to the engine, which may make a Lua error of it.

#define luai_jmpbuf int
#define LUAI_THROW(L, jump) throw(jump)
#define LUAI_TRY(L, jump, action)                   \
  try {                                             \
    action                                          \
  } catch (lua_longjmp*) {                          \
  } catch (...) {                                   \
    try {                                           \
      tw::lua::context_of(L).raise_exception(L);    \
    } catch (lua_longjmp*) {                        \
    }                                               \
  }

// No hook is ever set, so their counter is free to hold how deep the C stack was at the resume.
#define luai_userstateresume(L, count) ((L)->basehookcount = int((L)->nCcalls))

#include "lapi.h"
#include "ldebug.h"
#include "ldo.h"
#include "lgc.h"
#include "lopcodes.h"
#include "ltable.h"
#include "lvm.h"

#include "ordered_tables.hpp"

void tw::lua::stop_for_instructions(lua_State* state) {
  setnilvalue(s2v(state->top.p++));
  luaD_throw(state, LUA_ERRRUN);
}

#include "lzio.c"
#include "lmem.c"
#include "lundump.c"
#include "ldump.c"
#include "lstate.c"

// No table is weak, so that no script can see a collection.
#pragma push_macro("gfasttm")
#undef gfasttm
#define gfasttm(g, table, event) \
  ((event) == TM_MODE || (table) == NULL ? NULL : luaT_gettm(table, event, (g)->tmname[event]))
#include "lgc.c"
#pragma pop_macro("gfasttm")

#include "llex.c"
#undef next
#include "lcode.c"
#include "lparser.c"
#include "ldebug.c"
#include "lfunc.c"
#include "lobject.c"
#include "ltm.c"
#include "lstring.c"

#undef point2uint
#define point2uint(pointer) tw::lua::hash_identity(pointer)
#include "ltable.c"
#define luaH_getn tw::lua::first_border

// The callers of the interpreter's loop return too, when `suspend` has made it return.
#define luaV_execute(L, call) \
  do { luaV_execute(L, call); if ((L)->status == LUA_YIELD) return; } while (false)
#include "ldo.c"
#undef luaV_execute

#include "quick_paths.hpp"

namespace tw::lua {

/// Stands for `pc` in the one function that looks at an instruction without running it.
struct NotRunning {};
static void count_instruction(lua_State* /*state*/, CallInfo* /*call*/, NotRunning /*pc*/) {}

[[noreturn, gnu::cold, gnu::noinline]]
static void stop_at(lua_State* state, CallInfo* call, const Instruction* pc) {
  call->u.l.savedpc = pc;
  state->top.p = call->top.p;
  stop_for_instructions(state);
}

[[gnu::always_inline]]
static inline void count_instruction(lua_State* state, CallInfo* call, const Instruction* pc) {
  if (l_unlikely(--context_of(state).instructions_left < 0)) stop_at(state, call, pc);
}

}  // namespace tw::lua

static constexpr tw::lua::NotRunning pc;

// Lua's count hook would halve its speed. This is one subtraction.
#undef GET_OPCODE
#define GET_OPCODE(i) \
  (tw::lua::count_instruction(L, ci, pc), cast(OpCode, ((i) >> POS_OP) & MASK1(SIZE_OP, 0)))
#define luaD_precall(L, function, result_count)                        \
  ({                                                                   \
    CallInfo* begun = tw::lua::begin_call(L, function, result_count);  \
    if (begun == NULL && (L)->status == LUA_YIELD) return;             \
    begun;                                                             \
  })
// These tell a call, whose first word is `L`, from the definition, whose first is `lua_State`.
#define luaV_finishget(first, ...) TW_GET_##first, __VA_ARGS__)
#define luaV_finishset(first, ...) TW_SET_##first, __VA_ARGS__)
#define TW_GET_L tw::lua::get_member(L
#define TW_SET_L tw::lua::set_member(L
#define TW_GET_lua_State (luaV_finishget)(lua_State
#define TW_SET_lua_State (luaV_finishset)(lua_State
#include "lvm.c"
#undef luaV_finishget
#undef luaV_finishset
#undef luaD_precall

#include "lapi.c"

namespace tw::lua {

/// Lua's buffers go straight to the allocator, and would fail while there is garbage to collect.
static void* resize_buffer(lua_State* state, void* owner, void* block, size_t old_size, size_t size) {
  void* resized = G(state)->frealloc(owner, block, old_size, size);
  if (resized != nullptr || size == 0) return resized;
  luaC_fullgc(state, 1);
  return G(state)->frealloc(owner, block, old_size, size);
}

template <class Run>
static int run_as_innermost(lua_State* thread, Run run) {
  lua_State* const outer = std::exchange(context_of(thread).thread, thread);
  const int status = run();
  context_of(thread).thread = outer;
  return status;
}

/// Stands for `ms` wherever the string library is not matching a pattern.
struct NotMatching {};

template <class Match>
static void count_match_step(const Match& match) {
  if constexpr (requires { match->L; }) spend(match->L, 1);
}

}  // namespace tw::lua

#define lua_topointer(L, index) \
  std::bit_cast<const void*>(tw::lua::identity_of(index2value(L, index)))
#define allocf(...) tw::lua::resize_buffer(L, __VA_ARGS__)
// Nothing calls the functions that load files, and this keeps what they need out of the program.
#undef stdin
#define stdin nullptr
#define fopen(...) nullptr
#define freopen(...) nullptr
#define fread(...) 0
#include "lauxlib.c"
#include "lbaselib.c"
#include "lutf8lib.c"

#define lua_resume(thread, ...) \
  tw::lua::run_as_innermost(thread, [&] { return lua_resume(thread, __VA_ARGS__); })
#define lua_closethread(thread, from) \
  tw::lua::run_as_innermost(thread, [&] { return lua_closethread(thread, from); })
#include "lcorolib.c"

// The loops of the table and string libraries count as instructions too.
#define lua_geti(L, index, key) (tw::lua::spend(L, 1), lua_geti(L, index, key))
#include "ltablib.c"

static constexpr tw::lua::NotMatching ms;
#pragma push_macro("l_unlikely")
#undef l_unlikely
#define l_unlikely(condition) (tw::lua::count_match_step(ms), luai_unlikely(condition))
#include "lstrlib.c"
#pragma pop_macro("l_unlikely")

#define sqrt tw::lua::exact::sqrt
#define exp tw::lua::exact::exp
#define log tw::lua::exact::log
#define log2 tw::lua::exact::log2
#define log10 tw::lua::exact::log10
#define sin tw::lua::exact::sin
#define cos tw::lua::exact::cos
#define tan tw::lua::exact::tan
#define asin tw::lua::exact::asin
#define acos tw::lua::exact::acos
#define atan2 tw::lua::exact::atan2
// The sandbox takes the library's generator away.
#define time(unused) 0
#include "lmathlib.c"
// NOLINTEND(bugprone-suspicious-include)
// clang-format on
