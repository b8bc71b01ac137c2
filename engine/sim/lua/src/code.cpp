#include "code.hpp"

#include <algorithm>

#include <tickwork/process/wait_groups.hpp>
#include <tickwork/process/wait_lines.hpp>
#include <tickwork/process/waits.hpp>

#include "errors.hpp"
#include "process_hooks.hpp"
#include "script_part.hpp"

namespace tw::lua {

/// One of the numbered functions, or else an argument of the wait that `waiting` is in.
struct CodeSource {
  ProcessHead* process = nullptr;
  int function = 0;
  lua_State* waiting = nullptr;
};

/// A thread, for as long as the coroutine that drives it lives.
class Code {
public:
  explicit Code(const CodeSource& source)
      : vm_(world_vm()), process_(*source.process), running_(running_for(vm_, process_)) {
    thread_ = vm_.take_thread();
    running_.code = thread_.state;
    Code** link = &process_.first_code;
    while (*link != nullptr) link = &(*link)->next_;
    *link = this;
    if (thread_.state == nullptr) return;
    if (source.waiting != nullptr) {
      lua_pushvalue(source.waiting, source.function);
      lua_xmove(source.waiting, thread_.state, 1);
    } else {
      push_numbered(thread_.state, source.function);
    }
    lua_pushlightuserdata(thread_.state, running_.self.handle);
  }
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;

  ~Code() {
    Code** link = &process_.first_code;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
    if (vm_.last_hint == &follower_) vm_.last_hint = nullptr;
    try {
      if (const auto problem = vm_.give_back(thread_, running_)) stop_process(process_, *problem);
    } catch (...) {
      vm_.is_broken = true;  // The world is full, which the end of the phase will say.
    }
  }

  /// Null once it has ended.
  const Request* resume() {
    int status = LUA_ERRMEM;
    if (running_.code != nullptr) [[likely]] {
      prefetch(follower_);
      status = vm_.resume(running_, std::exchange(argument_count_, 0));
    }
    if (status == LUA_YIELD) [[likely]] {
      if (ThreadHint* hint = std::exchange(vm_.last_hint, &follower_)) {
        note_thread(*hint, running_.code);
        hint->owner = this;
        hint->object = &process_ + 1;
      }
      return &vm_.request;
    }
    if (status != LUA_OK) {
      running_.code = nullptr;
      stop_process(process_, vm_.conclude(std::exchange(thread_, {}), status, running_));
    }
    return nullptr;
  }

  /// What the wait gives.
  template <class T>
  void answer(T value) {
    if constexpr (std::is_same_v<T, bool>) {
      lua_pushboolean(thread_.state, value ? 1 : 0);
    } else {
      lua_pushinteger(thread_.state, static_cast<lua_Integer>(value));
    }
    argument_count_ = 1;
  }

  /// Calls the wait's first argument.
  bool test() {
    bool holds = false;
    const auto body = [&](lua_State* state) {
      lua_pushvalue(thread_.state, 1);
      lua_xmove(thread_.state, state, 1);
      lua_call(state, 0, 1);
      holds = lua_toboolean(state, -1) != 0;
    };
    if (const auto problem =
            vm_.protect(body, {.self = running_.self, .fields = running_.fields})) {
      stop_process(process_, *problem);
    }
    return holds;
  }

  [[nodiscard]] Vm& vm() const { return vm_; }
  [[nodiscard]] ProcessHead& process() const { return process_; }
  [[nodiscard]] lua_State* thread() const { return thread_.state; }
  [[nodiscard]] const Code* next() const { return next_; }

private:
  Vm& vm_;
  ProcessHead& process_;
  Running running_;
  int argument_count_ = 1;
  ThreadHint follower_;  ///< Of the code that ran after this last time, and likely will again.
  Thread thread_;
  Code* next_ = nullptr;
};

namespace {

Task drive(CodeSource source);

/// `tw::first` or `tw::all`, with as many arms as the wait has arguments.
class Arms : public detail::Awaitable<Arms>, detail::GroupWait {
public:
  Arms(detail::WaitKind wait_kind, const Code& code)
      : GroupWait{{.kind = wait_kind}, &begin_one},
        strands_(static_cast<std::size_t>(lua_gettop(code.thread()))) {
    tasks_.reserve(strands_.size());
    for (int index = 1; index <= std::ssize(strands_); ++index) {
      tasks_.push_back(
          drive({.process = &code.process(), .function = index, .waiting = code.thread()}));
    }
  }
  Arms(const Arms&) = delete;
  Arms& operator=(const Arms&) = delete;
  ~Arms() { std::ranges::for_each(strands_, detail::unwind); }

  static bool await_ready() { return false; }
  void begin(detail::Strand& strand) {
    arms = strands_;
    strand.wait_for(*this, 0);
  }
  [[nodiscard]] int await_resume() const { return winner; }

private:
  static void begin_one(GroupWait& group, std::size_t index, bool /*always*/) {
    static_cast<Arms&>(group).tasks_[index].begin(group.arms[index]);
  }

  Vector<detail::Strand> strands_;
  Vector<Task> tasks_;
};

/// `tw::receive`, with a filter that is known only now.
class AnyReceive : public detail::Awaitable<AnyReceive>, public detail::MessageWait {
public:
  AnyReceive(detail::LimitedWait wait, detail::MessageFilter accepted)
      : MessageWait{wait, accepted, {}} {}

  [[nodiscard]] bool await_ready() const { return out_of_time(); }
  void begin(detail::Strand& strand) { start(strand); }
  void await_resume() const {}
};

struct Waiting {
  Code* code;
  Request request;

  [[nodiscard]] detail::LimitedWait limited(detail::WaitKind kind) const {
    return {{.kind = kind}, request.ticks};
  }
};

// Each has a frame of its own, so that a process which only counts ticks stays small.

Task wait_for_test(Waiting waiting) {
  struct Test {
    Code* code;
    bool operator()() const { return code->test(); }
  };
  detail::Until wait(Test{waiting.code}, waiting.limited(detail::WaitKind::condition));
  co_await wait;
  waiting.code->answer(wait.result());
}

Task wait_for_message(Waiting waiting) {
  AnyReceive wait(waiting.limited(detail::WaitKind::message), waiting.code->vm().awaited_messages);
  co_await wait;
  if (wait.over) waiting.code->vm().received = wait.message;
  waiting.code->answer(wait.over);
}

Task wait_for_end(Waiting waiting) {
  detail::EndWait wait(waiting.code->vm().awaited_process,
                       waiting.limited(detail::WaitKind::process_end));
  co_await wait;
  waiting.code->answer(wait.result());
}

Task wait_for_arms(Waiting waiting) {
  const bool is_first = waiting.request.kind == Request::Kind::first;
  Arms wait(is_first ? detail::WaitKind::first : detail::WaitKind::all, *waiting.code);
  const int winner = co_await wait;
  if (is_first) waiting.code->answer(winner + 1);
}

Task wait_at_length(Waiting waiting) {
  const Request::Kind kind = waiting.request.kind;
  if (kind == Request::Kind::until) return wait_for_test(waiting);
  if (kind == Request::Kind::receive) return wait_for_message(waiting);
  return kind == Request::Kind::end_of ? wait_for_end(waiting) : wait_for_arms(waiting);
}

Task drive(CodeSource source) {
  Code code(source);
  while (const Request* request = code.resume()) {
    if (request->kind == Request::Kind::ticks) [[likely]] {
      co_await Ticks(request->ticks);
    } else if (request->kind == Request::Kind::forever) {
      co_await forever();
    } else if (request->kind == Request::Kind::leave) {
      co_await detail::Go(code.process());
    } else {
      co_await wait_at_length({.code = &code, .request = *request});
      if (!code.process().alive()) break;
    }
  }
}

bool find_script_wait_lines(const ProcessBase& process, std::vector<SourceLine>& lines) {
  const ProcessHead* head = as_script_process(process);
  if (head == nullptr) return false;
  for (const Code* code = head->first_code; code != nullptr; code = code->next()) {
    const auto outer_count = std::ssize(lines);
    lua_Debug call{};
    for (int level = 0;
         code->thread() != nullptr && lua_getstack(code->thread(), level, &call) != 0; ++level) {
      lua_getinfo(code->thread(), "Sl", &call);
      if (call.currentline > 0) lines.push_back({call.short_src, call.currentline});
    }
    std::reverse(lines.begin() + outer_count, lines.end());
  }
  return true;
}

[[maybe_unused]] const bool tells_wait_lines =
    (set_script_wait_lines(&find_script_wait_lines), true);

}  // namespace

detail::Frame* start_code(ProcessBase& process, int function) {
  return drive({.process = &static_cast<ProcessHead&>(process), .function = function}).release();
}

bool can_wait(lua_State* state) {
  return vm_of(state).running->code == state && lua_isyieldable(state) != 0;
}

int running_code_count(lua_State* state) {
  int count = 0;
  const auto& process = *reinterpret_cast<const ProcessHead*>(vm_of(state).self.object);
  for (const Code* code = process.first_code; code != nullptr; code = code->next()) ++count;
  return count;
}

int wait_for(lua_State* state, Request request, lua_KFunction finish) {
  if (!can_wait(state)) [[unlikely]] {
    fail("lua.cannot_wait", {"only a state's code can wait"},
         {"A hook, a callback and a coroutine of the script's own must run to their ends. To run "
          "functions side by side, use tw.first or tw.all."});
  }
  vm_of(state).request = request;
  return suspend(state, finish);
}

}  // namespace tw::lua
