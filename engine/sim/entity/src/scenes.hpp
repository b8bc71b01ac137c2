#pragma once

#include <tickwork/entity/scene.hpp>

#include "store.hpp"

namespace tw::detail {

/// These two fault if the project has none.
[[nodiscard]] const Json& require_scene(Name name);
[[nodiscard]] const Json& require_prefab(Name name);

/// Holds new behaviours back until `start`.
class HeldBehaviours {
public:
  HeldBehaviours() : behaviours_(entities().behaviours), first_(behaviours_.hold()) {}
  ~HeldBehaviours() {
    if (!started_) behaviours_.abandon_hold();
  }
  HeldBehaviours(const HeldBehaviours&) = delete;
  HeldBehaviours& operator=(const HeldBehaviours&) = delete;

  void start() {
    started_ = true;
    behaviours_.release(first_);
  }

private:
  Behaviours& behaviours_;
  std::size_t first_;
  bool started_ = false;
};

}  // namespace tw::detail
