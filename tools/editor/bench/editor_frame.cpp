#include <tickwork/bench/bench.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/editor/editor_program.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/editor_shell/workbench.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace {

using tw::editor::Editor;

/// The whole editor in its default layout, on a scene of sprites that are all rows of the tree.
class OpenEditor {
public:
  explicit OpenEditor(int entity_count)
      : count_(entity_count),
        project_(
            {{"scenes/main.scene.json", scene_of(entity_count)}, {"art/hero.png", hero_png()}}),
        bench_(ui_, {.project = project_.folder,
                     .equip = tw::editor::add_built_in_panels,
                     .is_attended = false}) {
    for (int round = 0; round < 8; ++round) {
      bench_.editor().settle();
      frame();
    }
    TW_ASSERT(driver_.find("e0") != nullptr, "the tree is not in sight");
    tree_ = driver_.point_of("scene.tree");
  }

  /// Every row in sight is filled in again.
  void scroll() {
    driver_.wheel(tree_, ++step_ % 40 < 20 ? -3 : 3);
    frame();
  }

  /// The tree jumps to it, and the inspector and the viewport show it.
  void select() {
    bench_.editor().select({tw::concat({"e", ++step_ * 7919 % count_})});
    TW_ASSERT(frame());
  }

  /// The edit itself is made on another thread, and is what `scene_edit` measures.
  void edit() {
    bench_.editor().set("e0", "position[0]", ++step_ % 64);
    bench_.editor().settle();
    TW_ASSERT(frame());
  }

  /// How many of a minute's frames are drawn.
  int idle_frames() {
    driver_.move_to({0, 0});
    driver_.wait(10);
    int drawn = 0;
    for (int count = 0; count < 3600; ++count) {
      bench_.editor().update();
      bench_.refresh();
      drawn += driver_.wait(1.0 / 60) ? 1 : 0;
    }
    return drawn;
  }

private:
  static std::string scene_of(int entity_count) {
    std::string text = R"({"entities": [)";
    for (int index = 0; index < entity_count; ++index) {
      text += tw::concat({index == 0 ? "\n" : ",\n", R"({"id": "e)", index, R"(", "position": [)",
                          index % 25 * 16, ", ", index / 25 * 16,
                          R"(], "sprite": {"sheet": "art/hero"}})"});
    }
    return text + "]}";
  }
  static std::string hero_png() {
    return tw::real_file_system()
        .read(TICKWORK_SOURCE_DIR "/samples/hello/art/cog.png", SIZE_MAX)
        .value();
  }

  bool frame() {
    bench_.editor().update();
    bench_.refresh();
    return driver_.frame();
  }

  int count_;
  int step_ = 0;
  tw::Vec2 tree_;
  tw::editor::TestProject project_;
  tw::ui::Ui ui_;
  tw::ui::Driver driver_{ui_, {1600, 940}};
  tw::editor::Workbench bench_;
};

}  // namespace

TW_BENCH(editor_frame) {
  OpenEditor large(50'000);
  OpenEditor small(500);
  const std::pair<const char*, void (OpenEditor::*)()> frames[] = {
      {"", &OpenEditor::scroll}, {"select", &OpenEditor::select}, {"edit", &OpenEditor::edit}};
  for (const auto& each : frames) {
    const tw::bench::Pair times =
        tw::bench::best_ns_in_turns([&] { (large.*each.second)(); },
                                    [&] { (small.*each.second)(); }, {.runs = 2, .calls = 10}, 3);
    report.add({.variant = each.first,
                .ours = times.ours,
                .baseline = times.baseline,
                .against = "500 entities",
                .at_most = 2});
  }
  // A row cannot show a zero, so the frame before the minute counts too.
  report.add({.variant = "idle",
              .ours = 1.0 + large.idle_frames(),
              .baseline = 1,
              .unit = "frames",
              .against = "limit",
              .at_most = 1});
}
