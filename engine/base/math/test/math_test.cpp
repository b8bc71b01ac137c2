#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include <tickwork/hash/hash.hpp>
#include <tickwork/math/math.hpp>
#include <tickwork/math/self_test.hpp>
#include <tickwork/math/sort.hpp>

namespace {

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

constexpr std::array edges = {0.0F,
                              0x1p-149F,
                              0x1p-126F,
                              0.49999997F,
                              0.5F,
                              1.0F,
                              1.5F,
                              2.0F,
                              2.5F,
                              3.0F,
                              tw::pi / 2,
                              tw::pi,
                              88.72284F,
                              103.97F,
                              0x1p16F,
                              8388607.5F,
                              0x1p24F,
                              0x1.fffffep127F,
                              7.729179e28F /* the float nearest to a multiple of pi/2 */,
                              tw::infinity,
                              tw::not_a_number};

/// The edges, any bit patterns, and numbers of the size that games use.
std::vector<float> inputs(std::size_t count, std::uint32_t seed) {
  std::vector<float> values;
  for (const float edge : edges) values.insert(values.end(), {edge, -edge});
  std::mt19937 random(seed);
  while (values.size() < count) {
    values.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random())));
    for (const float scale : {0x1p-31F, 0x1p-28F, 0x1p-22F}) {
      values.push_back(static_cast<float>(static_cast<std::int32_t>(random())) * scale);
    }
  }
  return values;
}

/// Against the C library's double, rounded. With no slack, zeros must agree in sign too.
testing::AssertionResult agrees(float ours, double exact, std::uint32_t slack) {
  const auto theirs = static_cast<float>(exact);
  const std::uint32_t expected = bits(std::isnan(exact) ? tw::not_a_number : theirs);
  if (std::isnan(exact)) slack = 0;
  if (std::max(bits(ours), expected) - std::min(bits(ours), expected) <= slack) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "gave " << ours << " for " << exact;
}

struct Unary {
  const char* name;
  float (*ours)(float);
  double (*exact)(double);
  std::uint32_t slack;
  /// MinGW's C library reduces large angles inexactly, so it is no reference for them.
  bool takes_angle = false;
};

const std::array<Unary, 13> unary_functions = {{{"sin", tw::sin, std::sin, 1, true},
                                                {"cos", tw::cos, std::cos, 1, true},
                                                {"tan", tw::tan, std::tan, 1, true},
                                                {"asin", tw::asin, std::asin, 1},
                                                {"acos", tw::acos, std::acos, 1},
                                                {"atan", tw::atan, std::atan, 1},
                                                {"exp", tw::exp, std::exp, 1},
                                                {"log", tw::log, std::log, 1},
                                                {"sqrt", tw::sqrt, std::sqrt, 0},
                                                {"trunc", tw::trunc, std::trunc, 0},
                                                {"floor", tw::floor, std::floor, 0},
                                                {"ceil", tw::ceil, std::ceil, 0},
                                                {"round", tw::round, std::round, 0}}};

#ifdef _WIN32
constexpr float largest_reference_angle = 1000;
#else
constexpr float largest_reference_angle = tw::infinity;
#endif

TEST(Scalar, functions_of_one_number_are_within_their_stated_error) {
  const std::vector<float> values = inputs(40'000, 1);
  for (const Unary& function : unary_functions) {
    for (const float value : values) {
      if (function.takes_angle && std::abs(value) > largest_reference_angle) continue;
      ASSERT_TRUE(agrees(function.ours(value), function.exact(value), function.slack))
          << function.name << " of " << std::hexfloat << value;
    }
  }
}

TEST(Scalar, functions_of_two_numbers_are_within_their_stated_error) {
  const std::vector<float> seconds = inputs(200, 3);
  for (const float a : inputs(200, 2)) {
    for (const float b : seconds) {
      const double wide = a;
      ASSERT_TRUE(agrees(tw::atan2(a, b), std::atan2(wide, b), 1)) << a << ", " << b;
      ASSERT_TRUE(agrees(tw::pow(a, b), std::pow(wide, b), 1)) << a << ", " << b;
      ASSERT_TRUE(agrees(tw::fmod(a, b), std::fmod(wide, b), 0)) << a << ", " << b;
    }
  }
}

TEST(Scalar, results_that_a_float_holds_are_exact) {
  EXPECT_EQ(tw::pow(2, 10), 1024);
  EXPECT_EQ(tw::pow(-3, 3), -27);
  EXPECT_EQ(tw::pow(81, 0.5F), 9);
  EXPECT_EQ(tw::pow(10, 7), 1e7F);
  EXPECT_EQ(tw::exp(0), 1);
  EXPECT_EQ(tw::log(1), 0);
  EXPECT_EQ(tw::cos(0), 1);
  EXPECT_EQ(tw::atan2(0, -1), tw::pi);
}

// A change to this hash breaks every recorded replay.
TEST(Scalar, every_toolchain_gives_the_same_bits) {
  std::uint64_t hash = 0;
  float previous = 0;
  for (const float value : inputs(10'000, 4)) {
    for (const Unary& function : unary_functions)
      hash = tw::hash_combine(hash, bits(function.ours(value)));
    for (const auto function : {tw::atan2, tw::pow, tw::fmod}) {
      hash = tw::hash_combine(hash, bits(function(value, previous)));
    }
    previous = value;
  }
  EXPECT_EQ(hash, 11021345316432495982U);
}

TEST(Scalar, conversions_to_integers_saturate) {
  EXPECT_EQ(tw::to_int(1e20F), INT32_MAX);
  EXPECT_EQ(tw::to_int(-tw::infinity), INT32_MIN);
  EXPECT_EQ(tw::to_int(tw::not_a_number), 0);
  EXPECT_EQ(tw::to_int(-1.9F), -1);
  EXPECT_EQ(tw::floor_to_int(-1.1F), -2);
  EXPECT_EQ(tw::floor_to_int(-1e20F), INT32_MIN);
  EXPECT_EQ(tw::ceil_to_int(1.1F), 2);
  EXPECT_EQ(tw::round_to_int(-2.5F), -3);
  EXPECT_EQ(tw::to_int64(1e300), INT64_MAX);
  EXPECT_EQ(tw::to_int64(tw::not_a_number), 0);
}

TEST(Scalar, wrapping_never_reaches_the_length) {
  EXPECT_EQ(tw::wrap(-1, 10), 9);
  EXPECT_EQ(tw::wrap(25, 10), 5);
  EXPECT_EQ(tw::wrap(-1e-20F, 10), 0);
  EXPECT_NEAR(tw::wrap_angle(tw::tau + 1), 1, 1e-6);
  EXPECT_NEAR(tw::lerp_angle(3, -3, 0.5F), tw::pi, 1e-6);
}

TEST(Vec2, angles_grow_clockwise_on_the_screen) {
  EXPECT_NEAR(tw::rotate({1, 0}, tw::pi / 2).y, 1, 1e-6);
  EXPECT_EQ(tw::perpendicular({1, 0}), (tw::Vec2{0, 1}));
  EXPECT_NEAR(tw::angle_of(tw::from_angle(2)), 2, 1e-6);
}

TEST(Vec2, lengths_are_safe_at_zero_and_never_overshoot) {
  EXPECT_EQ(tw::normalize({}), tw::Vec2{});
  EXPECT_EQ(tw::length({3, 4}), 5);
  EXPECT_EQ(tw::clamp_length({6, 8}, 5), (tw::Vec2{3, 4}));
  EXPECT_EQ(tw::move_towards({0, 0}, {3, 4}, 9), (tw::Vec2{3, 4}));
  EXPECT_EQ(tw::move_towards({0, 0}, {6, 8}, 5), (tw::Vec2{3, 4}));
  EXPECT_EQ(tw::cross(tw::Vec3{1, 0, 0}, tw::Vec3{0, 1, 0}), (tw::Vec3{0, 0, 1}));
}

TEST(Rect, holds_its_near_edges_only) {
  const tw::Rect rect = tw::Rect::from_corners({4, 4}, {0, 2});
  EXPECT_TRUE(rect.contains({0, 2}));
  EXPECT_FALSE(rect.contains({4, 3}));
  EXPECT_FALSE(rect.overlaps({4, 2, 1, 1}));
  EXPECT_TRUE(rect.grown(1).overlaps({4, 2, 1, 1}));
  EXPECT_EQ(rect.clamp({9, 0}), (tw::Vec2{4, 2}));
}

TEST(Color, reads_the_four_hexadecimal_forms_and_nothing_else) {
  EXPECT_EQ(tw::parse_color("#f80"), tw::Color::rgb(0xff8800));
  EXPECT_EQ(tw::parse_color("#F804"), tw::Color::rgba(0xff880044));
  EXPECT_EQ(tw::parse_color("#102030"), tw::Color::rgb(0x102030));
  EXPECT_EQ(tw::parse_color("#10203040"), tw::Color::rgba(0x10203040));
  for (const char* const text : {"", "#", "102030", "#12345", "#-12", "#12g", "#123456789"}) {
    EXPECT_FALSE(tw::parse_color(text)) << text;
  }
}

TEST(Sort, keeps_ties_in_their_order_at_every_size) {
  std::mt19937 random(5);
  const auto by_first = [](const auto& left, const auto& right) {
    return left.first < right.first;
  };
  for (int size = 0; size < 2000; size += 1 + (size / 8)) {
    std::vector<std::pair<std::uint32_t, int>> items;
    items.reserve(static_cast<std::size_t>(size));
    for (int index = 0; index < size; ++index) items.emplace_back(random() % 20, index);
    auto expected = items;
    std::ranges::sort(expected);
    tw::sort(items, by_first);
    ASSERT_EQ(items, expected);
  }
}

TEST(SelfTest, passes_with_the_engines_flags_and_names_each_bad_one) {
  EXPECT_TRUE(tw::check_float_environment());
  EXPECT_EQ(tw::check_float_environment({.fuses_multiply_add = true}).error().remedy,
            "Compile with -ffp-contract=off.");
  EXPECT_FALSE(tw::check_float_environment({.reorders_sums = true}));
}

TEST(SelfTest, notices_a_changed_rounding_mode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    const tw::Result<> checked = tw::check_float_environment();
    std::fesetround(FE_TONEAREST);
    EXPECT_FALSE(checked) << mode;
  }
}

}  // namespace

tw::FloatProbe probe_with_fast_math();

TEST(SelfTest, notices_a_file_compiled_with_fast_math) {
  EXPECT_FALSE(tw::check_float_environment(probe_with_fast_math()));
}
