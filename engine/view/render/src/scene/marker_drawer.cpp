#include "scene/marker_drawer.hpp"

#include <algorithm>

#include "shaders.hpp"

namespace tw::gpu {
namespace {

// These two mirror `Billboard` and `Line` in markers.slang.
struct BillboardData {
  Float4 position_and_rotation;
  Float4 color;
  Float4 size_page_and_cover;
  std::array<std::uint16_t, 4> source{};
};
using LineData = std::array<Float4, 3>;

constexpr auto marker_attributes = std::to_array<VkVertexInputAttributeDescription>({
    {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
    {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(Float4)},
    {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(Float4)},
    {3, 0, VK_FORMAT_R16G16B16A16_UINT, 3 * sizeof(Float4)},
});
constexpr std::array billboard_bindings{
    VkVertexInputBindingDescription{0, sizeof(BillboardData), VK_VERTEX_INPUT_RATE_INSTANCE}};
constexpr std::array line_bindings{
    VkVertexInputBindingDescription{0, sizeof(LineData), VK_VERTEX_INPUT_RATE_INSTANCE}};
constexpr VertexLayout billboard_vertices{billboard_bindings, marker_attributes};
constexpr VertexLayout line_vertices{line_bindings, std::span(marker_attributes).first<3>()};

std::vector<BillboardData> sorted_billboards(const SceneFrame& shared) {
  const auto billboards = shared.scene.billboards();
  std::vector<std::pair<float, std::size_t>> order;
  for (std::size_t index = 0; index < billboards.size(); ++index) {
    const float ahead = shared.view.seen_from_eye(billboards[index].position).z;
    if (ahead > 0) order.emplace_back(-ahead, index);
  }
  std::ranges::sort(order);
  std::vector<BillboardData> sorted;
  sorted.reserve(order.size());
  for (const auto& [behind, index] : order) {
    const auto& [position, style, region] = billboards[index];
    sorted.push_back({{position, style.rotation},
                      {linear_of(style.color) * style.brightness, style.color.a},
                      {{style.size.x, style.size.y, static_cast<float>(region.page)},
                       style.additive ? 0.0F : 1.0F},
                      {region.x, region.y, region.width, region.height}});
  }
  return sorted;
}

std::vector<LineData> line_data(const Scene3D& scene) {
  std::vector<LineData> lines;
  lines.reserve(scene.lines().size());
  for (const auto& [from, to, style] : scene.lines()) {
    lines.push_back(
        {{{from, style.thickness},
          {to, style.on_top ? 1.0F : 0.0F},
          {linear_of(style.color) / std::max(scene.environment.exposure, 1e-3F), style.color.a}}});
  }
  return lines;
}

}  // namespace

MarkerDrawer::MarkerDrawer(const Device& device, const Layouts& layouts)
    : program_(device, markers_shader(), {&layouts.scene}) {}

void MarkerDrawer::draw(const SceneFrame& shared, VkCommandBuffer commands,
                        VkDescriptorSet scene_set) {
  const auto draw_all = [&](const auto& markers, const PipelineState& state) {
    if (markers.empty()) return;
    const BufferRange range = shared.frame.put(markers);
    program_.bind(commands, state, shared.graph.targets());
    program_.bind_set(commands, 0, scene_set);
    vkCmdBindVertexBuffers(commands, 0, 1, &range.buffer, &range.offset);
    vkCmdDraw(commands, 4, static_cast<std::uint32_t>(markers.size()), 0, 0);
    ++shared.stats.draw_calls;
  };
  draw_all(sorted_billboards(shared), {.vertex = "billboard_vertex",
                                       .fragment = "billboard_fragment",
                                       .vertices = &billboard_vertices,
                                       .blend = true});
  draw_all(line_data(shared.scene), {.vertex = "line_vertex",
                                     .fragment = "line_fragment",
                                     .vertices = &line_vertices,
                                     .blend = true});
}

}  // namespace tw::gpu
