#include <algorithm>
#include <atomic>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_play/players.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

#include "builder.hpp"

namespace tw::editor {
namespace {

Diagnostic first_error(const BuildReport& report) {
  const auto found = std::ranges::find(report.diagnostics, Severity::error, &Diagnostic::severity);
  return found != report.diagnostics.end()
             ? *found
             : Diagnostic{.code = "play.not_built", .message = "the game could not be built"};
}

std::string last_line(std::string_view text) {
  while (text.ends_with('\n')) text.remove_suffix(1);
  // A diagnostic's remedy follows it, indented.
  const std::size_t error = text.rfind("error: ");
  if (error != std::string_view::npos) text = text.substr(error, text.find('\n', error) - error);
  return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace

Players::Players(Editor& editor, PlayerChoice choice)
    : editor_(editor),
      choice_(std::move(choice)),
      builder_(std::make_unique<Builder>(editor, [this](const std::string& progress) {
        if (phase_ != PlayPhase::building) return;
        build_progress_ = progress;
        set_phase(phase_);
      })) {}

Players::~Players() {
  // All at once, so that they finish their recordings side by side.
  for (const auto& each : links_) each->stop();
}

void Players::start(PlayPlan plan) {
  stop();
  next_plan_ = std::move(plan);
  go_on();
}

void Players::stop() {
  next_plan_.reset();
  if (phase_ == PlayPhase::idle) return;
  builder_->cancel();
  builder_->set_cooking(false);
  for (const auto& each : links_) each->stop();
  set_phase(PlayPhase::stopping);
}

void Players::go_on() {
  if (phase_ != PlayPhase::idle || !next_plan_) return;
  plan_ = *std::exchange(next_plan_, std::nullopt);
  problem_.reset();
  last_error_.reset();
  build_progress_.clear();
  executable_ = choice_.executable;
  executable_.empty() ? build() : launch_all();
}

void Players::build() {
  set_phase(PlayPhase::building);
  builder_->build([this](const BuildReport& report) {
    if (phase_ == PlayPhase::building && report.ok()) {
      executable_ = report.executable;
      content_ = report.content;
      return launch_all();
    }
    if (phase_ == PlayPhase::building) fail(first_error(report));
    set_phase(PlayPhase::idle);
    go_on();
  });
}

std::vector<std::string> Players::live_flags(std::string recording) const {
  std::vector<std::string> flags{"--record=" + std::move(recording)};
  if (!plan_.scene.empty()) flags.push_back("--scene=" + plan_.scene);
  if (plan_.seed) flags.push_back(concat({"--seed=", *plan_.seed}));
  if (plan_.kind == PlayKind::two_players) {
    flags.insert(flags.end(), {"--net-sim=" + link_conditions, "--net-stats"});
  }
  return flags;
}

void Players::launch_all() {
  if (plan_.files.empty() && make_work_folder(editor_.project())) {
    // There is none to keep before the first run.
    static_cast<void>(real_file_system().rename(recording_path(), recording_path(1)));
  }
  const bool reloads = plan_.kind == PlayKind::alone || plan_.kind == PlayKind::replay;
  std::vector<std::string> flags;
  if (plan_.files.empty()) flags = live_flags(recording_path());
  if (plan_.kind == PlayKind::two_players) flags.emplace_back("--host=127.0.0.1:0");
  if (plan_.ignores_hashes) flags.emplace_back("--ignore-hashes");
  if (reloads) flags.emplace_back("--live");
  if (plan_.files.empty()) launch(flags);
  for (const std::string& file : plan_.files) {
    std::vector<std::string> own_flags = flags;
    own_flags.push_back("--replay=" + file);
    launch(std::move(own_flags));
  }
  if (!links_.empty() && reloads && choice_.executable.empty()) builder_->set_cooking(true);
  set_phase(links_.empty() ? PlayPhase::idle : PlayPhase::running);
}

void Players::launch(std::vector<std::string> flags) {
  const std::size_t index = links_.size();
  flags.push_back("--project=" + editor_.project());
  flags.insert(flags.end(), choice_.flags.begin(), choice_.flags.end());
  if (choice_.executable.empty()) {
    flags.push_back("--content=" + content_);
    if (plan_.kind == PlayKind::two_players || plan_.kind == PlayKind::comparison) {
      flags.emplace_back(index == 0 ? "--window-side=left" : "--window-side=right");
    }
  }
  auto started = PlayerLink::start(
      {.executable = executable_,
       .flags = std::move(flags),
       .on_notice = [this, index](std::string_view name,
                                  const Json& notice) { hear(index, name, notice); },
       .on_output =
           [this, index](std::string_view line) {
             editor_.log("play", concat({label(index), line}));
           },
       .on_end = [this, index](const PlayerEnd& end) { note_end(index, end); },
       .wake =
           [this, is_posted = std::make_shared<std::atomic<bool>>()] {
             if (is_posted->exchange(true)) return;
             editor_.post([this, is_posted] {
               *is_posted = false;
               poll();
             });
           }});
  started ? static_cast<void>(links_.push_back(std::move(*started))) : fail(started.error());
}

void Players::poll() {
  // By index, as what the host says may start its guest.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < links_.size(); ++index) links_[index]->poll();
  if (links_.empty() || !std::ranges::all_of(links_, &PlayerLink::has_ended)) return;
  links_.clear();
  set_phase(PlayPhase::idle);
  go_on();
}

void Players::hear(std::size_t index, std::string_view name, const Json& notice) {
  if (name == "diagnostic") {
    Diagnostic report = read_player_diagnostic(notice.at("diagnostic"));
    if (report.severity == Severity::error) last_error_ = report;
    report.message.insert(0, label(index));
    editor_.log("play", to_string(report));
  }
  if (name != "status" || index != 0 || phase_ != PlayPhase::running) return;
  if (const Json* match = notice.find("match"); match != nullptr && links_.size() == 1) {
    std::vector<std::string> flags =
        live_flags(join_path(editor_.project(), ".tickwork/play-guest.twreplay"));
    flags.push_back("--join=" + match->at("address").as_string());
    launch(std::move(flags));
    if (links_.size() == 1) return stop();
  }
  if (const Json* seed = notice.find("seed"); seed != nullptr && plan_.files.empty()) {
    repeatable_plan_ = plan_;
    repeatable_plan_->seed = seed->as_uint64();
  }
  if (on_status) on_status(notice);
}

void Players::note_end(std::size_t index, const PlayerEnd& end) {
  if (end.crashed) {
    fail({.code = "game.crashed",
          .message = concat({label(index), "the game ", end.description}),
          .remedy = "Your edits are safe, and the recording plays up to the crash."});
  } else if (end.failed && phase_ == PlayPhase::running) {
    fail(last_error_.value_or(
        Diagnostic{.code = "game.failed",
                   .message = concat({label(index), "the game ", end.description}),
                   .remedy = last_line(end.last_output)}));
  }
  if (phase_ == PlayPhase::running) stop();
}

void Players::fail(Diagnostic problem) {
  editor_.report(problem);
  problem_ = std::move(problem);
}

void Players::set_phase(PlayPhase phase) {
  phase_ = phase;
  if (on_change) on_change();
}

PlayerLink* Players::link(std::size_t index) const {
  return phase_ == PlayPhase::running && index < links_.size() ? links_[index].get() : nullptr;
}

std::string Players::recording_path(int age) const {
  return join_path(editor_.project(),
                   age == 0 ? ".tickwork/play.twreplay" : ".tickwork/play-before.twreplay");
}

std::string Players::label(std::size_t index) const {
  if (plan_.kind == PlayKind::two_players) return concat({"player ", index + 1, ": "});
  return plan_.kind == PlayKind::comparison ? concat({file_name(plan_.files.at(index)), ": "}) : "";
}

}  // namespace tw::editor
