#include <tickwork/json/json.hpp>
#include <tickwork/reactive/callback.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/value_reader.hpp>

namespace tw::detail {
namespace {

struct CallTarget {
  bool alive = false;
  void* self = nullptr;
};

/// Only an edited save, or one from other code, can fail this.
void require_fit(const RegisteredCallback& callback, bool fits) {
  if (fits) return;
  fail("callback.mismatch", {callback.name, " does not fit what a save subscribed it to"},
       {"Its owner, parameter or result has changed. Migrate the save."});
}

CallTarget find_target(const Listener& listener) {
  const RegisteredCallback& callback = *listener.callback;
  const Owner& owner = listener.owner;
  if (owner.behaviour().serial != 0) {
    const FoundBehaviour found = find_behaviour(owner.behaviour());
    if (found.behaviour == nullptr) return {};
    require_fit(callback, !callback.of_process && callback.owner_type == found.type->name.text());
    return {true, found.behaviour};
  }
  if (const ProcessBase* process = owner.process().read()) {
    require_fit(callback, callback.of_process && callback.owner_type == process->type().name);
    return {true, const_cast<ProcessBase*>(process)};
  }
  if (!owner.entity().alive()) return {};
  require_fit(callback, callback.owner_type.empty());
  return {true};
}

HookOwner describe_listener(const Hook& hook) {
  const auto& listener = *static_cast<const Listener*>(hook.context);
  const std::string_view type = listener.callback->owner_type;
  return {.type = type.empty() ? "entity" : type,
          .name = listener.owner.entity().name().text(),
          .id = listener.owner.entity().raw()};
}

}  // namespace

RegisteredCallback::RegisteredCallback(const CallbackType& callback) noexcept
    : CallbackType(callback),
      name(Name::intern(concat({owner_type, owner_type.empty() ? "" : "::", function}))),
      entry("callback", name.text(), nullptr, this) {}

bool Listener::notify(const void* value, const void* value_token) const {
  const CallTarget target = find_target(*this);
  if (!target.alive) return false;
  require_fit(*callback,
              (callback->value_token == nullptr || callback->value_token == value_token) &&
                  callback->result_token == type_token<void>);
  const char* hook_name =
      callback->name.text().data() + callback->name.text().size() - callback->function.size();
  auto call = [&] { callback->call(target.self, owner.entity(), value, nullptr); };
  if (callback->of_process) {
    tw::run_as_hook(owner.process(), hook_name, call);
  } else {
    world().run_hook({hook_name, this, &describe_listener}, call);
  }
  return true;
}

bool Listener::evaluate(void* result, const void* result_token) const {
  if (callback == nullptr) return owner.alive();
  const CallTarget target = find_target(*this);
  if (!target.alive) return false;
  require_fit(*callback,
              callback->value_token == nullptr && callback->result_token == result_token);
  callback->call(target.self, owner.entity(), nullptr, result);
  return true;
}

void Listener::tw_hash(StateHasher& hasher) const {
  hasher.add(owner);
  hasher.add(callback != nullptr ? callback->name : Name());
}

void Listener::tw_write(ValueWriter& writer) const {
  writer.begin_object();
  if (callback != nullptr) writer.member("callback", callback->name);
  writer.member("owner", owner);
  writer.end_object();
}

void Listener::tw_read(ValueReader& reader, const Json& json) {
  *this = {};
  if (!reader.expect_object(json)) return;
  Name name;
  reader.member(json, "owner", owner);
  reader.member(json, "callback", name);
  if (name.empty()) return;
  if (const CatalogueEntry* entry = find_in_catalogue("callback", name.id())) {
    callback = static_cast<const RegisteredCallback*>(entry->details);
  } else {
    reader.error(json, "callback.unknown", {"the game has no callback '", name, "'"},
                 {suggest_from_catalogue("callback", name.text())});
  }
}

}  // namespace tw::detail
