#include <limits>

#include <gtest/gtest.h>

#include <tickwork/input/tick_input.hpp>

namespace tw {
namespace {

TEST(axis, clamps_and_takes_nan_as_zero) {
  EXPECT_EQ(quantise_axis(5), 32767);
  EXPECT_EQ(quantise_axis(-std::numeric_limits<float>::infinity()), -32767);
  EXPECT_EQ(quantise_axis(std::numeric_limits<float>::quiet_NaN()), 0);
}

TEST(axis, every_quantised_value_comes_back) {
  for (int value = -32767; value <= 32767; ++value) {
    ASSERT_EQ(quantise_axis(axis_value(static_cast<std::int16_t>(value))), value);
  }
}

}  // namespace
}  // namespace tw
