#pragma once

#include <string>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/json/json.hpp>
#include <tickwork/process/process.hpp>

namespace tw::test {

/// Writes what a world does as one line: hooks, notes from `tw::trace`, and `|` between ticks.
class Recorder final : public Observer {
public:
  void on_tick_begin(std::int64_t /*tick*/) override {
    if (ticked_) add("|");
    ticked_ = true;
  }
  void on_hook_begin(const Hook& hook) override {
    if (!hooks) return;
    const HookOwner owner = hook.owner();
    if (owner.name == "silent") return;
    const std::string_view subject = owner.name.empty() ? owner.state : owner.name;
    add(concat({subject, subject.empty() ? "" : ".", hook.name}));
  }
  void on_event(TraceLevel level, const HookOwner& /*owner*/, TextPieces text) override {
    if (level == TraceLevel::notes) add(concat(text));
  }

  std::string take() {
    ticked_ = false;
    return std::exchange(line_, {});
  }

  bool hooks = false;

private:
  void add(std::string_view word) { line_ += concat({line_.empty() ? "" : " ", word}); }

  std::string line_;
  bool ticked_ = false;
};

/// A world that is current for the whole test.
class WorldTest : public testing::Test {
protected:
  WorldTest() { world_.set_observer(&recorder_); }

  /// Gives what was recorded since the last call.
  std::string run(int tick_count) {
    for (int tick = 0; tick < tick_count; ++tick) {
      const Result<> outcome = world_.step();
      if (!outcome) ADD_FAILURE() << to_string(outcome.error());
    }
    return recorder_.take();
  }

  std::string failure_of_next_tick() {
    const Result<> outcome = world_.step();
    return outcome ? "no failure" : to_string(outcome.error());
  }

  std::string reports() {
    std::string text;
    for (const Diagnostic& report : world_.take_reports()) text += to_string(report) + "\n";
    return text;
  }

  Recorder recorder_;
  World world_;
  WorldScope scope_{world_};
};

struct Ping {
  int value = 0;

  TW_FIELDS(value)
};

/// Runs one coroutine as its only state.
template <Task (*Body)(ProcessBase&)>
struct Script : Process<Script<Body>> {
  struct Run : Process<Script>::State {
    static Task code(Script& self) { return Body(self); }
  };
  void init() { this->template go_later<Run>(); }
};

/// A local that says when it is destroyed.
struct Local {
  explicit Local(Name label) : name(label) {}
  Local(const Local&) = delete;
  Local& operator=(const Local&) = delete;
  ~Local() { trace({'~', name}); }

  Name name;
};

}  // namespace tw::test
