#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw::inspection {

/// Finds the last tick, up to a given one, that changed a field. Time only runs forwards, so it
/// plays ever longer stretches, each ending where the one before began.
class ChangeSearch {
public:
  ChangeSearch(Session& session, std::string path, std::int64_t last_tick);

  /// Looks at one more tick. At the end the session is at the change, or else where it began.
  [[nodiscard]] std::optional<Json> go_on();

private:
  [[nodiscard]] Json conclude();

  Session& session_;
  std::string path_;
  std::int64_t origin_;
  std::int64_t stretch_end_;
  std::int64_t stretch_start_;
  std::int64_t stretch_ticks_ = 8;
  std::optional<Json> value_;
  bool is_in_stretch_ = false;
  std::optional<std::int64_t> change_tick_;
  WrittenField change_;
};

}  // namespace tw::inspection
