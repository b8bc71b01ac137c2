#include "session.hpp"

#include <algorithm>
#include <cstdlib>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/desktop_fonts/desktop_fonts.hpp>
#include <tickwork/editor/editor_program.hpp>
#include <tickwork/editor_shell/start_page.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/host.hpp>

#include "outline.hpp"

namespace tw::editor {
namespace {

ui::Host noting_text_input(ui::Host host, bool& takes_text) {
  host.set_text_input = [&takes_text, tell = host.set_text_input](std::optional<Rect> caret) {
    takes_text = caret.has_value();
    if (tell) tell(caret);
  };
  return host;
}

tl::unexpected<Diagnostic> unknown(std::string_view what, const std::string& name,
                                   const std::vector<std::string_view>& known) {
  return failure({.code = "editor.unknown_name",
                  .message = concat({"there is no ", what, " '", name, "'"}),
                  .remedy = suggest_name(name, known)});
}

Result<> show_scene(Editor& editor, const std::string& scene) {
  std::vector<std::string_view> names;
  for (const Asset& asset : editor.assets()) {
    if (asset.kind != "scene" && asset.kind != "prefab") continue;
    if ((asset.name == scene || asset.path == scene) && editor.open(asset.path)) return {};
    names.push_back(asset.name);
  }
  return unknown("scene or prefab", scene, names);
}

}  // namespace

Session::Session(ProgramOptions options, Renderer& renderer, ui::Host host,
                 std::function<void()> wake)
    : options_(std::move(options)),
      renderer_(renderer),
      wake_(std::move(wake)),
      ui_(noting_text_input(std::move(host), takes_text_)) {
  add_desktop_fonts(ui_.fonts());
  fall_back_on_system_fonts(ui_.fonts());
  if (const std::string theme = host::settings_folder() + "/theme.json";
      real_file_system().exists(theme))
    ui_.watch_theme(real_file_system(), theme);
  if (!options_.project.empty()) return;
  add_start_page(ui_.root(), {host::settings_folder(), host::neighbour_program("tickwork"),
                              [this](const std::string& project) { options_.project = project; }});
}

void Session::open_project() {
  const bool is_attended = options_.screenshot.empty();
  if (is_attended) remember_project(host::settings_folder(), options_.project);
  ui_.root().clear();
  workbench_.emplace(
      ui_, WorkbenchOptions{
               .project = options_.project,
               .wake = wake_,
               .capture = [this](const Drawing& drawing) { return renderer_.capture(drawing); },
               .equip =
                   [this](Editor& editor) {
                     add_built_in_panels(editor);
                     if (options_.plugins) add_plugins(editor);
                   },
               .on_quit = [this] { ending = Ending::quit; },
               .on_close_project = [this] { ending = Ending::closed_project; },
               .is_attended = is_attended});
  if (const Result<> followed = follow_options(); !followed) bad_option = followed.error();
}

Result<> Session::follow_options() {
  Editor& editor = workbench_->editor();
  if (!options_.scene.empty()) {
    if (Result<> shown = show_scene(editor, options_.scene); !shown) return shown;
  }
  for (const std::string& id : options_.selection) {
    if (editor.resolve(id)) continue;
    std::vector<std::string_view> ids;
    if (editor.document() != nullptr)
      editor.document()->for_each([&](const Node& node) { ids.push_back(node.id); });
    return unknown("entity", id, ids);
  }
  editor.select(options_.selection);
  std::vector<std::string_view> ids;
  for (const Command& command : editor.commands()) ids.push_back(command.id);
  for (const std::string& id : options_.commands) {
    if (std::ranges::count(ids, id) == 0) return unknown("command", id, ids);
    editor.after(0, [&editor, id] { editor.run(id); });
  }
  return {};
}

void Session::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    if (!workbench_) throw;
    // Reporting draws a frame, which might fault again.
    if (std::exchange(last_fault_, error.what()) == error.what()) return;
    workbench_->editor().report(
        {.code = "internal",
         .message = error.what(),
         .remedy = "This is a bug in Tickwork or in a plugin. Your edits are safe."});
  }
}

void Session::hear(const DeviceEvent& event) {
  using Kind = DeviceEvent::Kind;
  if (event.kind == Kind::window_changed) ui_.redraw();
  if (event.kind == Kind::quit && !workbench_) ending = Ending::quit;
  guarded([&] {
    // Keys that were pressed before a slow frame let the field ask for text are not lost.
    const bool is_typed_ahead = takes_text_ && event.kind == Kind::control && !event.text.empty();
    const bool is_used = ui_.handle(event);
    if (is_typed_ahead) ui_.handle({.kind = Kind::text, .text = event.text});
    if (!workbench_) return;
    if (event.kind == Kind::quit) editor()->run("app.quit");
    if (event.kind == Kind::focus_gained) editor()->refresh_assets();
    if (event.kind == Kind::file_dropped && !is_used) workbench_->import_dropped(event.text);
  });
}

bool Session::update(IVec2 size_pixels, float scale) {
  ui_.resize(size_pixels, scale);
  if (!workbench_ && !options_.project.empty()) open_project();
  if (workbench_) {
    guarded([&] {
      editor()->update();
      workbench_->refresh();
    });
  }
  bool has_changed = false;
  guarded([&] { has_changed = ui_.update(now_seconds()); });
  return has_changed;
}

const Drawing& Session::draw(IVec2 size_pixels) {
  drawing_.begin(size_pixels);
  drawing_.background = ui_.theme().color("window");
  guarded([&] { ui_.draw(drawing_); });
  if (!options_.outline.empty()) write_outline(ui_, ++frames_, options_.outline);
  return drawing_;
}

std::optional<double> Session::seconds_to_wait() {
  if (!workbench_ && !options_.project.empty()) return 0;
  std::optional<double> soonest = workbench_ ? editor()->seconds_to_wait() : std::nullopt;
  if (const std::optional<double> wake = ui_.next_wake_seconds())
    soonest = std::clamp(*wake - now_seconds(), 0.0, soonest.value_or(*wake));
  return soonest;
}

std::string Session::title() const { return workbench_ ? workbench_->title() : "Tickwork"; }

double Session::now_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace tw::editor
