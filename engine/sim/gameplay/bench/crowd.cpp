#include "crowd.hpp"

#include <algorithm>

namespace tw::bench {
namespace {

class PlainMover final : public VirtualMover {
public:
  void update() override { position_ += velocity_; }
  bool on_push(const Push& push) override {
    position_ += push.change;
    return true;
  }

private:
  Vec2 position_;
  Vec2 velocity_{1, 0.5F};
};

}  // namespace

Crowd::Crowd(CrowdOptions options) : world({.memory_bytes = 512U << 20U}), options_(options) {
  const WorldScope scope(world);
  movers.resize(static_cast<std::size_t>(options.size));
  entities_.resize(movers.size());
  for (std::size_t index = 0; index < movers.size(); ++index) spawn_mover(index);
  step();
  const std::vector<ProcessHandle> originals = movers;
  while (std::ranges::any_of(originals, &ProcessHandle::alive)) {
    replace(options.size / 10);
    step();
  }
}

void Crowd::spawn_mover(std::size_t index) {
  const Mover::Args arguments{.asleep = options_.asleep};
  if (options_.with_entities) {
    entities_[index] = create_entity();
    movers[index] = entities_[index].start<Mover>(arguments);
  } else {
    movers[index] = spawn<Mover>(arguments);
  }
}

void Crowd::replace(int count) {
  const WorldScope scope(world);
  for (int replaced = 0; replaced < count; ++replaced) {
    const auto index = static_cast<std::size_t>(random_.below(options_.size));
    options_.with_entities ? entities_[index].kill() : movers[index].kill();
    spawn_mover(index);
  }
}

void Crowd::step() {
  const Result<> outcome = world.step();
  if (!outcome) throw Fault(outcome.error());
}

std::vector<std::unique_ptr<VirtualMover>> make_virtual_crowd() {
  std::vector<std::unique_ptr<VirtualMover>> movers(crowd_size);
  std::ranges::generate(movers, [] { return std::make_unique<PlainMover>(); });
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    for (int count = 0; count < crowd_size / 10; ++count) random.pick(movers).reset();
    std::erase(movers, nullptr);
    while (std::ssize(movers) < crowd_size) movers.push_back(std::make_unique<PlainMover>());
  }
  return movers;
}

}  // namespace tw::bench
