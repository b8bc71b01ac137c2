#include <algorithm>
#include <optional>

#include <tickwork/core/fault.hpp>

#include "render_graph.hpp"

namespace tw::gpu {

/// Walks back from the graph's results, so that one search both orders and culls.
class GraphPlanner {
public:
  explicit GraphPlanner(const RenderGraph& graph)
      : graph_(graph), marks_(graph.passes_.size(), Mark::unvisited) {}

  GraphPlan plan() && {
    for (std::size_t image = 0; image < graph_.resources_.size(); ++image) {
      if (!graph_.resources_[image].imported) continue;
      if (const auto writer = last_writer(static_cast<ImageId>(image), marks_.size())) {
        visit(*writer);
      }
    }
    for (std::size_t pass = 0; pass < marks_.size(); ++pass) {
      if (graph_.passes_[pass].has_side_effect) visit(pass);
    }
    assign_slots();
    return std::move(plan_);
  }

private:
  enum class Mark : std::uint8_t { unvisited, visiting, placed };

  [[nodiscard]] std::optional<std::size_t> last_writer(ImageId image, std::size_t before) const {
    for (std::size_t pass = before; pass-- > 0;) {
      for (const Pass::Need& need : graph_.passes_[pass].needs) {
        if (need.resource == image && writes(need.use)) return pass;
      }
    }
    return std::nullopt;
  }

  void visit(std::size_t index) {
    const Pass& pass = graph_.passes_[index];
    if (marks_[index] == Mark::placed) return;
    TW_ASSERT(marks_[index] == Mark::unvisited, "the pass '", pass.name, "' depends on itself");
    marks_[index] = Mark::visiting;
    for (const Pass::Need& need : pass.needs) {
      const auto writer =
          last_writer(need.resource, writes(need.use) || need.so_far ? index : marks_.size());
      if (writes(need.use)) visit_earlier_readers(need.resource, index);
      if (replaces(need.use)) {
        if (writer) keep_side_effects_before(need.resource, index);
      } else if (writer) {
        visit(*writer);
      } else {
        TW_ASSERT(graph_.entry(need.resource).imported || need.use == Use::copy_into, "the pass '",
                  pass.name, "' reads an image that no pass wrote");
      }
    }
    marks_[index] = Mark::placed;
    plan_.order.push_back(index);
  }

  void visit_earlier_readers(ResourceId resource, std::size_t index) {
    for (std::size_t pass = 0; pass < index; ++pass) {
      for (const Pass::Need& need : graph_.passes_[pass].needs) {
        if (need.so_far && need.resource == resource) visit(pass);
      }
    }
  }

  /// Earlier writers are drawn over and so not needed, but those that run anyway must run first.
  void keep_side_effects_before(ImageId image, std::size_t index) {
    for (auto writer = last_writer(image, index); writer; writer = last_writer(image, *writer)) {
      const Pass& pass = graph_.passes_[*writer];
      const auto written = std::ranges::count_if(
          pass.needs, [](const Pass::Need& need) { return writes(need.use); });
      if (pass.has_side_effect || written > 1) visit(*writer);
    }
  }

  void assign_slots() {
    std::vector<std::size_t> last_step(graph_.resources_.size());
    for (std::size_t step = 0; step < plan_.order.size(); ++step) {
      for (const Pass::Need& need : graph_.passes_[plan_.order[step]].needs) {
        last_step[static_cast<std::size_t>(need.resource)] = step;
      }
    }
    plan_.slots.assign(graph_.resources_.size(), GraphPlan::no_slot);
    for (std::size_t step = 0; step < plan_.order.size(); ++step) {
      for (const Pass::Need& need : graph_.passes_[plan_.order[step]].needs) {
        const auto image = static_cast<std::size_t>(need.resource);
        if (graph_.resources_[image].imported || plan_.slots[image] != GraphPlan::no_slot) continue;
        plan_.slots[image] = take_slot(graph_.resources_[image].shape, step, last_step[image]);
      }
    }
  }

  std::size_t take_slot(const ImageShape& shape, std::size_t first_step, std::size_t last_step) {
    for (std::size_t slot = 0; slot < busy_until_.size(); ++slot) {
      if (plan_.slot_shapes[slot] == shape && busy_until_[slot] < first_step) {
        busy_until_[slot] = last_step;
        return slot;
      }
    }
    plan_.slot_shapes.push_back(shape);
    busy_until_.push_back(last_step);
    return busy_until_.size() - 1;
  }

  const RenderGraph& graph_;
  std::vector<Mark> marks_;
  std::vector<std::size_t> busy_until_;
  GraphPlan plan_;
};

GraphPlan RenderGraph::plan() const { return GraphPlanner(*this).plan(); }

}  // namespace tw::gpu
