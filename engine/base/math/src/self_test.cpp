#include <tickwork/core/text.hpp>
#include <tickwork/math/scalar.hpp>
#include <tickwork/math/self_test.hpp>

namespace tw {
namespace {

Result<> broken(std::string_view cause, std::string_view remedy) {
  return failure({.code = "math.not_deterministic",
                  .message = concat({"floats would differ from other machines': ", cause}),
                  .remedy = std::string(remedy)});
}

Result<> check_flags(FloatProbe probe) {
  if (probe.fuses_multiply_add) {
    return broken("the compiler fused a multiplication with an addition",
                  "Compile with -ffp-contract=off.");
  }
  if (probe.reorders_sums || probe.ignores_nan) {
    return broken("the compiler was allowed to change results for speed",
                  "Remove -ffast-math, -Ofast and the like from the compiler's flags.");
  }
  return {};
}

Result<> check_modes() {
  const volatile float one = 1;
  const volatile float smallest_normal = 0x1p-126F;
  const volatile float denormal = smallest_normal / 2;
  if (denormal * 2 != smallest_normal) {
    return broken("this thread flushes tiny numbers to zero",
                  "Find the library that was linked with -ffast-math, or that sets the mode.");
  }
  if (one + 0x1p-25F != 1 || one - 0x1p-26F != 1) {
    return broken("this thread does not round to nearest",
                  "Restore the rounding mode after the code that changes it.");
  }
  return {};
}

}  // namespace

Result<> check_float_environment(FloatProbe caller) {
  // Modes first: a wrong one would also upset the probes, which would then blame the flags.
  if (Result<> modes = check_modes(); !modes) return modes;
  if (Result<> flags = check_flags(caller); !flags) return flags;
  return check_flags(probe_floats());
}

}  // namespace tw
