#pragma once

#include <memory>
#include <vector>

#include <tickwork/entity/entity.hpp>
#include <tickwork/process/process.hpp>
#include <tickwork/state/random.hpp>

// The same work twice: by processes, and by objects with a virtual `update`.

namespace tw::bench {

inline constexpr int crowd_size = 10'000;

struct Push {
  Vec2 change;

  TW_FIELDS(change)
};

struct Mover : Process<Mover> {
  struct Args {
    bool asleep = false;

    TW_FIELDS(asleep)
  };

  Vec2 position;
  Vec2 velocity{1, 0.5F};

  TW_FIELDS(position, velocity)

  struct Moving : State {
    static Task code(Mover& self) {
      while (true) {
        self.position += self.velocity;
        co_await next_tick();
      }
    }
    static bool on_event(Mover& self, const Push& push) {
      self.position += push.change;
      return true;
    }
  };
  struct Dozing : State {
    static Task code(Mover& self) {
      while (true) {
        self.position += self.velocity;
        co_await ticks(30'000 + static_cast<int>(self.handle().id % 1000));
      }
    }
  };

  void init(const Args& arguments) { arguments.asleep ? go_later<Dozing>() : go_later<Moving>(); }
};

struct CrowdOptions {
  int size = crowd_size;
  bool asleep = false;
  bool with_entities = true;
};

/// A world of movers, every one of which has been replaced at random at least once.
class Crowd {
public:
  explicit Crowd(CrowdOptions options = {});

  void step();
  /// Kills so many at random, and spawns as many.
  void replace(int count);

  World world;
  std::vector<ProcessHandle> movers;

private:
  void spawn_mover(std::size_t index);

  CrowdOptions options_;
  std::vector<Entity> entities_;
  Random random_{1};
};

class VirtualMover {
public:
  VirtualMover() = default;
  VirtualMover(const VirtualMover&) = delete;
  VirtualMover& operator=(const VirtualMover&) = delete;
  virtual ~VirtualMover() = default;

  virtual void update() = 0;
  virtual bool on_push(const Push& push) = 0;
};

/// Replaced at random in the same way.
[[nodiscard]] std::vector<std::unique_ptr<VirtualMover>> make_virtual_crowd();

}  // namespace tw::bench
