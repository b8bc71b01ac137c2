#include "edit_mode_link.hpp"

#include <algorithm>

#include <tickwork/build/service.hpp>

namespace tw::editor::viewport {
namespace {

constexpr double step_seconds = 1.0 / 30;
constexpr double patience_seconds = 15;
/// A player that cannot keep up runs slowly, and not ever further behind.
constexpr double longest_step_seconds = 0.2;

Result<std::string> build_own_player(BuildRequest request, const std::stop_token& stop) {
  BuildService service;
  const std::string project = request.project;
  const Result<BuildReport> report =
      service.submit(std::move(request)).and_then([&](const std::string& job) {
        const std::stop_callback cancel(stop, [&] { service.cancel(project, job); });
        return service.wait(project, job);
      });
  if (!report) return failure(report.error());
  if (report->ok()) return report->executable;
  const auto first = std::ranges::find(report->diagnostics, Severity::error, &Diagnostic::severity);
  if (first != report->diagnostics.end()) return failure(*first);
  return failure({.code = "edit_mode.not_built", .message = "the player was not built"});
}

bool has_marked_behaviour(const Json& schema) {
  const Json* behaviours = schema.find("behaviours");
  return behaviours != nullptr && std::ranges::any_of(behaviours->items(), [](const Json& each) {
           return each.contains("runs_in_edit_mode") && each.at("runs_in_edit_mode") == Json(true);
         });
}

/// With every ID written out, so that the player's entities can be told by them.
Json with_ids(const Node& node) {
  Json entity = node.body;
  if (!node.id.empty() && !entity.contains("id")) {
    // It would otherwise be named after its new ID.
    if (!entity.contains("name") && entity.contains("prefab")) entity.set("name", node.title());
    entity.set("id", node.id);
  }
  if (node.first_child == nullptr) return entity;
  Json& children = entity.set("children", Json::array());
  for (const Node* child = node.first_child; child != nullptr; child = child->next)
    children.push_back(with_ids(*child));
  return entity;
}

Json load_request(const Document& document) {
  Json request = Json::object({{"scene", Json::object({{"entities", Json::array()}})}});
  Json root = with_ids(document.root());
  if (document.kind == DocumentKind::scene) {
    if (Json* entities = root.find("children"))
      request.at("scene").set("entities", std::move(*entities));
    return request;
  }
  root.erase("format");
  root.erase("$schema");
  if (!root.contains("id")) root.set("id", "tw:root");
  request.set("root", root.at("id"));
  request.at("scene").at("entities").push_back(std::move(root));
  return request;
}

}  // namespace

EditModeLink::EditModeLink(Editor& editor, ProjectContent& content, ViewportOptions options)
    : editor_(editor), content_(content), options_(std::move(options)) {
  content.on_change([this] {
    if (content_.folder() != content_folder_) reload();
  });
}

Stage* EditModeLink::stage() const {
  const bool is_current = stage_ != nullptr && &stage_->assets() == content_.assets().get() &&
                          editor_.document() != nullptr &&
                          editor_.document()->path == document_path_;
  return is_current ? stage_.get() : nullptr;
}

void EditModeLink::hear(const Changes& changes) {
  if (changes.schema) {
    is_offered_ = has_marked_behaviour(editor_.schema());
    // The schema is exported again whenever the code changes.
    must_build_ = editor_.schema_state() != "running" && editor_.schema_state() != "failed";
    if (!is_offered_) stage_.reset();
    if (!is_offered_) player_.reset();
  }
  if (changes.schema || changes.document || changes.structure || !changes.entities.empty())
    reload();
}

void EditModeLink::reload() {
  must_load_ = true;
  advance();
}

void EditModeLink::set_enabled(bool enabled) {
  is_enabled_ = enabled;
  player_.reset();
  stage_.reset();
  trouble_.clear();
  must_build_ = must_build_ || executable_.empty();
  reload();
  on_change();
}

void EditModeLink::advance() {
  if (!is_enabled_ || !is_offered_ || is_building_ || editor_.document() == nullptr) return;
  if (must_build_) return build();
  if (executable_.empty() || content_.folder().empty() || !must_load_) return;
  if (player_ == nullptr || player_->has_ended() || content_folder_ != content_.folder()) start();
  if (player_ != nullptr && !player_->is_busy()) load();
}

void EditModeLink::build() {
  must_build_ = false;
  is_building_ = true;
  const auto built = std::make_shared<Result<std::string>>();
  BuildRequest request{.project = editor_.project(),
                       .unsaved_files = editor_.unsaved_texts(),
                       .product = Product::executable,
                       .headless = true};
  editor_.in_background(
      [built, request = std::move(request),
       make = options_.build_player](const std::stop_token& stop) {
        *built = make ? make(stop) : build_own_player(request, stop);
      },
      [this, built] {
        is_building_ = false;
        player_.reset();
        executable_ = built->value_or("");
        if (!*built) give_up(built->error());
        reload();
        on_change();
      });
  on_change();
}

void EditModeLink::start() {
  content_folder_ = content_.folder();
  player_.reset();
  const auto poll = [this] {
    if (player_ != nullptr) player_->poll();
  };
  auto started = PlayerLink::start(
      {.executable = executable_,
       .flags = {"--edit-mode", "--project=" + editor_.project(), "--content=" + content_folder_},
       .on_notice =
           [this](std::string_view /*name*/, const Json& notice) {
             if (notice.contains("message"))
               editor_.log("play", to_string(read_player_diagnostic(notice)));
           },
       .on_output = [this](std::string_view line) { editor_.log("play", line); },
       .on_end =
           [this](const PlayerEnd& end) {
             if (trouble_.empty())
               give_up({.code = "edit_mode.ended", .message = "the game " + end.description});
           },
       .wake = [this, poll] { editor_.post(poll); }});
  if (!started) return give_up(started.error());
  player_ = *std::move(started);
}

void EditModeLink::load() {
  must_load_ = false;
  trouble_.clear();
  if (std::exchange(document_path_, editor_.document()->path) != editor_.document()->path)
    stage_.reset();
  Json request = load_request(*editor_.document());
  request.set("prefabs", content_.edited_prefabs());
  send("load", content_.assets()->with_names(std::move(request)));
}

void EditModeLink::send(std::string_view request, const Json& arguments) {
  asked_at_ = Clock::now();
  player_->request(request, arguments,
                   [this, is_load = request == "load"](const Result<Json>& reply) {
                     if (reply) take(*reply, is_load);
                     // A player's end is reported by itself.
                     if (!reply && reply.error().code != "player.gone") give_up(reply.error());
                     // Not from here, since it may replace the link.
                     if (must_load_) editor_.post([this] { advance(); });
                   });
  watch_for_silence();
}

void EditModeLink::take(const Json& reply, bool is_load) {
  if (is_load) {
    stepped_until_ = Clock::now();
    stage_ = reply.at("behaviours").as_int64() > 0 ? std::make_unique<Stage>(content_.assets())
                                                   : nullptr;
  }
  const bool differs = reply.at("changed").size() + reply.at("gone").size() > 0;
  if (stage_ != nullptr) {
    stage_->mirror(reply);
    if (differs) seconds_ = reply.at("seconds").as_double();
    step_soon();
  }
  if (differs || is_load) on_change();
}

void EditModeLink::step_soon() {
  if (std::exchange(is_step_due_, true)) return;
  editor_.after(step_seconds, [this] {
    is_step_due_ = false;
    if (stage() == nullptr || player_ == nullptr || player_->has_ended() || player_->is_busy())
      return;
    const int rate = content_.assets()->content().settings.tick_rate;
    const auto span_of = [](double seconds) {
      return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    };
    stepped_until_ = std::max(stepped_until_,
                              Clock::now() - span_of(std::max(longest_step_seconds, 1.5 / rate)));
    const auto ticks = (Clock::now() - stepped_until_) / span_of(1.0 / rate);
    if (ticks == 0 || !may_step()) return step_soon();
    stepped_until_ += ticks * span_of(1.0 / rate);
    send("step", Json::object({{"ticks", ticks}}));
  });
}

void EditModeLink::watch_for_silence() {
  if (std::exchange(is_watching_, true)) return;
  editor_.after(1, [this] {
    is_watching_ = false;
    if (player_ == nullptr || !player_->is_busy()) return;
    if (std::chrono::duration<double>(Clock::now() - asked_at_).count() < patience_seconds)
      return watch_for_silence();
    give_up({.code = "edit_mode.no_answer",
             .message = concat({"the game has not answered for ", patience_seconds, " seconds"}),
             .remedy = "Look for a loop that never ends."});
    player_->stop();
  });
}

void EditModeLink::give_up(const Diagnostic& problem) {
  stage_.reset();
  trouble_ = problem.message;
  editor_.log("play", to_string(problem));
  on_change();
}

}  // namespace tw::editor::viewport
