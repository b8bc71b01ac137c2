#include <algorithm>
#include <array>

#include <tickwork/inspection/inspector.hpp>
#include <tickwork/timeline/compare.hpp>

#include "arguments.hpp"
#include "change_search.hpp"
#include "freezing.hpp"
#include "listings.hpp"
#include "picture.hpp"
#include "tick_study.hpp"

namespace tw {
namespace {

using inspection::or_refuse;
using inspection::refuse;

constexpr std::size_t max_shown_differences = 2000;
constexpr int max_picture_width = 1024;

using Answer = std::optional<Result<Json>>;

std::function<Answer()> at_once(Json result = Json::object()) {
  return [result = std::move(result)]() mutable { return Answer(std::move(result)); };
}

Answer done_if(bool is_done) { return is_done ? Answer(Json::object()) : std::nullopt; }

Json read_field(Session& session, const Json& arguments) {
  const std::string path = inspection::path_argument(arguments);
  Json result = Json::object({{"tick", session.tick()}, {"path", path}});
  if (std::optional<Json> value = inspection::value_at(session.world(), path)) {
    result.set("value", std::move(*value));
  }
  return result;
}

/// A request that leaves the world as it found it.
struct Reading {
  std::string_view name;
  bool repeats_ticks = false;
  Json (*read)(Session& session, const Json& arguments) = nullptr;
};

constexpr std::array readings{
    Reading{"read", false, read_field},
    Reading{"processes", false,
            [](Session& at, const Json&) { return inspection::list_processes(at.world()); }},
    Reading{"entities", false,
            [](Session& at, const Json&) { return inspection::list_entities(at.world()); }},
    Reading{"study", true, [](Session& at, const Json&) { return inspection::study_tick(at); }},
    Reading{"writer", true, [](Session& at, const Json& arguments) {
              const std::string path = inspection::path_argument(arguments);
              return Json::object({{"writer", inspection::writer_of(at, path)}});
            }}};

}  // namespace

Inspector::Job Inspector::begin(const ChannelRequest& request) {
  struct Verb {
    std::string_view name;
    bool needs_pause = false;
    Job (Inspector::*begin)(const Json& arguments) = nullptr;
  };
  static constexpr std::array verbs{Verb{"pause", false, &Inspector::pause},
                                    Verb{"play", false, &Inspector::play},
                                    Verb{"take_over", false, &Inspector::take_over},
                                    Verb{"seek", false, &Inspector::seek},
                                    Verb{"step", false, &Inspector::step_by},
                                    Verb{"last_change", true, &Inspector::find_last_change},
                                    Verb{"freeze", false, &Inspector::freeze},
                                    Verb{"compare", false, &Inspector::compare},
                                    Verb{"differences", true, &Inspector::differences},
                                    Verb{"picture", true, &Inspector::picture}};
  if (request.name == "cancel") return at_once();
  if (request.name == "status") return at_once(status());
  const auto verb = std::ranges::find(verbs, request.name, &Verb::name);
  const auto reading = std::ranges::find(readings, request.name, &Reading::name);
  if (verb == verbs.end() && reading == readings.end()) {
    std::vector<std::string_view> names{"cancel", "status"};
    for (const Verb& each : verbs) names.push_back(each.name);
    for (const Reading& each : readings) names.push_back(each.name);
    refuse("inspect.unknown_request", concat({"there is no request '", request.name, "'"}),
           suggest_name(request.name, names));
  }
  if (subject() == nullptr) refuse("inspect.no_world", "the match has not begun");
  const bool needs_pause = verb != verbs.end() ? verb->needs_pause : reading->repeats_ticks;
  if (needs_pause && motion_ != Motion::paused) {
    refuse("inspect.not_paused", concat({"'", request.name, "' needs the game to be paused"}));
  }
  if (verb != verbs.end()) return (this->*verb->begin)(request.arguments);
  if (subject()->broken()) refuse("session.broken", "the world is half-way through a failed tick");
  return at_once(reading->read(*subject(), request.arguments));
}

Inspector::Job Inspector::pause(const Json& /*arguments*/) {
  return step_by(Json::object({{"ticks", 0}}));
}

Inspector::Job Inspector::play(const Json& /*arguments*/) {
  resume();
  return at_once();
}

Inspector::Job Inspector::take_over(const Json& /*arguments*/) {
  if (inspected_.match != nullptr || subject()->is_replay()) {
    refuse("inspect.not_live", "only a game that is played alone can go on from its past");
  }
  motion_ = Motion::live;
  return at_once();
}

Inspector::Job Inspector::seek(const Json& arguments) {
  const std::int64_t target = inspection::tick_argument(arguments, "tick");
  or_refuse(hold());
  return [this, target] { return done_if(approach(target)); };
}

Inspector::Job Inspector::step_by(const Json& arguments) {
  const std::int64_t target = std::min(subject()->tick(), subject()->last_tick()) +
                              inspection::tick_argument(arguments, "ticks");
  or_refuse(hold());
  return [this, target] {
    const Session& session = *subject();
    const std::int64_t before = session.tick();
    if (session.is_replay() || target <= session.last_tick()) return done_if(approach(target));
    if (before < session.last_tick()) {
      return done_if(approach(target) && session.tick() < session.last_tick());
    }
    jumped_ = true;
    step();
    return done_if(session.tick() <= before || session.tick() == target);
  };
}

Inspector::Job Inspector::find_last_change(const Json& arguments) {
  Session& session = *subject();
  const std::int64_t last_tick =
      arguments.contains("tick") ? inspection::tick_argument(arguments, "tick") : session.tick();
  return [this, search = inspection::ChangeSearch(session, inspection::path_argument(arguments),
                                                  last_tick)]() mutable {
    jumped_ = true;
    std::optional<Json> found = search.go_on();
    return found ? Answer(std::move(*found)) : std::nullopt;
  };
}

Inspector::Job Inspector::freeze(const Json& arguments) {
  if (inspected_.match != nullptr && match_replay_ == nullptr) {
    refuse("inspect.in_match", "nothing can be frozen in a running match, as the peers would part",
           "Pause first, to freeze things in a replay of it.");
  }
  Session& session = *subject();
  or_refuse(session.intervene(inspection::freezing_change(session.world(), arguments)));
  return at_once();
}

Inspector::Job Inspector::compare(const Json& arguments) {
  const std::string path = inspection::text_argument(arguments, "file");
  if (inspected_.match != nullptr || !subject()->is_replay()) {
    refuse("inspect.not_a_replay", "only a replay can be compared with another");
  }
  or_refuse(hold());
  FileSystem& files = inspected_.files;
  compared_ = or_refuse(Session::replay(inspected_.game, files, or_refuse(read_replay(files, path)),
                                        {.rewind_ticks = all_ticks, .check_hashes = false}));
  const Comparison comparison =
      or_refuse(compare_files(inspected_.game, files, subject()->recording().path, path, [this] {
        channel_.receive();
        return !is_cancelled();
      }));
  Json result = Json::object({{"summary", comparison.summary}, {"fields", Json::array()}});
  if (!comparison.divergence) return at_once(std::move(result));
  result.set("tick", comparison.divergence->tick);
  for (const WrittenField& field : comparison.divergence->fields) {
    result.at("fields").push_back(inspection::field_row(field));
  }
  return [this, result] {
    return approach(result.at("tick").as_int64()) ? Answer(result) : std::nullopt;
  };
}

Inspector::Job Inspector::differences(const Json& /*arguments*/) {
  if (compared_ == nullptr) refuse("inspect.not_compared", "no other replay has been opened");
  return [this]() -> Answer {
    constexpr std::int64_t slice_ticks = 8;
    const std::int64_t tick = subject()->tick();
    const std::int64_t target = std::clamp(tick, compared_->oldest_tick(), compared_->last_tick());
    or_refuse(compared_->seek(std::min(target, compared_->newest_run_tick() + slice_ticks)));
    if (compared_->tick() != target) return std::nullopt;
    Json result = Json::object({{"tick", tick}, {"other_tick", target}, {"fields", Json::array()}});
    for (FieldDifference& difference :
         diff_states(subject()->world().to_json({.cosmetic = false}),
                     compared_->world().to_json({.cosmetic = false}), max_shown_differences)) {
      result.at("fields").push_back(inspection::field_row({.values = std::move(difference)}));
    }
    return Answer(std::move(result));
  };
}

Inspector::Job Inspector::picture(const Json& arguments) {
  const std::int64_t width =
      or_refuse(read_int(inspection::argument(arguments, "width"), "'width'", 1, INT32_MAX));
  if (!inspected_.has_window) refuse("inspect.no_picture", "no window shows this tick");
  picture_width_ = std::min(static_cast<int>(width), max_picture_width);
  return [this] { return std::move(picture_); };
}

void Inspector::take_picture(const Result<ImageAsset>& frame) {
  picture_ = frame.map([this](const ImageAsset& image) {
    return inspection::describe_picture(image, picture_width_);
  });
}

}  // namespace tw
