#pragma once

#include <cstdint>

#include <tickwork/hash/name.hpp>
#include <tickwork/state/fields.hpp>

namespace tw {

/// Deals the outcomes of a pool file in a cycle: `tw::DistributionPool enemies{"pools/wave_1"};`
class DistributionPool {
public:
  constexpr DistributionPool() = default;
  explicit constexpr DistributionPool(Name asset) : asset_(asset) {}

  /// Faults if the project has no such pool.
  Name draw();
  /// What `draw` would give.
  [[nodiscard]] Name peek() const;
  [[nodiscard]] std::uint32_t draw_count() const { return draw_count_; }

  TW_FIELDS(asset_, draw_count_)

private:
  Name asset_;
  std::uint32_t draw_count_ = 0;
};

}  // namespace tw
