#include "lua_crowd.hpp"

#include <lua.hpp>

#include <tickwork/core/fault.hpp>

namespace tw::bench {
namespace {

constexpr const char* mover_source = R"(
  local self, yield = {x = 0.0, y = 0.0, dx = 1.0, dy = 0.5}, coroutine.yield
  while true do
    self.x = self.x + self.dx
    self.y = self.y + self.dy
    yield()
  end
)";

}  // namespace

LuaCrowd::LuaCrowd(int size) : lua_(luaL_newstate()) {
  luaL_openlibs(lua_);
  TW_ASSERT(luaL_loadstring(lua_, mover_source) == LUA_OK);
  for (int count = 0; count < size; ++count) {
    coroutines_.push_back(lua_newthread(lua_));
    luaL_ref(lua_, LUA_REGISTRYINDEX);
    lua_pushvalue(lua_, -1);
    lua_xmove(lua_, coroutines_.back(), 1);
  }
}

LuaCrowd::~LuaCrowd() { lua_close(lua_); }

void LuaCrowd::resume_all() {
  for (lua_State* coroutine : coroutines_) {
    int result_count = 0;
    TW_ASSERT(lua_resume(coroutine, lua_, 0, &result_count) == LUA_YIELD);
  }
}

}  // namespace tw::bench
