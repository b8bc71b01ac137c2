#pragma once

#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/function_ref.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/process/process.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/diff.hpp>
#include <tickwork/state/json_form.hpp>

namespace tw::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline const Key<int> health{"health"};
inline const Key<int> armour{"armour"};
inline const Key<Vec2> velocity{"velocity"};
inline const Key<Entity> target{"target"};
inline const Key<String> motto{"motto"};
inline const Tag enemy{"enemy"};
inline const Tag frozen{"frozen"};

inline std::string journal;

inline void note(TextPieces pieces) {
  const AllowHeap allow;
  journal += concat({journal.empty() ? "" : " ", concat(pieces)});
}

/// Lets a test act inside a tick, where the heap guard watches: after the update pass.
struct TestScript {
  static constexpr int tw_order = 100;
  static inline FunctionRef<void()> body;

  static void run(Phase phase) {
    if (phase == Phase::update && body) body();
  }
  void tw_phase(World& /*world*/, Phase phase) { run(phase); }
};

inline Json json_of(std::string_view text, std::string_view file = "test.json") {
  Result<Json> parsed = parse_json(text, file);
  EXPECT_TRUE(parsed) << to_string(parsed.error());
  return parsed.value_or(Json());
}

inline Content content_with_art() {
  Content content;
  content.add_sheet({.name = "art/hero",
                     .image = "art/hero",
                     .frames = {{}, {}, {}, {.name = "portrait"}},
                     .clips = {{.name = "run", .steps = {{0, 2}, {1, 2}}},
                               {.name = "die", .steps = {{2, 1}, {3, 2}}, .loops = false}}});
  return content;
}

/// A world that is current for the whole test.
class WorldTest : public testing::Test {
protected:
  WorldTest() {
    journal.clear();
    static_cast<void>(world.part<TestScript>());
  }

  void step(int count = 1) {
    for (int tick = 0; tick < count; ++tick) {
      const Result<> outcome = world.step();
      ASSERT_TRUE(outcome) << to_string(outcome.error());
    }
  }
  void in_tick(FunctionRef<void()> body) {
    TestScript::body = body;
    step();
    TestScript::body = {};
  }
  /// The fault that `body` causes, as text. The world is left as it was.
  std::string fault_of(FunctionRef<void()> body) {
    const Snapshot before = world.snapshot();
    const Result<> outcome = world.run([&] { body(); });
    world.restore(before);
    return outcome ? "no fault" : to_string(outcome.error());
  }
  /// Replaces the world with what its save holds, by way of text.
  void save_and_load() {
    const std::uint64_t before = world.hash();
    JsonWriter text;
    JsonTextWriter writer(text);
    world.write(writer);
    const Result<> outcome = world.load(json_of(text.take()));
    ASSERT_TRUE(outcome) << to_string(outcome.error());
    ASSERT_EQ(world.hash(), before);
  }
  static std::string take_journal() { return std::exchange(journal, {}); }

  Content content = content_with_art();
  World world{{.content = &content, .memory_bytes = std::size_t{32} << 20U}};
  WorldScope scope{world};
};

}  // namespace tw::test
