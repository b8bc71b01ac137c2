#pragma once

#include <span>
#include <string>

#include <tickwork/timeline/divergence.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw::inspection {

/// The events and changes of the tick that led to the present one, found by running it again.
[[nodiscard]] Json study_tick(Session& session);

/// The hook that changed `path` in that tick. Empty if none did.
[[nodiscard]] std::string writer_of(Session& session, const std::string& path);

[[nodiscard]] Json field_row(const WrittenField& field);

}  // namespace tw::inspection
