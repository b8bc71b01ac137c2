#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

#include <tickwork/hash/name.hpp>
#include <tickwork/math/vec.hpp>
#include <tickwork/state/fields.hpp>

namespace tw {

/// A stream of random numbers that are the same on every machine (SplitMix64).
///
/// Draw once per expression: compilers differ in the order of `f(draw(), draw())`.
class Random {
public:
  constexpr Random() = default;
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next();
  /// From 0 to `count - 1`, each equally likely. `count` must be above 0.
  int below(int count);
  /// From `low` to `high`, both included.
  int between(int low, int high);
  /// From `low` up to `high`.
  float between(float low, float high);
  /// From 0 up to, but not including, 1.
  float unit();
  bool chance(float probability);
  /// Of length 1.
  Vec2 direction();

  /// The range must not be empty.
  template <class Range>
  decltype(auto) pick(Range& range) {
    return range[static_cast<std::size_t>(below(static_cast<int>(std::size(range))))];
  }
  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t count = std::size(range); count > 1; --count) {
      std::swap(range[count - 1], range[static_cast<std::size_t>(below(static_cast<int>(count)))]);
    }
  }

  std::uint64_t& tw_value() { return state_; }

private:
  std::uint64_t state_ = 0;
};

/// The current world's stream for one use. It starts from the world's seed and the name, so a draw
/// in one stream never shifts another. A view cannot draw from one.
[[nodiscard]] Random& random(Name stream);

}  // namespace tw
