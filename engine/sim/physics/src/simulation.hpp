#pragma once

#include <algorithm>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/behaviour.hpp>
#include <tickwork/math/sort.hpp>
#include <tickwork/state/value_reader.hpp>

#include "joints.hpp"
#include "moving.hpp"
#include "walker.hpp"

namespace tw::detail {

/// The world's part for the physics of one space. The entities' values are the truth, and the
/// solver is rebuilt from them after a load.
template <class S>
class Simulation {
public:
  static constexpr std::string_view tw_name = Binding<S>::part_name;
  static constexpr int tw_order = 20;

  typename S::Settings settings;
  Vector<Touch> touches;  ///< Sorted.
  TW_FIELDS(settings, touches)

  /// The current world's, made on first use.
  static Simulation& get() {
    World& current = world();
    if (current.find_part<Simulation>() != nullptr) return current.part<Simulation>();
    const typename S::Settings first = project_settings(current.content());
    auto& made = current.part<Simulation>();
    made.settings = first;
    return made;
  }

  /// For a search, which may come from a view. Null if there has never been a body.
  static const Bodies<S>* searchable() {
    if (current_world.writable != nullptr) {
      Simulation& simulation = get();
      if (!simulation.fresh_) simulation.refresh();
    }
    const auto* found = viewed_world().find_part<Simulation>();
    return found != nullptr && found->bodies_.solver != nullptr ? &found->bodies_ : nullptr;
  }

  /// With a solver that has the settings.
  Bodies<S>& bodies() {
    if (bodies_.solver != nullptr && same_settings(settings, given_)) return bodies_;
    check_settings<S>(settings);
    require_solver();
    if (bodies_.metre != Binding<S>::metre(settings)) start_afresh();
    if (bodies_.solver == nullptr) bodies_.solver = Solver<S>::make(settings);
    bodies_.metre = Binding<S>::metre(settings);
    bodies_.solver->configure(settings);
    bodies_.changed = true;
    given_ = settings;
    return bodies_;
  }

  void refresh() {
    bodies().sync_all();
    fresh_ = world().stepping();
  }

  void tw_phase(World& /*world*/, Phase phase) {
    if (phase == Phase::physics) step();
    if (phase == Phase::end && settings.exact_saves) rebuild_as_a_load_would();
    fresh_ = false;
  }

  void tw_loaded(World& /*world*/, ValueReader& /*reader*/, const Json& /*json*/) {
    tw::sort(touches);
    refresh();
    bodies_.changed = false;
  }

private:
  static void require_solver() {
    if (Solver<S>::make != nullptr) return;
    fail("physics.not_enabled", {"this game was built without physics in ", Binding<S>::name},
         {R"(Add "physics": {")", Binding<S>::name, R"(": {}} to project.json.)"}, {});
  }

  static typename S::Settings project_settings(const Content& content) {
    require_solver();
    typename S::Settings found;
    if (const Json* json = content.data(Binding<S>::settings_asset)) {
      ValueReader reader;
      reader.read(type_of<typename S::Settings>(), *json, &found, Binding<S>::name);
      if (!reader.ok()) {
        const Diagnostic& problem = reader.problems().front();
        fail(problem.code, {"in project.json's 'physics', ", problem.message}, {problem.remedy},
             {});
      }
    }
    check_settings<S>(found);
    return found;
  }

  static bool same_settings(const typename S::Settings& a, const typename S::Settings& b) {
    return a.gravity == b.gravity && a.iterations == b.iterations && a.substeps == b.substeps &&
           Binding<S>::metre(a) == Binding<S>::metre(b);
  }

  void start_afresh() {
    bodies_.clear();
    fresh_ = false;
  }

  void rebuild_as_a_load_would() {
    refresh();
    if (!bodies_.changed) return;
    for (const Slot<S>* slot : bodies_.slots) {
      if (slot->kind == BodyKind::dynamic)
        slot->body->asleep = bodies_.solver->asleep(slot->handle);
    }
    start_afresh();
    refresh();
    bodies_.changed = false;
  }

  /// Whether a step could do nothing. Skipping it spares the rebuild that would follow.
  [[nodiscard]] bool is_still() const {
    return !bodies_.changed && bodies_.joints.empty() &&
           std::ranges::all_of(bodies_.slots, [](const Slot<S>* slot) {
             return slot->built.kind == BodyKind::static_ ||
                    (slot->built.kind == BodyKind::dynamic && slot->built.asleep);
           });
  }

  /// Then the solver is not stepped at all, so that a pause changes nothing.
  [[nodiscard]] bool all_that_moves_is_paused() const {
    bool any = false;
    for (const Slot<S>* slot : bodies_.slots) {
      if (slot->built.kind == BodyKind::static_) continue;
      if (!slot->paused) return false;
      any = true;
    }
    return any;
  }

  void step() {
    refresh();
    if (edit_mode() || all_that_moves_is_paused()) return;
    const float seconds = tick_seconds();
    TouchLog<S> log(bodies_, touches);
    solve(seconds, log);
    Vector<Slot<S>*> triggers;
    for (Slot<S>* slot : bodies_.slots) {
      if (slot->trigger) triggers.push_back(slot);
      if (slot->character == nullptr || slot->paused) continue;
      Walker<S>(bodies_, *slot, settings.gravity, seconds).step(log);
    }
    for (Slot<S>* trigger : triggers) {
      // Its parent may just have moved.
      const Pose<S> pose = Binding<S>::standing(trigger->entity).pose;
      if (pose != trigger->pose) bodies_.move_to(*trigger, pose);
      log.add_visitors(*trigger);
    }
    log.publish();
    for (Slot<S>* slot : bodies_.slots) slot->stirred = slot->teleported = false;
  }

  void solve(float seconds, TouchLog<S>& log) {
    Solver<S>& solver = *bodies_.solver;
    for (Slot<S>* slot : bodies_.slots) bodies_.freeze_if_paused(*slot);
    sync_joints(bodies_);
    const Vector<Slot<S>*> pushed = begin_step(bodies_, seconds);
    if (settings.exact_saves && pushed.empty() && is_still()) return;
    bodies_.changed = true;
    const bool reports = std::ranges::any_of(bodies_.slots, &BodyTag::reports);
    const float substep_seconds = seconds / static_cast<float>(settings.substeps);
    for (int substep = 0; substep < settings.substeps; ++substep) {
      for (Slot<S>* slot : pushed) {
        solver.push(slot->handle, slot->body->force, slot->body->torque, substep_seconds);
      }
      solver.step(substep_seconds);
      if (!reports) continue;
      solver.visit_contacts([&](const BodyTag& a, const BodyTag& b, typename S::Vec point,
                                typename S::Vec normal) { log.add_contact(a, b, point, normal); });
    }
    end_step(bodies_);
    if (settings.exact_saves) put_the_slow_to_sleep(bodies_);
    read_joints(bodies_, substep_seconds);
  }

  Bodies<S> bodies_;
  typename S::Settings given_;
  bool fresh_ = false;  ///< Whether the solver has been brought up to date in this pass.
};

}  // namespace tw::detail
