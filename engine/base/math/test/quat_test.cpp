#include <gtest/gtest.h>

#include <tickwork/math/quat.hpp>

namespace tw {
namespace {

void expect_same_turn(Quat a, Quat b) {
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}}) {
    EXPECT_LT(distance(a * axis, b * axis), 2e-4F);
  }
}

TEST(Quat, turns_anticlockwise_about_its_axis) {
  EXPECT_LT(distance(Quat::around({0, 1, 0}, pi / 2) * Vec3{0, 0, 1}, Vec3{1, 0, 0}), 1e-6F);
}

TEST(Quat, comes_back_from_its_axes_and_its_angles) {
  for (const float pitch : {-pi / 2, -0.7F, 0.0F, 1.2F, pi / 2, pi}) {
    for (const float yaw : {-3.0F, 0.0F, 1.0F, pi}) {
      for (const float roll : {-2.0F, 0.0F, pi}) {
        const Quat turn = Quat::from_euler({pitch, yaw, roll});
        expect_same_turn(Quat::from_euler(to_euler(turn)), turn);
        expect_same_turn(
            Quat::from_axes(turn * Vec3{1, 0, 0}, turn * Vec3{0, 1, 0}, turn * Vec3{0, 0, 1}),
            turn);
      }
    }
  }
}

TEST(Quat, looks_along_any_direction_even_straight_down) {
  for (const Vec3 direction : {Vec3{1, 0, 0}, Vec3{0, -1, 0}, normalize(Vec3{1, 2, 3})}) {
    EXPECT_LT(distance(Quat::looking(direction) * Vec3{0, 0, -1}, direction), 1e-5F);
  }
}

TEST(Quat, interpolates_the_short_way_at_an_even_speed) {
  const Vec3 up{0, 1, 0};
  expect_same_turn(slerp(Quat::around(up, 0), Quat::around(up, tau - 2), 0.25F),
                   Quat::around(up, -0.5F));
}

}  // namespace
}  // namespace tw
