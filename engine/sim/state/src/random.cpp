#include <tickwork/hash/hash.hpp>
#include <tickwork/math/scalar.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/map.hpp>
#include <tickwork/state/random.hpp>

namespace tw {
namespace {

struct RandomStreams {
  static constexpr std::string_view tw_name = "random";

  Map<Name, Random> streams;

  auto& tw_value() { return streams; }
};

/// Takes the high half of a product, and draws again in the few cases that would bias it.
std::uint32_t draw_below(Random& stream, std::uint64_t count) {
  const std::uint64_t biased_count = (std::uint64_t{1} << 32U) % count;
  while (true) {
    const std::uint64_t product = (stream.next() >> 32U) * count;
    if ((product & UINT32_MAX) >= biased_count) return static_cast<std::uint32_t>(product >> 32U);
  }
}

}  // namespace

std::uint64_t Random::next() {
  state_ += 0x9e3779b97f4a7c15ULL;
  std::uint64_t mixed = state_;
  mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebULL;
  return mixed ^ (mixed >> 31U);
}

int Random::below(int count) {
  TW_ASSERT(count > 0, "there is nothing to choose from");
  return static_cast<int>(draw_below(*this, static_cast<std::uint64_t>(count)));
}

int Random::between(int low, int high) {
  TW_ASSERT(low <= high, low, " is above ", high);
  const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(std::int64_t{low} + draw_below(*this, count));
}

float Random::between(float low, float high) { return lerp(low, high, unit()); }

float Random::unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }

bool Random::chance(float probability) { return unit() < probability; }

Vec2 Random::direction() { return from_angle(unit() * tau); }

Random& random(Name stream) {
  World& current = world();
  auto& streams = current.part<RandomStreams>().streams;
  return streams.try_emplace(stream, hash_combine(current.seed(), stream.id())).first->second;
}

}  // namespace tw
