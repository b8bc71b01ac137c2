#include <algorithm>
#include <cstring>
#include <limits>

#include <tickwork/bench/bench.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {
namespace {

constexpr int bench_sprite_count = 100'000;
constexpr std::array<Name, 4> bench_sheets{"a", "b", "c", "d"};

template <class T>
T or_fault(Result<T> result) {
  if (!result) throw Fault(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

Content crowd_content() {
  Content content;
  content.settings.world_memory_mb = 256;
  for (const Name sheet : bench_sheets) {
    content.add_image(
        {.name = sheet, .width = 2, .height = 2, .pixels = std::vector<std::uint8_t>(16, 255)});
  }
  return content;
}

/// All in sight, on four layers and from four sheets.
std::vector<Entity> make_crowd(World& world) {
  std::vector<Entity> crowd(bench_sprite_count);
  or_fault(world.run([&] {
    for (int index = 0; index < bench_sprite_count; ++index) {
      const Vec2 position = to_vec2({20 + (index * 7 % 600), 20 + (index * 13 % 321)});
      crowd[index] = create_entity({.position = position});
      crowd[index].add(builtin::sprite, {.sheet = bench_sheets[index % 4], .layer = index / 5 % 4});
    }
  }));
  return crowd;
}

}  // namespace

// One frame's work on the CPU, from the world to a submitted command buffer, with every sprite
// moved by the last tick and drawn half-way. The tick itself is not counted, nor is the GPU.
TW_BENCH(sprites) {
  const Content content = crowd_content();
  World world({.content = &content});
  const std::vector<Entity> crowd = make_crowd(world);
  Renderer renderer = or_fault(Renderer::create());
  Drawing drawing(content);
  SceneView scene(world);
  const std::vector<Quad> source(bench_sprite_count);
  std::vector<Quad> target(bench_sprite_count);

  double ours_ns = std::numeric_limits<double>::infinity();
  double memcpy_ns = ours_ns;
  for (int frame = 0; frame < 30; ++frame) {
    const double before_remembering = bench::thread_time_ns();
    scene.remember();
    const double remembering_ns = bench::thread_time_ns() - before_remembering;
    or_fault(world.run([&] {
      for (const Entity entity : crowd) entity.move_by({frame % 2 == 0 ? 1.0F : -1.0F, 0.25F});
    }));

    const double start = bench::thread_time_ns();
    drawing.begin(content.settings.view_size);
    scene.begin_frame(0.5F);
    Canvas world_canvas = drawing.world();
    Canvas screen_canvas = drawing.screen();
    scene.draw(world_canvas, screen_canvas);
    or_fault(renderer.rehearse(drawing));
    ours_ns = std::min(ours_ns, remembering_ns + bench::thread_time_ns() - start);

    memcpy_ns = std::min(memcpy_ns, bench::best_ns(
                                        [&] {
                                          std::memcpy(target.data(), source.data(),
                                                      source.size() * sizeof(Quad));
                                          bench::keep(target);
                                        },
                                        {.runs = 3}));
  }
  TW_ASSERT(renderer.stats().quads == bench_sprite_count);
  report.add({.ours = ours_ns, .baseline = memcpy_ns, .against = "memcpy", .at_most = 10});
  report.add({.variant = "draw_calls",
              .ours = static_cast<double>(renderer.stats().draw_calls),
              .baseline = 10,
              .unit = "calls",
              .against = "limit"});
}

}  // namespace tw
