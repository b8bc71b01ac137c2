#pragma once

#include <cstddef>

#include <tickwork/model_asset/model_asset.hpp>

namespace tw::detail {

/// A track at one moment. Before its first key and after its last, it holds that key's value.
class TrackReading {
public:
  TrackReading(const ClipTrack& track, float seconds);

  [[nodiscard]] float number(std::size_t part) const;
  [[nodiscard]] Vec3 vector() const { return {number(0), number(1), number(2)}; }
  [[nodiscard]] Quat rotation() const;

private:
  [[nodiscard]] Quat key_rotation(std::size_t key) const;

  const ClipTrack& track_;
  std::size_t key_floats_;
  std::size_t key_ = 0;
  float fraction_ = 0;  ///< Towards the next key. Exactly 0 if there is none.
};

}  // namespace tw::detail
