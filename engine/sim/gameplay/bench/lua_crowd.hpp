#pragma once

#include <vector>

struct lua_State;

namespace tw::bench {

/// The movers as Lua 5.4 coroutines, resumed from C.
class LuaCrowd {
public:
  explicit LuaCrowd(int size);
  ~LuaCrowd();
  LuaCrowd(const LuaCrowd&) = delete;
  LuaCrowd& operator=(const LuaCrowd&) = delete;

  void resume_all();

private:
  lua_State* lua_;
  std::vector<lua_State*> coroutines_;
};

}  // namespace tw::bench
