// The game whose behaviours the viewport's tests run in edit mode.

#include <cstdlib>

#include <tickwork/player/player.hpp>
#include <tickwork/tickwork.hpp>

namespace {

/// Puts a row of posts beside its entity.
struct Fence : tw::Behaviour<Fence> {
  static constexpr bool runs_in_edit_mode = true;
  int posts = 0;
  TW_FIELDS(posts)

  void init(tw::Entity entity) const {
    if (posts < 0) std::_Exit(3);
    for (int post = 1; post <= posts; ++post) {
      tw::create_entity({.parent = entity, .position = {32.0F * static_cast<float>(post), 0}})
          .set(tw::builtin::sprite, {.sheet = "art/box"});
    }
  }
};

template <class Self>
struct Sliding : tw::Behaviour<Self> {
  void update(tw::Entity entity) const {
    if (entity.position().x < 200) entity.move_by({25, 0});
  }
};

struct Slide : Sliding<Slide> {
  static constexpr bool runs_in_edit_mode = true;
  TW_FIELDS()
};

struct SlideInPlay : Sliding<SlideInPlay> {
  TW_FIELDS()
};

}  // namespace

TW_REGISTER(Fence)
TW_REGISTER(Slide)
TW_REGISTER(SlideInPlay)

int main(int argc, char** argv) { return tw::run_player(argc, argv); }
