#pragma once

#include <functional>
#include <memory>
#include <span>

#include <tickwork/core/result.hpp>

namespace tw {

/// The system's default sound output, which it follows when that changes.
class Speaker {
public:
  /// Fills left and right samples in turn. It runs on a thread of its own, until the speaker ends.
  using Source = std::function<void(std::span<float> samples)>;

  /// Fails with "sound.no_device".
  [[nodiscard]] static Result<Speaker> open(int rate_hz, Source source);

private:
  struct Close {
    void operator()(void* stream) const;
  };

  Speaker() = default;

  std::unique_ptr<Source> source_;
  std::unique_ptr<void, Close> stream_;
};

}  // namespace tw
