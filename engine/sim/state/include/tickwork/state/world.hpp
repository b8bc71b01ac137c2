#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/state/describe.hpp>
#include <tickwork/state/observer.hpp>
#include <tickwork/state/part.hpp>
#include <tickwork/state/value_writer.hpp>
#include <tickwork/state/world_memory.hpp>

namespace tw {

class Content;
struct TickInput;

/// What a use of global `new` during a tick does, in a program that links `tickwork::heap_guard`.
enum class HeapPolicy : std::uint8_t { fail, count };

struct WorldOptions {
  std::uint64_t seed = 0;
  /// Must outlive the world. Null gives an empty table with the default settings.
  const Content* content = nullptr;
  /// 0 means the content's `world_memory_mb`.
  std::size_t memory_bytes = 0;
  HeapPolicy heap_policy = HeapPolicy::fail;
};

/// A whole simulation. Use one from one thread at a time; any number may run side by side.
class World final : HeapWatcher {
public:
  explicit World(const WorldOptions& options = {});
  /// Runs no hook and no destructor of anything in the world.
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Runs one tick. A fault or an exception in it becomes an error that names the tick and the
  /// hook. The world is then half-way through the tick, and refuses to step until it is restored
  /// or loaded.
  [[nodiscard]] Result<> step(const TickInput& input);
  /// With no player present.
  [[nodiscard]] Result<> step();

  /// Calls `body` between ticks, with this as the current world, and fails as `step` does. For
  /// setting a world up; a replay does not record it.
  template <class Body>
  [[nodiscard]] Result<> run(Body body) {
    return guarded([](void* context) { (*static_cast<Body*>(context))(); }, &body);
  }

  /// The number of the tick that is running, or that ran last. 0 before the first.
  [[nodiscard]] std::int64_t tick() const { return root_->tick; }
  [[nodiscard]] std::uint64_t seed() const { return root_->seed; }
  [[nodiscard]] int ticks_per_second() const { return ticks_per_second_; }
  [[nodiscard]] const Content& content() const { return *content_; }
  [[nodiscard]] bool stepping() const { return input_ != nullptr; }
  /// Only during a tick.
  [[nodiscard]] const TickInput& input() const;

  /// Makes the part if the world has none yet. It then stays at one address.
  template <class T>
  [[nodiscard]] T& part() {
    void* found = root_->parts[detail::part_slot<T>];
    if (found == nullptr) [[unlikely]]
      found = make_part(detail::part_slot<T>);
    return *static_cast<T*>(found);
  }
  template <class T>
  [[nodiscard]] const T* find_part() const {
    return static_cast<const T*>(root_->parts[detail::part_slot<T>]);
  }

  /// Between ticks only, like `restore`. Neither runs a hook.
  void snapshot(Snapshot& into) const;
  [[nodiscard]] Snapshot snapshot() const;
  void restore(const Snapshot& snapshot);
  /// Goes up with each restore and load, so that a view can tell that time jumped.
  [[nodiscard]] std::uint64_t jump_count() const { return jump_count_; }

  /// Of the declared state. The same on every compiler, system and processor.
  [[nodiscard]] std::uint64_t hash() const;
  void hash(StateHasher& hasher) const;
  /// The declared state: an object of `tick`, `seed`, and each part under its name.
  void write(ValueWriter& writer) const;
  [[nodiscard]] Json to_json(WriteOptions options = {}) const;
  /// What `to_json` has under that name. Null if the world has no such part.
  [[nodiscard]] Json part_to_json(std::string_view name) const;
  /// Replaces all state with what `write` gave, in this build or an earlier one. Fields and parts
  /// that no longer exist are dropped. After a failure the world is as it was.
  [[nodiscard]] Result<> load(const Json& state);

  /// Null for none. The observer must outlive its use. Returns the one that it replaces.
  Observer* set_observer(Observer* observer) { return std::exchange(observer_, observer); }
  [[nodiscard]] Observer* observer() const { return observer_; }
  void trace(TraceLevel level, const HookOwner& owner, TextPieces text) const;

  /// Tells the author of a problem that the game survives. The tick and hook are added.
  void report(Severity severity, std::string_view code, TextPieces message, TextPieces remedy = {});
  /// Hands over what was reported since the last call: the first hundred, and a count of the rest.
  [[nodiscard]] Diagnostics take_reports();

  /// Calls gameplay, so that faults, traces and the heap guard can name it. A hot loop may run many
  /// hooks inside one `within`, changing `hook` as it goes, if there is no observer.
  template <class Body>
  decltype(auto) run_hook(const Hook& hook, Body&& body) {
    const Announcement announcement(*this, hook);
    return within(hook, std::forward<Body>(body));
  }
  template <class Body>
  decltype(auto) within(const Hook& hook, Body&& body) {
    const Entered entered(*this, hook);
    try {
      return std::forward<Body>(body)();
    } catch (...) {
      blame(hook);
      throw;
    }
  }
  /// The innermost, or null.
  [[nodiscard]] const Hook* running_hook() const { return running_hook_; }
  /// For code that catches what a hook threw and goes on: forgets that hook, and the heap memory
  /// that the exception may have used.
  void forgive();

  /// Uses of global `new` during ticks, so far.
  [[nodiscard]] std::uint64_t heap_allocation_count() const { return heap_allocation_count_; }
  [[nodiscard]] WorldMemory& memory() { return memory_; }
  [[nodiscard]] const WorldMemory& memory() const { return memory_; }

private:
  struct Root {
    std::int64_t tick = 0;
    std::uint64_t seed = 0;
    bool broken = false;
    std::array<void*, max_parts + 1> parts{};
  };

  class Entered {
  public:
    Entered(World& world, const Hook& hook)
        : world_(world), outer_(std::exchange(world.running_hook_, &hook)) {}
    ~Entered() { world_.running_hook_ = outer_; }
    Entered(const Entered&) = delete;
    Entered& operator=(const Entered&) = delete;

  private:
    World& world_;
    const Hook* outer_;
  };

  class Announcement {
  public:
    Announcement(const World& world, const Hook& hook) : world_(world), hook_(hook) {
      if (world_.observer_ != nullptr) [[unlikely]]
        world_.announce(hook_, true);
    }
    ~Announcement() {
      if (world_.observer_ != nullptr) [[unlikely]]
        world_.announce(hook_, false);
    }
    Announcement(const Announcement&) = delete;
    Announcement& operator=(const Announcement&) = delete;

  private:
    const World& world_;
    const Hook& hook_;
  };

  [[nodiscard]] Result<> guarded(void (*body)(void*), void* context);
  [[nodiscard]] void* make_part(std::size_t slot);
  void run_phases();
  void read_parts(ValueReader& reader, const Json& state);
  void require_between_ticks(std::string_view action) const;
  void announce(const Hook& hook, bool beginning) const;
  void blame(const Hook& hook);
  [[nodiscard]] std::string when_and_where(std::string_view hook) const;
  void on_heap_allocation(std::size_t size_bytes) noexcept override;

  Root* root_ = nullptr;
  Observer* observer_ = nullptr;
  const Hook* running_hook_ = nullptr;
  const TickInput* input_ = nullptr;
  const Content* content_;
  int ticks_per_second_;
  HeapPolicy heap_policy_;
  WorldMemory memory_;
  std::uint64_t jump_count_ = 0;
  std::uint64_t heap_allocation_count_ = 0;
  std::optional<Diagnostic> heap_use_;
  std::string heap_use_hook_;
  std::string blamed_hook_;
  Diagnostics reports_;
  std::size_t unkept_report_count_ = 0;
};

}  // namespace tw
