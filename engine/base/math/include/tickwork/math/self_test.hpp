#pragma once

#include <tickwork/core/result.hpp>

namespace tw {

/// What one translation unit's arithmetic made of a few telling sums.
struct FloatProbe {
  bool fuses_multiply_add = false;
  bool reorders_sums = false;
  bool ignores_nan = false;
};

/// `static`, so that it is compiled with the flags of whichever file calls it.
[[nodiscard, maybe_unused]] static FloatProbe probe_floats() {
  // Volatile, or the compiler would work these out itself, and do it correctly.
  const volatile float just_over_one = 1 + 0x1p-12F;
  const volatile float its_rounded_square = 1 + 0x1p-11F;
  const volatile float large_source = 0x1p30F;
  const volatile float zero = 0;
  const float factor = just_over_one;
  const float large = large_source;
  const float dividend = zero;
  const float undefined = dividend / zero;
  return {.fuses_multiply_add = (factor * factor) - its_rounded_square != 0,
          .reorders_sums = (factor + large) - large != 0,
          .ignores_nan = __builtin_isnan(undefined) == 0};
}

/// Checks that floats behave as determinism needs: in the calling file, in the engine's maths, and
/// in this thread's rounding and denormal modes, which a driver or library may have changed.
[[nodiscard]] Result<> check_float_environment(FloatProbe caller = probe_floats());

}  // namespace tw
