#include "play.hpp"

#include <stdexcept>

#include <tickwork/pack/load_content.hpp>
#include <tickwork/physics/physics_3d.hpp>

namespace platformer {
namespace {

constexpr int patience_ticks = 15 * 60;

int index_of(tw::Name action) { return cooked_game().content->action(action)->index; }

}  // namespace

const tw::Game& cooked_game() {
  static const tw::Content content =
      tw::load_content(TICKWORK_BINARY_DIR "/bin/platformer.content").value();
  static const tw::Game game{.content = &content,
                             .fingerprint = tw::fingerprint_of(content),
                             .start = [](tw::World& world, std::string_view scene) {
                               return tw::start_game(world, tw::Name::intern(scene));
                             }};
  return game;
}

Play::Play(const tw::SessionOptions& options)
    : session_(tw::Session::play(cooked_game(), files_, options).value()),
      scope_(session_->world()) {
  input.players[0].present = true;
  wait(10);
}

void Play::check(const tw::Result<>& result) {
  if (!result) throw std::runtime_error(tw::to_string(result.error()));
  const tw::Diagnostics reports = session_->take_reports();
  if (!reports.empty()) throw std::runtime_error(tw::to_string(reports.front()));
}

void Play::run(tw::InputSource& source, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) check(session_->advance(source));
}

void Play::wait(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) check(session_->advance(input));
}

void Play::wait_until(const std::function<bool()>& done) {
  const tw::Vec3 start = hero().position_3d();
  for (int tick = 0; !done(); ++tick) {
    wait(1);
    if (tick < patience_ticks) continue;
    const tw::Vec3 end = hero().position_3d();
    throw std::runtime_error(tw::concat({"waited in vain, from ", start.x, " ", start.y, " ",
                                         start.z, " to ", end.x, " ", end.y, " ", end.z}));
  }
}

void Play::hold(tw::Name button, bool held) {
  const std::uint32_t bit = 1U << static_cast<unsigned>(index_of(button));
  input.players[0].held = held ? input.players[0].held | bit : input.players[0].held & ~bit;
}

void Play::tap(tw::Name button) {
  hold(button, true);
  wait(1);
  hold(button, false);
  wait(2);
}

void Play::lean(tw::Name axis, float value) {
  input.players[0].axes.at(static_cast<std::size_t>(index_of(axis))) = tw::quantise_axis(value);
}

bool Play::steer(tw::Vec3 place) {
  const tw::Vec3 left = place - hero().position_3d();
  const bool there = tw::length(left) < 0.5F && hero().read(tw::builtin::character_3d).on_ground;
  const tw::Vec2 stick = there ? tw::Vec2{} : tw::clamp_length({left.x, left.z}, 1);
  lean("move_x", stick.x);
  lean("move_y", stick.y);
  return there;
}

void Play::walk_to(tw::Vec3 place) {
  wait_until([&] { return steer(place); });
}

void Play::leap_to(tw::Vec3 place) {
  bool was_held = false;
  wait_until([&] {
    const tw::Character3D& body = hero().read(tw::builtin::character_3d);
    const bool there = steer(place);
    // It presses again at the top of a jump that would fall short.
    const tw::Vec3 left = place - hero().position_3d();
    const bool wants_more = tw::length(level(left)) > 1.8F || left.y > 0;
    was_held = was_held ? body.velocity.y > 0 : wants_more;
    hold("jump", was_held && !there);
    return there;
  });
}

}  // namespace platformer
