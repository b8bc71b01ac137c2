#include "table.hpp"

#include <stdexcept>

#include <tickwork/model/watcher.hpp>
#include <tickwork/pack/load_content.hpp>

#include "ledger.hpp"
#include "pieces.hpp"

namespace skirmish {
namespace {

void require(const tw::Result<>& result, const tw::Diagnostics& reports) {
  if (!result) throw std::runtime_error(tw::to_string(result.error()));
  if (!reports.empty()) throw std::runtime_error(tw::to_string(reports.front()));
}

}  // namespace

const tw::Game& game() {
  static const tw::Content content =
      tw::load_content(TICKWORK_BINARY_DIR "/bin/skirmish.content").value();
  static const tw::Game loaded{.content = &content,
                               .fingerprint = tw::fingerprint_of(content),
                               .start = [](tw::World& world, std::string_view scene) {
                                 return tw::start_game(world, tw::Name::intern(scene));
                               }};
  return loaded;
}

Table::Table(std::string_view scene, tw::Stepper* stepper)
    : world_({.seed = 1, .content = game().content}), scope_(world_), stepper_(stepper) {
  require(game().start(world_, scene), {});
}

void Table::step(const tw::TickInput& input) {
  tw::Diagnostics reports;
  const tw::Result<> result =
      stepper_ != nullptr ? stepper_->step(world_, input, reports) : world_.step(input);
  require(result, reports.empty() ? world_.take_reports() : reports);
}

void Table::wait(int seconds) {
  for (int tick = 0; tick < seconds * ticks_per_second; ++tick) step();
}

bool Table::wait_until(int seconds, const std::function<bool()>& done) {
  for (int tick = 0; tick < seconds * ticks_per_second && !done(); ++tick) step();
  return done();
}

void Table::stage(const std::function<void()>& change) { require(world_.run(change), {}); }

tw::Entity Table::place(Kind kind, int side, tw::IVec2 tile) {
  tw::Entity piece;
  stage([&] { piece = spawn_piece(kind, side, center_of(tile)); });
  return piece;
}

void Table::grant(int gold) {
  stage([&] { tw::execute(Delivered{.gold = gold}, blue); });
}

void Table::dismiss_computer() {
  stage([] {
    tw::find_by_id("steward").kill();
    tw::find_by_id("general").kill();
  });
}

std::string_view Table::step_and_listen(const tw::TickInput& input) {
  tw::ModelWatcher<Match> watcher;
  watcher.deliver(world_);
  std::string_view reason;
  watcher.on_refusal([&](const tw::Refusal& refusal) {
    if (refusal.cause.player == input.commands.front().player) reason = refusal.reason.text();
  });
  step(input);
  watcher.deliver(world_);
  return reason;
}

}  // namespace skirmish
