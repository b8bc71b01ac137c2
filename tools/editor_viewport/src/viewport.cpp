#include <tickwork/editor_viewport/viewport.hpp>
#include <tickwork/ui/ui.hpp>

#include "scene_area.hpp"
#include "toolbar.hpp"

namespace tw::editor {
namespace {

using namespace viewport;

class ViewportPanel final : public Panel {
public:
  ViewportPanel(std::shared_ptr<EditingBench> bench, ui::Widget& root)
      : bench_(std::move(bench)),
        toolbar_(*bench_, root.add<ui::Row>()),
        scene_(root.add<ui::Stack>().set_grow().set_clips(true).set_id("viewport.scene")),
        area_(*bench_, scene_),
        note_(scene_.add<ui::Label>("", "small")) {
    note_.set_id("viewport.note").set_anchor(ui::Anchor::bottom_left).set_padding({8, 4, 8, 4});
    note_.set_style("margin", 8).set_style("radius", 4).set_style("background", "#14161ae0");
    bench_->changed = [this] { area_.invalidate(); };
    bench_->edit_mode.may_step = [this] { return scene_.shown() && !bench_->is_dragging; };
    // The widgets cannot change while they are being drawn.
    area_.on_composed = [this] { scene_.ui()->after(0, scene_, [this] { refresh(); }); };
    refresh();
  }
  ~ViewportPanel() override {
    bench_->changed = [] {};
  }
  ViewportPanel(const ViewportPanel&) = delete;
  ViewportPanel& operator=(const ViewportPanel&) = delete;

  void update(const Changes& changes) override {
    const Document* document = bench_->editor.document();
    if (std::exchange(document_, document) != document) area_.manipulator().cancel();
    bench_->hear(changes);
  }

private:
  struct Note {
    std::string text;
    bool is_error = false;
  };

  [[nodiscard]] Note note() {
    EditingBench& bench = *bench_;
    const Document* document = bench.editor.document();
    if (document == nullptr)
      return {"Open a scene or a prefab from the assets, or make one in the File menu."};
    if (const GizmoChange* change = area_.manipulator().change())
      return {change->text(bench.view.space)};
    const auto& problems = bench.stage().problems();
    if (bench.content.is_cooking() && (bench.content.folder().empty() || !problems.empty()))
      return {"Importing assets…"};
    if (bench.content.folder().empty() && !bench.content.problems().empty())
      return {bench.content.problems().front().message, true};
    if (!problems.empty()) {
      const auto& [id, problem] = *problems.begin();
      const Node* node = id.empty() ? nullptr : document->find(id);
      const std::string more =
          problems.size() > 1 ? concat({" (and ", problems.size() - 1, " more)"}) : "";
      return {
          concat({node != nullptr ? node->title() : document->name(), ": ", problem.message, more}),
          true};
    }
    if (!area_.trouble().empty()) return {area_.trouble(), true};
    if (bench.edit_mode.is_building())
      return {"Building the game, to run its edit-mode behaviours…"};
    if (!bench.edit_mode.trouble().empty())
      return {"Edit-mode behaviours stopped: " + bench.edit_mode.trouble(), true};
    if (document->kind == DocumentKind::scene && document->entity_count() == 0)
      return {"Drop an image, a model or a prefab here."};
    return {};
  }

  void refresh() {
    toolbar_.refresh();
    const Note shown = note();
    note_.set_text(shown.text);
    note_.set_class("error", shown.is_error).set_visible(!shown.text.empty());
  }

  std::shared_ptr<EditingBench> bench_;
  ViewportToolbar toolbar_;
  ui::Widget& scene_;
  SceneArea area_;
  ui::Label& note_;
  const Document* document_ = nullptr;
};

}  // namespace

void add_viewport(Editor& editor, ViewportOptions options) {
  const auto bench = std::make_shared<EditingBench>(editor, std::move(options));
  editor.add_panel(
      {.id = "viewport",
       .title = "Viewport",
       .area = DockArea::centre,
       .make = [bench](Editor& /*editor*/,
                       ui::Widget& root) { return std::make_unique<ViewportPanel>(bench, root); },
       .icon = "scene"});
  for (const ViewportAction& action : viewport_actions()) {
    Command command{.id = concat({"viewport.", action.id}),
                    .title = std::string(action.title),
                    .shortcut = std::string(action.shortcut),
                    .run = [bench, &action] { perform(action, *bench); }};
    if (action.is_on != nullptr)
      command.checked = [bench, &action] { return action.is_on(*bench); };
    editor.add_command(std::move(command));
  }
}

}  // namespace tw::editor
