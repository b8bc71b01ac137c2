#include <gmock/gmock.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/preview/preview.hpp>

namespace tw {
namespace {

constexpr std::string_view real_models = TICKWORK_SOURCE_DIR "/../shared/data/gltf/";

/// The pixels that are clearly redder than they are blue.
int count_warm_pixels(const ImageAsset& picture) {
  int count = 0;
  for (std::size_t first = 0; first < picture.pixels.size(); first += 4) {
    count += picture.pixels[first] > picture.pixels[first + 2] + 40 ? 1 : 0;
  }
  return count;
}

TEST(PreviewOfModels, frames_a_textured_model_of_any_size_and_plays_its_clips) {
  if (!real_file_system().exists(real_models)) GTEST_SKIP() << "there is no " << real_models;
  const std::string fox = concat({real_models, "Fox/glTF-Binary/Fox.glb"});
  const auto picture = [&](const char* clip) {
    return Preview(fox, {.part = clip, .size = IVec2{80, 60}}).picture().value();
  };
  const ImageAsset at_rest = picture("");
  EXPECT_THAT(count_warm_pixels(at_rest), testing::AllOf(testing::Gt(150), testing::Lt(2000)));
  EXPECT_NE(count_warm_pixels(picture("Run")), count_warm_pixels(at_rest));
  EXPECT_EQ(Preview(fox, {.part = "Rum"}).diagnostics().back().remedy, "Did you mean 'Run'?");
}

}  // namespace
}  // namespace tw
