#include <tickwork/hash/hash.hpp>
#include <tickwork/net/match.hpp>
#include <tickwork/timeline/random_input.hpp>

namespace tw {

SeatInput SourcePlayer::take_input(const World& world, int seat) {
  if (source_ == nullptr) source_ = make_source_(world, seat);
  const TickInput& step = source_->next(world).input;
  const auto own = static_cast<std::size_t>(seat);
  const std::size_t part = step.players[own].present ? own : 0;
  SeatInput input{.controls = step.players[part]};
  input.controls.present = true;
  for (const CommandInput& command : step.commands) {
    if (command.player == part) input.commands.push_back(command.bytes);
  }
  return input;
}

std::unique_ptr<InputSource> random_input_for_seat(const World& world, int seat) {
  const std::uint64_t seed = hash_combine(world.seed(), static_cast<std::uint64_t>(seat));
  return std::make_unique<RandomInput>(world.content(), seed, seat + 1);
}

}  // namespace tw
