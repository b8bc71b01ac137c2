#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/shader_asset/shader_asset.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

ShaderAsset water() {
  const ShaderResource block{.name = "water",
                             .set = 1,
                             .binding = 2,
                             .size_bytes = 28,
                             .fields = {{"speed", "float", 0, 4}, {"fog.color", "float3", 16, 12}}};
  const ShaderVariant plain{.spirv = {0x07230203, 0x10500, 0, 1, 0},
                            .entry_points = {{"ripple", ShaderStage::compute, {8, 4, 1}}},
                            .resources = {block}};
  ShaderAsset shader{.name = "shaders/water", .variants = {plain, plain}};
  shader.variants[1].name = "deep";
  return shader;
}

struct Fog {
  std::array<float, 3> color;
};

struct Aligned {
  float speed;
  alignas(16) Fog fog;
  float extra;
};

struct Packed {
  float speed;
  Fog fog;
};

std::string difference(const ShaderAsset& shader, const std::vector<HostField>& fields) {
  const Result<> checked = check_layout(shader, "water", fields);
  return checked ? "" : checked.error().message;
}

TEST(ShaderAsset, reads_back_as_it_was_written) {
  EXPECT_EQ(read_cooked_shader("shaders/water", write_cooked(water())), water());
}

TEST(ShaderAsset, one_that_is_cut_short_or_added_to_is_refused_by_name) {
  const std::string bytes = write_cooked(water());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_FALSE(read_cooked_shader("shaders/water", bytes.substr(0, size))) << size;
  }
  EXPECT_THAT(read_cooked_shader("shaders/water", bytes + "x").error().message,
              HasSubstr("shaders/water"));
}

TEST(ShaderAsset, a_field_outside_its_block_is_refused) {
  ShaderAsset shader = water();
  shader.variants[1].resources[0].fields[1].offset_bytes = UINT32_MAX;
  EXPECT_FALSE(read_cooked_shader("shaders/water", write_cooked(shader)));
}

TEST(CheckLayout, takes_a_struct_that_lies_as_the_shaders_does) {
  // [check_layout]
  const std::array fields = {TW_HOST_FIELD(Aligned, speed), TW_HOST_FIELD(Aligned, fog.color)};
  const Result<> fits = check_layout(water(), "water", fields);
  // [/check_layout]
  EXPECT_TRUE(fits);
}

TEST(CheckLayout, names_the_field_that_is_misplaced_missing_or_extra) {
  const HostField speed = TW_HOST_FIELD(Aligned, speed);
  const HostField color = TW_HOST_FIELD(Aligned, fog.color);
  EXPECT_THAT(
      difference(water(), {speed, TW_HOST_FIELD(Packed, fog.color)}),
      HasSubstr("'fog.color' takes 12 bytes at offset 16 in the shader, but 12 at offset 4"));
  EXPECT_THAT(difference(water(), {color}), HasSubstr("has 'speed' and C++ does not"));
  EXPECT_THAT(difference(water(), {speed, color, TW_HOST_FIELD(Aligned, extra)}),
              HasSubstr("C++ has 'extra'"));

  ShaderAsset shader = water();
  shader.variants[1].resources[0].fields[0].size_bytes = 8;
  EXPECT_THAT(difference(shader, {speed, color}), HasSubstr("variant 'deep'"));
  EXPECT_THAT(check_layout(shader, "watr", {}).error().remedy, HasSubstr("'water'"));
}

}  // namespace
}  // namespace tw
