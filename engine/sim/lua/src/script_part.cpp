#include "script_part.hpp"

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/state/world.hpp>

#include "program.hpp"
#include "view_data.hpp"

namespace tw::lua {

ScriptPart::ScriptPart() : program_(&current_program()) {
  for (const Layout* layout : program_->shared_objects) objects_.emplace_back(layout->type);
}

Vm& ScriptPart::vm() {
  if (vm_ != nullptr) return *vm_;
  if (program_ != &current_program()) fail_stale_world();
  Vm* made = world_new<Vm>(&world().memory(), program_->limits);
  if (std::optional<Diagnostic> problem = start_program(*made, *program_)) {
    const AllowHeap allow;
    throw Fault(std::move(*problem));
  }
  return *(vm_ = made);
}

const Value* ScriptPart::find_object(std::string_view name) const {
  for (const Value& object : objects_) {
    if (object.type().name == name) return &object;
  }
  return nullptr;
}

void ScriptPart::tw_phase(World& /*stepped*/, Phase phase) {
  if (vm_ == nullptr) return;
  if (vm_->is_broken) {
    fail("world.full", {"the world filled up while a script's variables were being closed"},
         {"Raise world_memory_mb in project.json."});
  }
  if (phase == Phase::input) vm_->begin_tick();
}

void ScriptPart::tw_hash(StateHasher& hasher) const {
  for (const Value& object : objects_) object.type().hash(hasher, object.get());
}

void ScriptPart::tw_write(ValueWriter& writer) const {
  writer.begin_object();
  for (const Value& object : objects_) {
    writer.key(object.type().name);
    writer.write(object.type(), object.get());
  }
  writer.end_object();
}

void ScriptPart::tw_read(ValueReader& reader, const Json& json) {
  if (!reader.expect_object(json)) return;
  for (const Value& object : objects_) {
    const Json* saved = json.find(object.type().name);
    if (saved != nullptr) reader.read(object.type(), *saved, object.get(), object.type().name);
  }
}

Vm& world_vm() { return shared<ScriptPart>().vm(); }

Spot shared_object(lua_State* state, std::string_view name) {
  const auto* part = viewed_world().find_part<ScriptPart>();
  const Value* object = part != nullptr ? part->find_object(name) : nullptr;
  if (object != nullptr) return {&object->type(), object->get()};
  // A view can come before the world's first script.
  const Type& type = program_of(state).entry_named("shared_object", name).type();
  return {&type, vm_of(state).view->default_of(type)};
}

}  // namespace tw::lua
