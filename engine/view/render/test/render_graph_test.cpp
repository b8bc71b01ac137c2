#include "render_graph.hpp"

#include <gmock/gmock.h>

#include <tickwork/core/fault.hpp>

namespace tw::gpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr ImageShape small{.width = 8, .height = 8};
constexpr ImageShape large{.width = 64, .height = 64};

std::vector<std::string_view> names_in_order(const RenderGraph& graph) {
  std::vector<std::string_view> names;
  for (const std::size_t pass : graph.plan().order) names.push_back(graph.pass_name(pass));
  return names;
}

TEST(RenderGraph, readers_run_after_writers_whatever_the_order_of_adding) {
  RenderGraph graph;
  const ImageId screen = graph.import(nullptr, large);
  const ImageId scene = graph.transient(large);
  graph.add({.name = "post", .needs = {{scene, Use::sample}, {screen, Use::draw_over}}});
  graph.add({.name = "hud", .needs = {{screen, Use::draw_onto}}});
  graph.add({.name = "sky", .needs = {{scene, Use::draw_over}}});
  graph.add({.name = "sprites", .needs = {{scene, Use::draw_onto}}});
  EXPECT_THAT(names_in_order(graph), ElementsAre("sky", "sprites", "post", "hud"));
}

TEST(RenderGraph, passes_whose_results_go_nowhere_are_culled_with_their_images) {
  RenderGraph graph;
  const ImageId screen = graph.import(nullptr, large);
  const ImageId bright = graph.transient(small);
  const ImageId blurred = graph.transient(small);
  graph.add({.name = "drawn_over", .needs = {{screen, Use::draw_over}}});
  graph.add({.name = "bright", .needs = {{bright, Use::draw_over}}});
  graph.add({.name = "blur", .needs = {{bright, Use::sample}, {blurred, Use::draw_over}}});
  graph.add({.name = "sprites", .needs = {{screen, Use::draw_over}}});
  EXPECT_THAT(names_in_order(graph), ElementsAre("sprites"));
  EXPECT_TRUE(graph.plan().slot_shapes.empty());

  graph.add({.name = "read", .needs = {{blurred, Use::copy_from}}, .has_side_effect = true});
  EXPECT_THAT(names_in_order(graph), ElementsAre("sprites", "bright", "blur", "read"));
}

TEST(RenderGraph, a_pass_with_a_side_effect_still_runs_before_what_draws_over_it) {
  RenderGraph graph;
  const ImageId screen = graph.import(nullptr, large);
  graph.add({.name = "query", .needs = {{screen, Use::draw_over}}, .has_side_effect = true});
  graph.add({.name = "sprites", .needs = {{screen, Use::draw_over}}});
  EXPECT_THAT(names_in_order(graph), ElementsAre("query", "sprites"));
}

TEST(RenderGraph, images_of_one_shape_share_memory_unless_their_lives_overlap) {
  RenderGraph graph;
  const ImageId screen = graph.import(nullptr, large);
  ImageId last = graph.transient(small);
  graph.add({.name = "first", .needs = {{last, Use::draw_over}}});
  for (const ImageShape& shape : {small, small, large}) {
    const ImageId next = graph.transient(shape);
    graph.add({.name = "step", .needs = {{last, Use::sample}, {next, Use::draw_over}}});
    last = next;
  }
  graph.add({.name = "show", .needs = {{last, Use::sample}, {screen, Use::draw_over}}});
  EXPECT_THAT(graph.plan().slots, ElementsAre(GraphPlan::no_slot, 0, 1, 0, 2));
}

TEST(RenderGraph, a_pass_may_read_what_has_been_written_so_far) {
  RenderGraph graph;
  const ImageId depth = graph.import(nullptr, large);
  const ImageId copy = graph.transient(large);
  graph.add({.name = "early", .needs = {{depth, Use::depth_over}}});
  graph.add({.name = "copy", .needs = {{depth, Use::sample, true}, {copy, Use::draw_over}}});
  graph.add({.name = "late", .needs = {{depth, Use::depth_onto}}});
  graph.add({.name = "read", .needs = {{copy, Use::copy_from}}, .has_side_effect = true});
  EXPECT_THAT(names_in_order(graph), ElementsAre("early", "copy", "late", "read"));
}

TEST(RenderGraph, a_cycle_faults_and_names_a_pass) {
  RenderGraph graph;
  const ImageId first = graph.import(nullptr, small);
  const ImageId second = graph.transient(small);
  graph.add({.name = "ping", .needs = {{second, Use::sample}, {first, Use::draw_over}}});
  graph.add({.name = "pong", .needs = {{first, Use::sample}, {second, Use::draw_over}}});
  EXPECT_THAT([&] { return graph.plan(); }, ThrowsMessage<Fault>(HasSubstr("'ping' depends on")));
}

TEST(RenderGraph, reading_what_nothing_wrote_faults) {
  RenderGraph graph;
  const ImageId screen = graph.import(nullptr, small);
  const ImageId empty = graph.transient(small);
  graph.add({.name = "post", .needs = {{empty, Use::sample}, {screen, Use::draw_over}}});
  EXPECT_THAT([&] { return graph.plan(); }, ThrowsMessage<Fault>(HasSubstr("no pass wrote")));
}

}  // namespace
}  // namespace tw::gpu
