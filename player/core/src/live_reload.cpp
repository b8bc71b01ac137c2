#include "live_reload.hpp"

#if TICKWORK_DEVELOPMENT

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include <tickwork/entity/scene.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/script_asset/script_asset.hpp>
#include <tickwork/script_host/script_host.hpp>

namespace tw {
namespace {

constexpr std::chrono::milliseconds reload_poll_interval{100};

/// What the world's memory and the tick's input are laid out by.
bool has_same_frame(const Content& left, const Content& right) {
  const auto frame_of = [](const Settings& settings) {
    return std::tuple(settings.tick_rate, settings.world_memory_mb, settings.max_players,
                      settings.view_size.x, settings.view_size.y);
  };
  const auto is_same = [](const Action& one, const Action& other) {
    return one.name == other.name && one.kind == other.kind;
  };
  return frame_of(left.settings) == frame_of(right.settings) &&
         std::ranges::equal(left.actions(), right.actions(), is_same);
}

void drop_pixels(Content& content) {
  std::vector<Name> names;
  for (const ImageAsset& image : content.images()) names.push_back(image.name);
  for (const Name name : names) content.add_image({.name = name});
}

class Reloader {
public:
  Reloader(const Host& host, Game& game, Session& session)
      : host_(host), game_(game), session_(session), revision_(host.content_revision) {}

  std::optional<Result<>> poll() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_poll_) return std::nullopt;
    next_poll_ = now + reload_poll_interval;
    const std::uint64_t revision = content_revision(host_.options.content);
    if (revision == 0 || std::exchange(revision_, revision) == revision) return std::nullopt;

    Result<> outcome =
        load_content(host_.options.content, host_.options.project).and_then([&](Content fresh) {
          return adopt(std::move(fresh));
        });
    if (outcome) {
      host_.console.report(
          {.severity = Severity::note,
           .code = "reload.done",
           .message = concat({"the content was reloaded at tick ", session_.tick()})});
    } else {
      outcome.error().severity = Severity::warning;
      outcome.error().message.insert(0, "not reloaded: ");
      host_.console.report(outcome.error());
    }
    return outcome;
  }

private:
  Result<> adopt(Content fresh) {
    Content& content = *host_.live_content;
    if (!has_same_frame(content, fresh)) {
      return failure({.code = "reload.needs_restart",
                      .message = "the actions, tick rate, view size, players or memory changed",
                      .remedy = "Run the game again."});
    }
    const std::uint64_t fingerprint = fresh.fingerprint();
    const bool changes_gameplay = fingerprint != game_.fingerprint.content;
    std::swap(content, fresh);
    const std::uint64_t before = std::exchange(game_.fingerprint.content, fingerprint);
    const std::int64_t tick = session_.tick();
    bool is_touched = false;
    if (Result<> taken = changes_gameplay ? take_up(tick, is_touched) : Result<>(); !taken) {
      std::swap(content, fresh);
      game_.fingerprint.content = before;
      if (is_touched) host_.console.check(take_up(tick, is_touched));
      return taken;
    }
    // A coroutine, a snapshot or a view may still point into the old assets. Those that a view
    // took at its start are kept for good, and the rest until the world is next made anew.
    drop_pixels(fresh);
    if (changes_gameplay && retired_.size() > 1) retired_.resize(1);
    retired_.push_back(std::move(fresh));
    return {};
  }

  /// Brings the session into line with the content. After a failure, `is_touched` says whether the
  /// session may have been left with part of it.
  Result<> take_up(std::int64_t tick, bool& is_touched) {
    const Content& content = *host_.live_content;
    const bool is_replay = session_.is_replay();
    // Scenes can be checked only against the types that the new scripts declare.
    if (!content.stored(ScriptAsset::kind).empty() || had_scripts_) {
      Result<> loaded =
          is_replay ? load_game_scripts(content) : session_.amend(reload_game_scripts);
      if (!loaded) return loaded;
      is_touched = had_scripts_ = true;
    }
    // Also those scenes that are not showing, which would otherwise end the game when they are.
    for (const Diagnostic& problem : check_scenes(content)) {
      if (problem.severity == Severity::error) return failure(problem);
    }
    if (!is_replay) return session_.amend(reload_scene);
    is_touched = true;
    return session_.rerun(tick);
  }

  const Host& host_;
  Game& game_;
  Session& session_;
  std::uint64_t revision_;
  std::chrono::steady_clock::time_point next_poll_;
  std::vector<Content> retired_;
  bool had_scripts_ = !host_.content.stored(ScriptAsset::kind).empty();
};

}  // namespace

LiveReload make_live_reload(const Host& host, Game& game, Session& session) {
  if (host.live_content == nullptr) return {};
  return [reloader = std::make_shared<Reloader>(host, game, session)] { return reloader->poll(); };
}

}  // namespace tw

#else

tw::LiveReload tw::make_live_reload(const Host& /*host*/, Game& /*game*/, Session& /*session*/) {
  return {};
}

#endif
