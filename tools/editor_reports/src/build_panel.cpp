#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_reports/reports.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

/// The log has the rest.
constexpr std::size_t max_shown_problems = 200;

/// From "[2/5] Compiling src/boss.cpp". Nothing if it has no count.
std::optional<double> fraction_done(std::string_view progress) {
  const std::size_t slash = progress.find('/');
  if (!progress.starts_with('[') || slash == std::string_view::npos) return std::nullopt;
  int done = 0;
  int total = 0;
  std::from_chars(progress.data() + 1, progress.data() + slash, done);
  std::from_chars(progress.data() + slash + 1, progress.data() + progress.size(), total);
  return total > 0 ? std::optional(static_cast<double>(done) / total) : std::nullopt;
}

std::string duration_text(const Json& timed) {
  if (!timed.contains("duration_ms")) return {};
  const double ms = timed.at("duration_ms").as_double();
  return ms < 1000 ? concat({std::lround(ms), " ms"}) : concat({std::round(ms / 100) / 10, " s"});
}

std::string tally(const Diagnostics& problems) {
  std::string text;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    const auto count = std::ranges::count(problems, severity, &Diagnostic::severity);
    if (count > 0)
      text += concat({text.empty() ? ": " : ", ", counted(count, to_string(severity))});
  }
  return text;
}

class BuildPanel final : public Panel {
public:
  BuildPanel(Editor& editor, ui::Widget& root) : editor_(editor) {
    add_toolbar(root.add<ui::Row>().add_class("toolbar"));
    ui::Widget& line = root.add<ui::Row>().set_padding({8, 0, 8, 4}).set_gap(8);
    state_icon_ = &line.add<ui::Icon>();
    status_ = &line.add<ui::Label>().set_id("build.status").set_grow().set_width(0);
    progress_ = &line.add<ui::ProgressBar>();
    progress_->set_id("build.progress").set_grow(0).set_width(200);
    last_good_ = &line.add<ui::Label>("", "muted small").set_id("build.last_good");
    last_good_->set_style("max_width", 420);
    all_steps_ = &line.add<ui::Checkbox>("Skipped steps");
    all_steps_->on_change = [this](bool /*checked*/) { list_steps(); };
    root.add<ui::Separator>();
    ui::Widget& halves =
        root.add<ui::Row>().set_grow().set_height(0).set_gap(0).set_align(ui::Alignment::stretch);
    problems_ = &halves.add<ui::ScrollArea>().set_id("build.problems").set_width(0);
    halves.add<ui::Separator>();
    add_step_list(halves);
    show_state("build", "muted", "Nothing has been built yet.");
    show_problems({});
    set_running(false);
  }

  void update(const Changes& changes) override {
    if (!changes.schema || is_running_) return;
    if (editor_.schema_state() == "failed") {
      show_state("error", "error", "The game does not compile" + tally(editor_.schema_problems()));
      show_problems(editor_.schema_problems());
      shows_compile_errors_ = true;
    } else if (editor_.schema_state() == "succeeded" &&
               std::exchange(shows_compile_errors_, false)) {
      show_state("success", "success", "The game compiles again.");
      show_problems({});
    }
  }

  [[nodiscard]] bool is_running() const { return is_running_; }

  /// A value that was typed just before counts as an unsaved edit.
  void build() {
    editor_.after_edits([this] { choose_version(); });
  }

  void check() {
    editor_.after_edits([this] { start("check", Json::object()); });
  }

  void cancel() {
    job_.request_stop();
    status_->set_text("Cancelling…");
  }

private:
  void choose_version() {
    const std::size_t unsaved_count = editor_.unsaved_texts().size();
    if (unsaved_count == 0) return start_build("saved");
    editor_.ask({"Build with unsaved edits?",
                 concat({counted(unsaved_count, "document"), unsaved_count == 1 ? " has" : " have",
                         " not been saved."}),
                 {"Save and build", "Build the edits", "Build what is saved", "Cancel"}},
                [this](int button) {
                  if (button == 1 || button == 2) start_build(button == 1 ? "unsaved" : "saved");
                  if (button != 0) return;
                  editor_.submit("save", Json::object({{"documents", Json::array()}}),
                                 [this](const Json& result) {
                                   if (flag_or(result, "ok")) start_build("saved");
                                 });
                });
  }

  void add_toolbar(ui::Widget& bar) {
    build_ = &bar.add<ui::Button>("Build", [this] { build(); }).set_icon("package");
    build_->add_class("primary")
        .set_id("build.start")
        .set_tooltip("Make a package that stands alone");
    check_ = &bar.add<ui::Button>("Check", [this] { check(); }).set_icon("check");
    check_->set_id("build.check").set_tooltip("Find every problem in the code, assets and scenes");
    cancel_ = &bar.add<ui::Button>("Cancel", [this] { cancel(); })
                   .set_icon("stop")
                   .set_id("build.cancel");
    bar.add<ui::Separator>();
    target_ = &bar.add<ui::Dropdown>(std::vector<std::string>{"Linux", "Windows"});
    target_->set_id("build.target").set_width(96);
    target_->set_selected(host::target == "linux" ? 0 : 1);
    config_ = &bar.add<ui::Dropdown>(std::vector<std::string>{"Release", "Development"});
    config_->set_id("build.config").set_width(124);
    zip_ = &bar.add<ui::Checkbox>("ZIP");
    clean_ = &bar.add<ui::Checkbox>("Clean");
    clean_->set_tooltip("Reuse nothing from earlier builds");
  }

  void add_step_list(ui::Widget& parent) {
    step_list_ = &parent.add<ui::VirtualList>();
    step_list_->set_id("build.steps").set_width(0);
    step_list_->set_row_height(22);
    step_list_->make_row = [](ui::Widget& row) {
      row.add<ui::Icon>().set_id("icon");
      row.add<ui::Label>().set_id("name").set_grow().set_width(0);
      row.add<ui::Label>("", "muted").set_id("reason").set_grow().set_width(0);
      row.add<ui::Label>("", "faint small")
          .set_id("time")
          .set_width(48)
          .set_style("text_align", "end");
    };
    step_list_->bind_row = [this](ui::Widget& row, std::size_t index) {
      const Json& step = steps_[listed_steps_[index]];
      const bool has_failed = flag_or(step, "failed");
      const bool has_run = flag_or(step, "ran");
      auto& icon = row.get<ui::Icon>("icon");
      icon.set_icon(has_failed ? "error" : has_run ? "check" : "minus");
      icon.set_style("color", has_failed ? "error" : has_run ? "success" : "faint");
      row.get("name").set_text(text_or(step, "name"));
      row.get("reason").set_text(text_or(step, "reason"));
      row.get("time").set_text(duration_text(step));
      row.set_tooltip(concat(
          {text_or(step, "kind"), " ", text_or(step, "name"), "\n", text_or(step, "reason")}));
    };
  }

  void start_build(std::string_view version) {
    start("build", Json::object({{"target", target_->selected() == 0 ? "linux" : "windows"},
                                 {"config", config_->selected() == 0 ? "release" : "dev"},
                                 {"zip", zip_->checked()},
                                 {"clean", clean_->checked()},
                                 {"version", version}}));
  }

  void start(const std::string& call, Json arguments) {
    if (is_running_) return;
    editor_.show_panel("build");
    set_running(true);
    shows_compile_errors_ = false;
    problems_->clear();
    steps_.clear();
    list_steps();
    progress_->set_value(0);
    show_state("clock", "accent", "Starting…");
    job_ = editor_.start_call(
        call, std::move(arguments),
        [this, call](const Json& result) { finish(label_for(call), result); },
        [this](const std::string& progress) {
          if (!is_running_ || job_.stop_requested()) return;
          status_->set_text(progress);
          progress_->set_value(fraction_done(progress).value_or(progress_->value()));
        });
  }

  [[nodiscard]] static std::string label_for(std::string_view call) {
    return call == "build" ? "The build" : "The check";
  }

  void finish(const std::string& label, const Json& result) {
    set_running(false);
    const Diagnostics problems = diagnostics_of(result);
    const std::string time = duration_text(result);
    if (text_or(result, "state") == "succeeded") {
      show_state("success", "success",
                 concat({label, " succeeded", time.empty() ? "" : " in ", time, tally(problems)}));
    } else if (job_.stop_requested()) {
      show_state("stop", "muted", label + " was cancelled");
    } else {
      show_state("error", "error", concat({label, " failed", tally(problems)}));
    }
    show_problems(problems);
    if (const std::string package = text_or(result, "zip", text_or(result, "folder"));
        !package.empty()) {
      const bool is_inside = package.starts_with(editor_.project() + "/");
      last_good_->set_tooltip(package).set_text(
          "Last good build: " + package.substr(is_inside ? editor_.project().size() + 1 : 0));
    }
    if (result.contains("steps")) fetch_steps(text_or(result, "job"));
  }

  void fetch_steps(const std::string& job) {
    for (std::size_t total = 1; steps_.size() < total;) {
      const Json page = editor_.call("job", Json::object({{"job", job},
                                                          {"skipped_steps", true},
                                                          {"wait_seconds", 0},
                                                          {"first", steps_.size()},
                                                          {"count", 500}}));
      if (!page.contains("steps") || page.at("steps").size() == 0) break;
      total = integer_or(page, "total", 0);
      steps_.insert(steps_.end(), page.at("steps").items().begin(), page.at("steps").items().end());
    }
    std::ranges::stable_partition(steps_, [](const Json& step) { return flag_or(step, "failed"); });
    list_steps();
  }

  void list_steps() {
    listed_steps_.clear();
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      if (all_steps_->checked() || flag_or(steps_[at], "ran")) listed_steps_.push_back(at);
    }
    step_list_->set_count(listed_steps_.size());
  }

  void show_problems(const Diagnostics& problems) {
    problems_->clear();
    const std::size_t count = std::min(problems.size(), max_shown_problems);
    for (const Diagnostic& problem : std::span(problems).first(count))
      add_diagnostic(*problems_, editor_, problem);
    if (count > 0 && count == problems.size()) return;
    problems_->add<ui::Row>().set_padding(8).add<ui::Label>(
        count == 0 ? "No problems." : concat({"The log has ", problems.size() - count, " more."}),
        "faint");
  }

  void show_state(std::string_view icon, std::string_view color, const std::string& text) {
    state_icon_->set_icon(icon);
    state_icon_->set_style("color", color);
    status_->set_text(text);
  }

  void set_running(bool is_running) {
    is_running_ = is_running;
    build_->set_enabled(!is_running);
    check_->set_enabled(!is_running);
    cancel_->set_enabled(is_running);
    progress_->set_visible(is_running);
    last_good_->set_visible(!is_running);
  }

  Editor& editor_;
  ui::Widget* build_ = nullptr;
  ui::Widget* check_ = nullptr;
  ui::Widget* cancel_ = nullptr;
  ui::Dropdown* target_ = nullptr;
  ui::Dropdown* config_ = nullptr;
  ui::Checkbox* zip_ = nullptr;
  ui::Checkbox* clean_ = nullptr;
  ui::Checkbox* all_steps_ = nullptr;
  ui::Icon* state_icon_ = nullptr;
  ui::Widget* status_ = nullptr;
  ui::ProgressBar* progress_ = nullptr;
  ui::Widget* last_good_ = nullptr;
  ui::Widget* problems_ = nullptr;
  ui::VirtualList* step_list_ = nullptr;
  std::vector<Json> steps_;
  std::vector<std::size_t> listed_steps_;
  std::stop_source job_;
  bool is_running_ = false;
  bool shows_compile_errors_ = false;
};

}  // namespace

void add_build_panel(Editor& editor) {
  const auto panel = std::make_shared<BuildPanel*>();
  editor.add_panel({.id = "build",
                    .title = "Build",
                    .make =
                        [panel](Editor& owner, ui::Widget& root) {
                          auto made = std::make_unique<BuildPanel>(owner, root);
                          *panel = made.get();
                          return made;
                        },
                    .icon = "build"});
  const auto is_idle = [panel] { return *panel != nullptr && !(*panel)->is_running(); };
  editor.add_command({.id = "build.package",
                      .title = "Build a package",
                      .menu = "Build",
                      .shortcut = "Ctrl+B",
                      .icon = "package",
                      .run = [panel] { (*panel)->build(); },
                      .enabled = is_idle});
  editor.add_command({.id = "build.check",
                      .title = "Check the project",
                      .menu = "Build",
                      .shortcut = "F7",
                      .run = [panel] { (*panel)->check(); },
                      .enabled = is_idle});
  editor.add_command({.id = "build.cancel",
                      .title = "Cancel the build",
                      .menu = "Build",
                      .run = [panel] { (*panel)->cancel(); },
                      .enabled = [panel] { return *panel != nullptr && (*panel)->is_running(); }});
}

}  // namespace tw::editor
