#include "track.hpp"

#include <algorithm>

namespace tw::detail {

TrackReading::TrackReading(const ClipTrack& track, float seconds)
    : track_(track), key_floats_(track.values.size() / track.seconds.size()) {
  const auto next = std::ranges::upper_bound(track.seconds, seconds);
  if (next == track.seconds.begin()) return;
  key_ = static_cast<std::size_t>(next - track.seconds.begin()) - 1;
  if (next == track.seconds.end() || track.interpolation == Interpolation::step) return;
  fraction_ = (seconds - track.seconds[key_]) / (*next - track.seconds[key_]);
}

float TrackReading::number(std::size_t part) const {
  const float* key = &track_.values[(key_ * key_floats_) + part];
  if (track_.interpolation != Interpolation::cubic) {
    return fraction_ == 0 ? *key : tw::lerp(*key, key[key_floats_], fraction_);
  }
  const std::size_t width = key_floats_ / 3;
  if (fraction_ == 0) return key[width];
  const float span = track_.seconds[key_ + 1] - track_.seconds[key_];
  const float rest = 1 - fraction_;
  const float eased = fraction_ * fraction_ * (3 - (2 * fraction_));
  const float leaving = key[2 * width] * fraction_ * rest * rest;
  const float arriving = key[3 * width] * fraction_ * fraction_ * rest;
  return tw::lerp(key[width], key[4 * width], eased) + (span * (leaving - arriving));
}

Quat TrackReading::rotation() const {
  if (track_.interpolation == Interpolation::cubic) {
    return to_unit(Quat{number(0), number(1), number(2), number(3)});
  }
  if (fraction_ == 0) return key_rotation(key_);
  return slerp(key_rotation(key_), key_rotation(key_ + 1), fraction_);
}

Quat TrackReading::key_rotation(std::size_t key) const {
  const float* parts = &track_.values[key * 4];
  return {parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace tw::detail
