// A part of interpreter.cpp: what a process does on every tick, without Lua's general machinery.
#pragma once

// NOLINTBEGIN(misc-definitions-in-headers)
namespace tw::lua {

/// In a call's status: the interpreter's loop made it, and can be left by returning.
constexpr unsigned short called_directly = 1U << 15U;

/// `luaD_precall`, but it lets a C function suspend its thread by returning.
static inline CallInfo* begin_call(lua_State* state, StkId function, int result_count) {
  if (!ttislcf(s2v(function))) return luaD_precall(state, function, result_count);
  const lua_CFunction body = fvalue(s2v(function));
  checkstackGCp(state, LUA_MINSTACK, function);
  CallInfo* call = prepCallInfo(state, function, result_count, CIST_C | called_directly,
                                state->top.p + LUA_MINSTACK);
  const int given_count = body(state);
  if (state->status != LUA_YIELD) luaD_poscall(state, call, given_count);
  return nullptr;
}

// It leaves the thread as `lua_yield` would. A thrown exception would take twenty times as long as
// all the rest of a resume.
int suspend(lua_State* state, lua_KFunction finish) {
  CallInfo* call = state->ci;
  const bool nothing_between = int(state->nCcalls) == state->basehookcount;
  if (!nothing_between || (call->callstatus & called_directly) == 0) {
    return lua_yieldk(state, 0, 0, finish);
  }
  call->u.c.k = finish;
  call->u.c.ctx = 0;
  call->u2.nyield = 0;
  state->status = LUA_YIELD;
  state->errorJmp->status = LUA_YIELD;
  return 0;
}

void note_thread(ThreadHint& hint, lua_State* thread) {
  hint.thread = lua_getextraspace(thread);
  hint.call = thread->ci;
  hint.caller = thread->ci->previous;
  hint.stack = thread->ci->previous->func.p;
}

template <std::size_t Bytes>
static inline void prefetch_bytes(const void* begin) {
  constexpr std::size_t line_bytes = 64;
  const auto address = std::bit_cast<std::uintptr_t>(begin);
  for (std::size_t offset = 0; offset < Bytes; offset += line_bytes) {
    __builtin_prefetch(std::bit_cast<const void*>(address + offset));
  }
  __builtin_prefetch(std::bit_cast<const void*>(address + Bytes - 1));
}

void prefetch(const ThreadHint& hint) {
  // To the end of the C++ frame that holds it, where Clang keeps the point to resume at.
  prefetch_bytes<200>(hint.owner);
  prefetch_bytes<sizeof(LX)>(hint.thread);
  prefetch_bytes<sizeof(CallInfo)>(hint.call);
  prefetch_bytes<sizeof(CallInfo)>(hint.caller);
  prefetch_bytes<4 * sizeof(StackValue)>(hint.stack);
  __builtin_prefetch(hint.object);
}

/// Null unless `holder` is the running process or behaviour.
static inline const TValue* own_member(const Self& self, const TValue* holder, const TValue* key) {
  if (pvalue(holder) != self.handle || self.members == nullptr) return nullptr;
  return luaH_getshortstr(static_cast<Table*>(const_cast<void*>(self.members)), tsvalue(key));
}

template <class T>
static inline T& field_at(const Self& self, const TValue* member) {
  return *reinterpret_cast<T*>(self.object + (ivalue(member) >> 8));
}

static inline bool get_quickly(lua_State* state, const TValue* holder, const TValue* key,
                               TValue* out) {
  if (!ttislightuserdata(holder) || !ttisshrstring(key)) return false;
  const Self& self = context_of(state).self;
  const TValue* member = own_member(self, holder, key);
  if (member == nullptr) {
    const char letter = getshrstr(tsvalue(key))[0];
    const bool is_part = tsvalue(key)->shrlen == 1 && (letter == 'x' || letter == 'y');
    if (!is_part || is_handle(pvalue(holder))) return false;
    const float part = vector_part(pvalue(holder), letter == 'y');
    setfltvalue(out, part);
    return true;
  }
  if (!ttisinteger(member)) {
    if (ttisfunction(member)) setobj(state, out, member);
    return ttisfunction(member);
  }
  const auto kind = QuickField(ivalue(member));
  if (kind == QuickField::real32) {
    setfltvalue(out, field_at<float>(self, member));
  } else if (kind == QuickField::int32) {
    setivalue(out, field_at<std::int32_t>(self, member));
  } else if (kind == QuickField::vector) {
    const float* parts = &field_at<float>(self, member);
    setpvalue(out, pack_vector(parts[0], parts[1]));
  } else if (kind == QuickField::real64) {
    setfltvalue(out, field_at<double>(self, member));
  } else {
    settt_(out, field_at<bool>(self, member) ? LUA_VTRUE : LUA_VFALSE);
  }
  return true;
}

static inline bool set_quickly(lua_State* state, const TValue* holder, const TValue* key,
                               const TValue* value) {
  if (!ttislightuserdata(holder) || !ttisshrstring(key)) return false;
  const Self& self = context_of(state).self;
  const TValue* member = own_member(self, holder, key);
  if (member == nullptr || !ttisinteger(member)) return false;
  const auto kind = QuickField(ivalue(member));
  if (kind == QuickField::real32 && ttisnumber(value)) {
    field_at<float>(self, member) = float(nvalue(value));
  } else if (kind == QuickField::int32 && ttisinteger(value) &&
             ivalue(value) == std::int32_t(ivalue(value))) {
    field_at<std::int32_t>(self, member) = std::int32_t(ivalue(value));
  } else if (kind == QuickField::vector && ttislightuserdata(value) && !is_handle(pvalue(value))) {
    float* parts = &field_at<float>(self, member);
    parts[0] = vector_part(pvalue(value), false);
    parts[1] = vector_part(pvalue(value), true);
  } else if (kind == QuickField::real64 && ttisnumber(value)) {
    field_at<double>(self, member) = nvalue(value);
  } else if (kind == QuickField::boolean && ttisboolean(value)) {
    field_at<bool>(self, member) = !l_isfalse(value);
  } else {
    return false;
  }
  return true;
}

static void get_member(lua_State* state, const TValue* holder, TValue* key, StkId out,
                       const TValue* slot) {
  if (!get_quickly(state, holder, key, s2v(out))) luaV_finishget(state, holder, key, out, slot);
}

static void set_member(lua_State* state, const TValue* holder, TValue* key, TValue* value,
                       const TValue* slot) {
  if (!set_quickly(state, holder, key, value)) luaV_finishset(state, holder, key, value, slot);
}

}  // namespace tw::lua
// NOLINTEND(misc-definitions-in-headers)
