#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/ui/fields.hpp>

#include "tick_lists.hpp"
#include "track.hpp"

namespace tw::editor {
namespace {

/// "1:02.5"
std::string clock_time(std::int64_t tick, int tick_rate) {
  const std::int64_t tenths = tick * 10 / tick_rate;
  const std::int64_t seconds = tenths / 10 % 60;
  return concat({tenths / 600, seconds < 10 ? ":0" : ":", seconds, '.', tenths % 10});
}

std::string describe_run(const PlayPlan& plan, const TimeStatus& status) {
  if (!status.match.is_null()) {
    return concat({status.is_paused ? "The match goes on meanwhile · " : "", "round trip ",
                   number_of(status.match, "rtt_ms"), " ms · ",
                   number_of(status.match, "loss_percent"),
                   "% lost · rollbacks: ", number_of(status.match, "rollbacks")});
  }
  std::string text;
  for (const std::string& file : plan.files)
    text.append(text.empty() ? "" : " and ") += file_name(file);
  if (!status.hash.empty()) text.append(text.empty() ? "hash " : " · hash ") += status.hash;
  return text;
}

class TimelinePanel final : public DebuggerPanel {
public:
  TimelinePanel(Editor& editor, Debugger& debugger, ui::Widget& root)
      : DebuggerPanel(editor, debugger, root) {
    add_banner();
    add_start_page();
    session_ = &root.add<ui::Column>();
    session_->set_grow().set_height(0);
    add_transport();
    track_ = &session_->add<Track>(debugger);
    session_->add<ui::Separator>();
    auto& lists = session_->add<ui::Row>();
    lists.set_grow().set_height(0).set_gap(0).set_align(ui::Alignment::stretch);
    lists_.emplace(editor, debugger, lists);
    debugger.on_change([this] { show(); });
    show();
  }

private:
  std::function<void()> runner(std::string command) {
    return [this, command = std::move(command)] { editor().run(command); };
  }

  void add_banner() {
    banner_ = &root().add<ui::Row>();
    banner_->set_padding({10, 4, 6, 4}).set_gap(8).set_style("background", "raised");
    banner_->add<ui::Icon>("error", "error");
    problem_ = &add_cell(*banner_, 1, "error");
    problem_->set_id("time.problem");
    remedy_ = &banner_->add<ui::Button>();
    remedy_->set_id("time.remedy");
  }

  void add_start_page() {
    start_page_ = &root().add<ui::Column>();
    start_page_->set_grow()
        .set_gap(10)
        .set_align(ui::Alignment::center)
        .set_justify(ui::Alignment::center);
    progress_ = &start_page_->add<ui::Label>("", "muted");
    starters_ = &start_page_->add<ui::Row>();
    starters_->set_gap(8);
    starters_->add<ui::Button>("Play", runner("play.start")).set_icon("play").add_class("primary");
    starters_->add<ui::Button>("Two players", runner("play.two_players")).set_icon("users");
    starters_->add<ui::Button>("Open a replay…", runner("replay.open")).set_icon("history");
    starters_->add<ui::Button>("Compare two…", runner("replay.compare")).set_icon("diff");
    give_up_ = &start_page_->add<ui::Button>("Cancel", runner("play.stop"));
  }

  void add_transport() {
    auto& bar = session_->add<ui::Row>();
    bar.add_class("toolbar");
    bar.add<ui::IconButton>("skip_back", "First tick (Home)", [this] { debugger().seek(0); });
    bar.add<ui::IconButton>("step_back", "One tick back (F9)", runner("time.back"));
    pause_ = &bar.add<ui::IconButton>("pause", "Pause or go on (F8)", runner("time.pause"));
    pause_->set_id("time.toggle");
    bar.add<ui::IconButton>("step_forward", "One tick on (F10)", runner("time.forward"));
    bar.add<ui::IconButton>("skip_forward", "Last tick (End)",
                            [this] { debugger().seek(INT64_MAX); });
    bar.add<ui::Separator>();
    bar.add<ui::Label>("Tick", "muted");
    tick_ = &bar.add<ui::NumberField>(
        0, ui::NumberRange{.min = 0, .max = 1e15, .step = 1, .whole = true});
    tick_->set_id("time.tick").set_width(76);
    tick_->on_change = [this](double tick) { debugger().seek(static_cast<std::int64_t>(tick)); };
    length_ = &bar.add<ui::Label>("", "muted");
    motion_ = &bar.add<ui::Label>("", "badge");
    motion_->set_id("time.motion");
    take_over_ = &bar.add<ui::Button>("Play from here", runner("time.take_over"));
    take_over_->set_icon("record").set_tooltip(
        "Take the controls at this tick, and forget the ticks after it");
    cancel_ = &bar.add<ui::Button>("Cancel the search", [this] { debugger().cancel(); });
    detail_ = &add_cell(bar, 1, "small faint");
    detail_->set_style("text_align", "end").set_padding({0, 0, 6, 0});
  }

  void show() {
    const TimeStatus& status = debugger().status();
    start_page_->set_visible(!status.has_world);
    session_->set_visible(status.has_world);
    show_problem();
    if (!status.has_world) return show_start_page();
    pause_->set_icon(status.is_paused ? "play" : "pause");
    tick_->set_value(static_cast<double>(debugger().shown_tick()));
    length_->set_text(concat(
        {"of ", status.last_tick, "   ", clock_time(debugger().shown_tick(), status.tick_rate)}));
    motion_->set_text(status.is_paused ? "Paused" : (status.is_live ? "Live" : "Replaying"));
    take_over_->set_visible(debugger().can_take_over());
    cancel_->set_visible(debugger().is_searching());
    detail_->set_text(describe_run(debugger().players().plan(), status));
    track_->redraw();
  }

  void show_start_page() {
    const Players& players = debugger().players();
    const PlayPhase phase = players.phase();
    starters_->set_visible(phase == PlayPhase::idle);
    give_up_->set_visible(phase == PlayPhase::building || phase == PlayPhase::running);
    const std::array<std::string, 4> lines{
        "Every run is recorded, and can be scrubbed back to any tick.",
        "Building the game… " + players.build_progress(),
        debugger().status().match.is_null() ? "Starting…" : "Waiting for the second player…",
        "Stopping…"};
    progress_->set_text(lines.at(static_cast<std::size_t>(phase)));
  }

  void show_problem() {
    const TimeStatus& status = debugger().status();
    const std::optional<Diagnostic> problem =
        status.fault_tick ? std::optional(status.fault) : debugger().players().problem();
    banner_->set_visible(problem.has_value());
    if (!problem) return;
    problem_->set_text(problem->message.substr(0, problem->message.find('\n')));
    problem_->set_tooltip(to_string(*problem));
    PlayPlan plan = debugger().players().plan();
    const auto offer = [this](std::string_view text, std::function<void()> run) {
      remedy_->set_text(text);
      remedy_->on_click = std::move(run);
    };
    if (problem->code == "replay.desync" && !plan.files.empty() && !plan.ignores_hashes) {
      plan.ignores_hashes = true;
      offer("Play its input on today's game", [this, plan] { debugger().players().start(plan); });
    } else if (problem->code == "game.crashed") {
      if (plan.files.empty()) plan.files = {debugger().players().recording_path()};
      plan = {.kind = PlayKind::replay,
              .files = {plan.files.front()},
              .ignores_hashes = plan.ignores_hashes,
              .goes_to_end = true};
      offer("Debug the tick before", [this, plan] { debugger().players().start(plan); });
    } else if (problem->place.line > 0) {
      offer(concat({file_name(problem->place.file), ':', problem->place.line}),
            [this, place = problem->place] { editor().reveal(place); });
    } else {
      offer("Show the log", [this] { editor().show_panel("log"); });
    }
  }

  ui::Widget* banner_ = nullptr;
  ui::Label* problem_ = nullptr;
  ui::Button* remedy_ = nullptr;
  ui::Widget* start_page_ = nullptr;
  ui::Label* progress_ = nullptr;
  ui::Widget* starters_ = nullptr;
  ui::Button* give_up_ = nullptr;
  ui::Widget* session_ = nullptr;
  ui::Button* pause_ = nullptr;
  ui::NumberField* tick_ = nullptr;
  ui::Label* length_ = nullptr;
  ui::Label* motion_ = nullptr;
  ui::Button* take_over_ = nullptr;
  ui::Button* cancel_ = nullptr;
  ui::Label* detail_ = nullptr;
  Track* track_ = nullptr;
  std::optional<TickLists> lists_;
};

}  // namespace

std::unique_ptr<Panel> make_timeline_panel(Editor& editor, Debugger& debugger, ui::Widget& root) {
  return std::make_unique<TimelinePanel>(editor, debugger, root);
}

}  // namespace tw::editor
