#pragma once

#include <string>
#include <string_view>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/lua/scripts.hpp>

#include "../../process/test/harness.hpp"
#include "sandbox.hpp"
#include "script_part.hpp"

namespace tw::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

inline std::string text_of(const Result<>& outcome) {
  return outcome ? "" : to_string(outcome.error());
}

struct HeapCounter final : HeapWatcher {
  void on_heap_allocation(std::size_t /*size_bytes*/) noexcept override { ++count; }
  int count = 0;
};

/// Runs a chunk in a world's Lua state between ticks, and gives its results or its error as text.
inline std::string evaluate_in(World& world, std::string_view code) {
  const WorldScope scope(world);
  HeapCounter heap;
  std::string text;
  const auto problem = lua::world_vm().protect([&](lua_State* state) {
    lua::compile(state, {.path = "test.lua", .source = std::string(code)});
    {
      const WatchHeap watch(&heap);
      lua_call(state, 0, LUA_MULTRET);
    }
    for (int index = 1, count = lua_gettop(state); index <= count; ++index) {
      text += concat({index == 1 ? "" : " ", luaL_tolstring(state, index, nullptr)});
      lua_pop(state, 1);
    }
  });
  EXPECT_EQ(heap.count, 0) << "in a tick, the heap guard would refuse: " << code;
  return problem ? to_string(*problem) : text;
}

class ScriptWorld : public WorldTest {
protected:
  void TearDown() override {
    EXPECT_EQ(reports(), "");
    lua::unload_scripts();
  }

  static void load(std::string source, const lua::Limits& limits = {}) {
    ASSERT_EQ(text_of(lua::load_scripts({{"src/game.lua", std::move(source)}}, limits)), "");
  }
  static std::string failure_to_load(std::string source) {
    return text_of(lua::load_scripts({{"src/game.lua", std::move(source)}}));
  }

  std::string evaluate(std::string_view code) { return evaluate_in(world_, code); }
  void execute(std::string_view code) { EXPECT_EQ(evaluate(code), ""); }
};

}  // namespace tw::test
