#pragma once

#include <gmock/gmock.h>

#include <tickwork/content/content.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>

#include "shapes.hpp"

namespace tw {

using Rgb = std::array<int, 3>;

/// What a screen shows for that much light.
inline int shown(float light) {
  return round_to_int(
      255 * (light <= 0.0031308F ? light * 12.92F : (1.055F * std::pow(light, 1 / 2.4F)) - 0.055F));
}

MATCHER_P2(is_near_color, expected, tolerance, "") {
  return std::ranges::equal(arg, Rgb(expected),
                            [&](int a, int b) { return std::abs(a - b) <= tolerance; });
}
inline auto looks(int red, int green, int blue, int tolerance = 4) {
  return is_near_color(Rgb{red, green, blue}, tolerance);
}

/// The share of pixels in which some channel differs by more than the tolerance.
inline double share_that_differs(const ImageAsset& a, const ImageAsset& b, int tolerance) {
  std::size_t count = 0;
  for (std::size_t first = 0; first < a.pixels.size(); first += 4) {
    const auto differs = [&](std::size_t at) {
      return std::abs(a.pixels[at] - b.pixels.at(at)) > tolerance;
    };
    count += differs(first) || differs(first + 1) || differs(first + 2) ? 1 : 0;
  }
  return static_cast<double>(count) / (a.width * a.height);
}

/// Draws 64 by 48 pixels under the validation layer, from (0, 0, 3) along -z. The scene starts with
/// no light, sky, bloom or tone mapping, so that a pixel's value can be worked out by hand.
class Scenes3D : public testing::Test {
public:
  static void SetUpTestSuite() {
    auto made = Renderer::create({.validate = true});
    ASSERT_TRUE(made) << to_string(made.error());
    renderer = std::make_unique<Renderer>(std::move(*made));
  }
  static void TearDownTestSuite() { renderer.reset(); }

  void SetUp() override {
    ASSERT_NE(renderer, nullptr);
    renderer->set_profile(RenderProfile::baseline);
    content.settings.view_size = {64, 48};
    content.settings.background = Color::rgb(0x000000);
    content.add(shapes::square("square"));
    content.add(shapes::cube("cube"));
    content.add(shapes::ball("ball"));
    scene.camera.position = {0, 0, 3};
    scene.environment = {.sky = {.visible = false},
                         .ambient = 0,
                         .ambient_occlusion = 0,
                         .bloom = 0,
                         .tone_mapping = ToneMapping::none,
                         .shadow_distance = 12};
    begin();
  }
  void TearDown() override {
    if (!renderer) return;
    EXPECT_THAT(renderer->take_validation_messages(), testing::IsEmpty());
  }

  void begin() {
    drawing.begin(content.settings.view_size);
    scene.begin();
  }
  /// Draws the frame, and begins the next.
  const ImageAsset& capture() {
    auto captured = renderer->capture(drawing);
    if (!captured) throw std::runtime_error(to_string(captured.error()));
    image = std::move(*captured);
    begin();
    return image;
  }
  [[nodiscard]] Rgb pixel(IVec2 at) const {
    const std::size_t first = std::size_t{4} * ((at.y * image.width) + at.x);
    return {image.pixels.at(first), image.pixels[first + 1], image.pixels[first + 2]};
  }
  /// Where that point of the world was drawn.
  [[nodiscard]] Rgb at(Vec3 point) const {
    return pixel(floor_to_int(scene.camera.to_screen(point).value()));
  }

  void sun(Vec3 direction, float intensity = 0.5F) {
    scene.light({.kind = LightKind::directional, .intensity = intensity},
                {.rotation = Quat::looking(direction)});
  }
  /// One row of texels, which no filter blends.
  MaterialMap stripes(Name name, std::vector<std::uint8_t> rgba) {
    const int width = static_cast<int>(rgba.size() / 4);
    content.add(TextureAsset{.name = name, .srgb = false, .mips = {{width, 1, std::move(rgba)}}});
    return {.texture = name,
            .sampler = {.magnify = MapFilter::nearest, .minify = MapFilter::nearest}};
  }
  /// A square 2 m wide at the origin.
  void show_material(const ModelMaterial& material) {
    content.add(shapes::square("sample", material));
    begin();
    scene.model({.asset = "sample"}, {.scale = {2, 2, 2}});
  }

  static inline std::unique_ptr<Renderer> renderer;
  Content content;
  Drawing drawing{content};
  Scene3D scene{content, drawing};
  ImageAsset image;
};

inline constexpr Vec3 left_side{-0.5F, 0, 0};
inline constexpr Vec3 right_side{0.5F, 0, 0};

}  // namespace tw
