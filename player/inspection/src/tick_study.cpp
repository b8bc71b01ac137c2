#include "tick_study.hpp"

#include <array>

#include <tickwork/process/message.hpp>
#include <tickwork/process/traced_message.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/path_syntax.hpp>
#include <tickwork/timeline/writers.hpp>

#include "arguments.hpp"

namespace tw::inspection {
namespace {

constexpr std::size_t max_studied_rows = 2000;
constexpr std::size_t max_examined_changes = 50'000;

class EventCollector final : public Observer {
public:
  void on_event(TraceLevel level, const HookOwner& owner, TextPieces text) override {
    constexpr std::array kinds{"note", "transition", "message", "hook"};
    if (++count > max_studied_rows) return;
    Json event = Json::object({{"kind", kinds.at(static_cast<std::size_t>(level))},
                               {"owner", to_string(owner)},
                               {"name", owner.name},
                               {"text", concat(text)}});
    if (const Message* message = traced_message()) {
      event.set("fields", to_json(message->type()->type(), message->payload()));
    }
    events.push_back(std::move(event));
  }

  Json events = Json::array();
  std::size_t count = 0;
};

/// The engine's own clocks, when they only ran on, would bury what the tick really did.
bool is_only_time_passing(const FieldDifference& change) {
  if (change.path == "tick") return true;
  if (!change.before || !change.after || !change.before->is_number() ||
      !change.after->is_number()) {
    return false;
  }
  const double step = change.after->as_double() - change.before->as_double();
  std::string_view field = change.path;
  const auto part = path_syntax::take_step<std::string>(field, true);
  if (!part || !path_syntax::take_step<std::string>(field, false)) return false;
  if (part->key == "entities") {
    return (field == ".sprite.age_ticks" && step == 1) ||
           (field == ".animator.progress" && step > 0);
  }
  if (part->key == "alarms") return field.ends_with("].ticks_left") && step == -1;
  return part->key == "processes" && field.starts_with(".wait.") && field.ends_with(".ticks") &&
         step == -1;
}

/// Gives the state after it, and leaves the world as it was.
Json observe_next_tick(Session& session, Observer& observer) {
  World& world = session.world_for_guessing();
  const Snapshot before = world.snapshot();
  const ObserveWith observing(world, &observer);
  const Result<> stepped = world.step(session.recording().input_of(world.tick() + 1));
  Json after = stepped ? world.to_json() : Json();
  forget_reports(world);
  world.restore(before);
  or_refuse(stepped);
  return after;
}

}  // namespace

Json study_tick(Session& session) {
  const std::int64_t tick = session.tick();
  EventCollector collector;
  Json changes = Json::array();
  std::size_t change_count = 0;
  if (tick > session.oldest_tick()) {
    or_refuse(session.seek(tick - 1));
    const Json before = session.world().to_json();
    const Json after = observe_next_tick(session, collector);
    or_refuse(session.seek(tick));
    for (FieldDifference& change : diff_states(before, after, max_examined_changes)) {
      if (is_only_time_passing(change) || ++change_count > max_studied_rows) continue;
      changes.push_back(field_row({.values = std::move(change)}));
    }
  }
  Json study = Json::object(
      {{"tick", tick}, {"event_count", collector.count}, {"change_count", change_count}});
  study.set("events", std::move(collector.events));
  study.set("changes", std::move(changes));
  return study;
}

std::string writer_of(Session& session, const std::string& path) {
  return or_refuse(session.writers_of({&path, 1})).front();
}

Json field_row(const WrittenField& field) {
  Json row = Json::object({{"path", field.values.path}});
  if (field.values.before) row.set("before", *field.values.before);
  if (field.values.after) row.set("after", *field.values.after);
  if (!field.writer.empty()) row.set("writer", field.writer);
  return row;
}

}  // namespace tw::inspection
