#include "play.hpp"

#include <stdexcept>

#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/pack/load_content.hpp>

#include "bot.hpp"

namespace arena {
namespace {

constexpr int patience_ticks = 10 * 60 * 60;

std::unique_ptr<tw::Session> start_session(tw::FileSystem& files,
                                           const tw::SessionOptions& options) {
  auto session = tw::Session::play(arena_game(), files, options);
  if (!session) throw std::runtime_error(tw::to_string(session.error()));
  return std::move(*session);
}

}  // namespace

const tw::Game& arena_game() {
  static const tw::Content content =
      tw::load_content(TICKWORK_BINARY_DIR "/bin/arena.content").value();
  static const tw::Game game{.content = &content,
                             .fingerprint = tw::fingerprint_of(content),
                             .start = [](tw::World& world, std::string_view scene) {
                               return tw::start_game(world, tw::Name::intern(scene));
                             }};
  return game;
}

Play::Play(const tw::SessionOptions& options)
    : session_(start_session(files_, options)), scope_(session_->world()) {
  wait(3);
}

const Match& Play::match() const { return *world().find_part<Match>(); }

void Play::run(tw::InputSource& source, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) check(session_->advance(source));
}

void Play::run_until(tw::InputSource& source, const std::function<bool()>& done) {
  for (int tick = 0; !done(); ++tick) {
    if (tick == patience_ticks) throw std::runtime_error("What was awaited never happened");
    run(source, 1);
  }
}

void Play::hold(const tw::PlayerInput& input, int ticks, int seat) {
  tw::TickInput all;
  tw::PlayerInput& player = all.players.at(static_cast<std::size_t>(seat));
  player = input;
  player.present = true;
  for (int tick = 0; tick < ticks; ++tick) check(session_->advance(all));
}

void Play::tap(tw::Name action, int seat) {
  hold({.held = button(content(), action)}, 1, seat);
  wait(4);
}

void Play::wait_until(const std::function<bool()>& done) {
  Bot nobody(content(), 0, 1);
  run_until(nobody, done);
}

void Play::check(const tw::Result<>& result) {
  if (!result) throw std::runtime_error(tw::to_string(result.error()));
  std::string reports;
  for (const tw::Diagnostic& report : session_->take_reports()) {
    reports += tw::to_string(report) + "\n";
  }
  if (!reports.empty()) throw std::runtime_error(reports);
}

}  // namespace arena
