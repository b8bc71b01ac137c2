#pragma once

// IWYU pragma: begin_exports
#include <tickwork/math/color.hpp>
#include <tickwork/math/quat.hpp>
#include <tickwork/math/rect.hpp>
#include <tickwork/math/scalar.hpp>
#include <tickwork/math/vec.hpp>
// IWYU pragma: end_exports
