#pragma once

#include <cstdint>
#include <optional>

#include <tickwork/input/tick_input.hpp>

namespace tw {

class World;

/// What the players do in the time of one tick.
struct InputStep {
  TickInput input;
  bool rewind = false;  ///< Go back a tick instead.
};

/// Stands in for the devices.
class InputSource {
public:
  InputSource() = default;
  InputSource(const InputSource&) = delete;
  InputSource& operator=(const InputSource&) = delete;
  virtual ~InputSource() = default;

  /// Valid until the next call. Past its length, a source leaves the controls as they were.
  [[nodiscard]] virtual const InputStep& next(const World& world) = 0;
  /// In steps. Empty for a source that never ends.
  [[nodiscard]] virtual std::optional<std::int64_t> length() const = 0;
};

}  // namespace tw
