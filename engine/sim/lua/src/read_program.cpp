// Turns the scripts' declarations into the engine's descriptions of types.

#include <algorithm>
#include <set>

#include <tickwork/entity/erased.hpp>
#include <tickwork/process/mailbox.hpp>

#include "commands.hpp"
#include "entity_hooks.hpp"
#include "fields.hpp"
#include "process_hooks.hpp"
#include "program.hpp"
#include "references.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

constexpr std::uint32_t max_key_count = 256;
const std::uint32_t first_key_slot = erased::reserve_key_slots(max_key_count);

struct MailboxSettings {
  int capacity = 16;
  Vector<Name> keep_only_newest;
  bool one_slot = false;
  TW_FIELDS(capacity, keep_only_newest, one_slot)
};

using HookNames = std::span<const std::string_view>;

class ProgramReader {
public:
  ProgramReader(lua_State* state, Program& program, Place& place)
      : state_(state), program_(program), place_(place) {}

  void read() {
    // The later ones name the earlier.
    read_each(Kind::message, &ProgramReader::read_message);
    read_each(Kind::model, &ProgramReader::read_model);
    program_.index_catalogue();
    read_each(Kind::process, &ProgramReader::read_process);
    read_each(Kind::state, &ProgramReader::read_state);
    read_each(Kind::action, &ProgramReader::read_action);
    read_each(Kind::behaviour, &ProgramReader::read_behaviour);
    read_each(Kind::installer, &ProgramReader::read_installer);
    read_each(Kind::key, &ProgramReader::read_key);
    read_each(Kind::tag, &ProgramReader::read_tag);
    read_each(Kind::shared, &ProgramReader::read_shared);
    read_each(Kind::command, &ProgramReader::read_command);
    std::ranges::for_each(program_.processes, &complete_process);
    std::ranges::sort(program_.shared_objects, {}, [](auto* each) { return each->type.name; });
    program_.index_catalogue();
  }

private:
  void read_each(Kind kind, void (ProgramReader::*read_one)()) {
    const int top = lua_gettop(state_);
    for (number_ = 1; number_ <= declaration_count(state_); ++number_) {
      declaration_ = declaration_numbered(state_, number_);
      if (declaration_.kind != kind) continue;
      name_ = Name::intern(declaration_.name).text();
      place_ = {.file = std::string(declaration_.file), .line = declaration_.line};
      if (!names_.emplace(kind == Kind::tag ? Kind::key : kind, declaration_.owner, name_).second) {
        fail("lua.duplicate", {"the ", name_of(kind), " '", name_, "' is declared twice"},
             {"Declare it in one script, and require that from the other."});
      }
      push_declared_table(state_, number_);
      table_ = lua_gettop(state_);
      (this->*read_one)();
      lua_settop(state_, top);
    }
  }

  /// Pushes it, and is false if that is nil.
  bool has(const char* setting) { return lua_getfield(state_, table_, setting) != LUA_TNIL; }

  template <class T>
  T setting(const char* name) {
    T value{};
    if (has(name)) read_value(state_, -1, spot_at(type_of<T>(), &value), {name});
    lua_pop(state_, 1);
    return value;
  }

  std::vector<FieldPlan> fields(const char* setting, std::string_view type_name,
                                Strings strings = Strings::text) {
    has(setting);
    std::vector<FieldPlan> plans = plan_fields(state_, -1, type_name, strings);
    lua_pop(state_, 1);
    return plans;
  }

  const Layout& record(const char* setting, std::string_view type_name) {
    return layout_for({.name = type_name,
                       .role = name_of(declaration_.kind),
                       .fields = fields(setting, type_name)});
  }

  /// Null if it has no fields.
  TypeRef record_or_none(const char* setting, std::string_view type_name) {
    return fields(setting, type_name).empty() ? nullptr : record(setting, type_name).ref;
  }

  int number_function(FunctionSource source) {
    source.declaration = number_;
    program_.functions.push_back(std::move(source));
    return static_cast<int>(program_.functions.size());
  }

  Declared with_hooks(HookNames names) {
    Declared declared{.number = number_, .name = name_};
    for (std::size_t index = 0; index < names.size(); ++index) {
      const std::string name(names[index]);
      if (has(name.c_str())) {
        if (!lua_isfunction(state_, -1)) fail_wrong_type(state_, -1, {name}, "a function");
        declared.hooks.at(index) = number_function({.name = name});
      }
      lua_pop(state_, 1);
    }
    return declared;
  }

  /// For a kind that has no methods, where any other function is a slip.
  void require_only(HookNames names) {
    for (lua_pushnil(state_); lua_next(state_, table_) != 0; lua_pop(state_, 1)) {
      const std::string_view name = text_argument(state_, -2, "the name of a hook");
      if (!lua_isfunction(state_, -1) || std::ranges::find(names, name) != names.end()) continue;
      fail("lua.unknown_hook",
           {"the ", name_of(declaration_.kind), " ", name_, " cannot have a function '", name, "'"},
           {suggest_name(name, names)});
    }
  }

  Declared& keep(const Layout& layout, HookNames names) {
    Declared& kept = program_.declared[&layout.type] = with_hooks(names);
    kept.layout = &layout;
    return kept;
  }

  /// For a kind whose one job is its first hook.
  const Layout& keep_with_first_hook(std::string_view type_name, HookNames names) {
    require_only(names);
    const Layout& layout = record("fields", type_name);
    if (keep(layout, names).hooks[0] == 0) {
      fail("lua.missing_hook",
           {"the ", name_of(declaration_.kind), " ", name_, " has no function '", names[0], "'"});
    }
    return layout;
  }

  void require_new(Name category) const {
    if (find_in_catalogue(category, name_) == nullptr) return;
    fail("lua.duplicate", {"the game's C++ has a ", category, " called '", name_, "' already"},
         {"Rename one of them."});
  }

  void list(Name category, TypeRef type, const void* details,
            CatalogueEntry::SchemaWriter write_schema = nullptr) {
    require_new(category);
    program_.own_entries.emplace_back(category, name_, type, details, write_schema);
  }

  void read_handlers(HandlerList& handlers) {
    has("on");
    const int table = lua_gettop(state_);
    if (!lua_istable(state_, table)) fail_wrong_type(state_, table, {"on"}, "a table");
    push_ordered_keys(state_, table);
    for (lua_Integer at = 1; lua_rawgeti(state_, table + 1, at) != LUA_TNIL; ++at) {
      const std::string name(text_argument(state_, -1, "the name of a message"));
      if (lua_rawget(state_, table) != LUA_TFUNCTION) {
        fail_wrong_type(state_, -1, {name}, "a function");
      }
      move_to_function();
      handlers.entries.push_back(
          {.filter = program_.filter_named(name),
           .function = number_function({.from = FunctionSource::From::handler, .name = name})});
    }
  }

  /// Pops a function, and makes its place that of any fault.
  void move_to_function() {
    lua_Debug function{};
    lua_getinfo(state_, ">S", &function);
    if (function.linedefined > 0) place_ = {function.short_src, function.linedefined};
  }

  void read_message() {
    LayoutPlan plan{
        .name = name_, .role = "message", .fields = fields("fields", name_, Strings::name)};
    for (const FieldPlan& field : plan.fields) {
      if (is_simple_type(field.type()) && field.type().kind != TypeKind::text) continue;
      fail("lua.bad_message", {"a message cannot hold '", field.name, "', a ", field.type().name},
           {"It holds numbers, names, vectors and handles. Send a handle to whatever has the "
            "rest."});
    }
    const Layout& layout = layout_for(std::move(plan));
    if (layout.type.size_bytes > max_message_bytes) {
      fail("lua.bad_message",
           {"the fields of ", name_, " take more than ", max_message_bytes - sizeof(RecordHead),
            " bytes"},
           {"A number or an entity takes 4, a vec2 or a process 8, and a name 16."});
    }
    const auto family = setting<Name>("family");
    program_.messages.push_back({.name = name_,
                                 .id = name_id(name_),
                                 .family = family.text(),
                                 .family_id = family.id(),
                                 .type = layout.ref});
    list("message", layout.ref, &program_.messages.back(), &detail::write_message_schema);
  }

  FieldPlan read_mailbox() {
    const auto wanted = setting<MailboxSettings>("mailbox");
    for (const Name name : wanted.keep_only_newest) {
      static_cast<void>(program_.entry_named("message", name.text()));
    }
    if (wanted.capacity < 1) fail("lua.wrong_type", {"a mailbox must hold at least one message"});
    Value value(type_of<Mailbox>());
    *static_cast<Mailbox*>(value.get()) =
        wanted.one_slot ? Mailbox::one_slot() : Mailbox(wanted.capacity);
    const Spot newest_only = find_field({&value.type(), value.get()}, "newest_only");
    newest_only.type->assign(newest_only.value, &wanted.keep_only_newest);
    return {.name = "mailbox", .type = &type_of<Mailbox>, .initial = std::move(value)};
  }

  void read_process() {
    LayoutPlan plan{.shape = Shape::process, .name = name_, .fields = fields("fields", name_)};
    if (has("mailbox")) {
      std::erase_if(plan.fields, [](const FieldPlan& field) { return field.name == "mailbox"; });
      plan.fields.push_back(read_mailbox());
    }
    const Layout& layout = layout_for(std::move(plan));
    ScriptProcess& process = program_.processes.emplace_back();
    processes_[number_] = &process;
    Declared& declared = keep(layout, process_hook_names);
    declared.members = number_function(
        {.from = FunctionSource::From::members, .layout = &layout, .process = &process});
    process.program = &program_;
    process.declared = &declared;
    process.default_mask = setting<Mask>("mask");
    process.arguments_init.value = record_or_none("arguments", concat({name_, "_arguments"}));
    if (name_ == "Bucket") fail("lua.duplicate", {"the engine has a process called 'Bucket'"});
    list("process", layout.ref, static_cast<const ProcessType*>(&process),
         &detail::write_process_schema);
    read_handlers(process.on);
  }

  void read_state() {
    require_only(state_hook_names);
    ScriptProcess& process = *processes_.at(declaration_.owner);
    const std::string type_name = concat({process.declared->name, '_', name_});
    ScriptState& state = process.states.emplace_back();
    state.declared = with_hooks(state_hook_names);
    state.fields = record_or_none("fields", type_name);
    state.arguments = record_or_none("arguments", type_name + "_arguments");
    for (const Field& field : process.declared->layout->fields) {
      if (state.fields == nullptr) break;
      if (std::ranges::count(state.fields().fields, field.name, &Field::name) == 0) continue;
      fail("lua.duplicate", {"both ", name_, " and its process have a field '", field.name, "'"});
    }
    read_handlers(state.on);
  }

  void read_action() {
    ScriptProcess& process = *processes_.at(declaration_.owner);
    for (const std::string_view own : {"init", "init_with_arguments", "init_from_entity"}) {
      if (name_ == own) fail("lua.duplicate", {"every process has an action '", own, "'"});
    }
    const Layout& layout =
        keep_with_first_hook(concat({process.declared->name, '_', name_}), action_hook_names);
    process.actions.push_back({.name = name_, .value = layout.ref, .run = &run_script_action});
  }

  void read_behaviour() {
    const Layout& layout = record("fields", name_);
    Declared& declared = keep(layout, behaviour_hook_names);
    declared.members = number_function({.from = FunctionSource::From::members, .layout = &layout});
    require_new("behaviour");
    detail::BehaviourType type = behaviour_type_for(declared);
    type.runs_in_edit_mode = setting<bool>("runs_in_edit_mode");
    program_.own_behaviours.emplace_back(type);
  }

  void read_installer() {
    const Layout& layout = keep_with_first_hook(name_, installer_hook_names);
    program_.installers.push_back({.name = name_, .install = &run_script_installer});
    list("installer", layout.ref, &program_.installers.back());
  }

  void add_key(Name category, const detail::ValueType* values) {
    if (program_.own_keys.size() == max_key_count) {
      fail("lua.too_many_types", {"scripts may declare ", max_key_count, " keys and tags"});
    }
    const auto slot = first_key_slot + static_cast<std::uint32_t>(program_.own_keys.size());
    program_.own_keys.push_back({.name = Name::intern(name_), .value_type = values, .slot = slot});
    list(category, values != nullptr ? values->type : nullptr, &program_.own_keys.back());
  }

  void read_key() {
    has("value");
    FieldPlan field = plan_field(state_, -1, name_, name_);
    if (field.use != FieldUse::normal) {
      fail("lua.bad_key", {"a key cannot be cosmetic or unverified"},
           {"Make its value a record, and mark the fields of that."});
    }
    // A wrapper gives it a default of its own, and is not seen in JSON or the schema.
    LayoutPlan plan{.shape = Shape::wrapper, .name = "Value"};
    plan.fields.push_back(std::move(field));
    add_key("key", &program_.value_types.emplace_back(value_type_for(layout_for(std::move(plan)))));
  }

  void read_tag() { add_key("tag", nullptr); }

  void read_shared() {
    const Layout& layout = record("fields", name_);
    program_.shared_objects.push_back(&layout);
    list("shared_object", layout.ref, &layout);
  }

  void read_model() {
    const Layout& layout = model_layout_for(name_, fields("fields", name_));
    list("model", layout.ref, &layout.root);
  }

  void read_command() {
    const Layout& layout = keep_with_first_hook(name_, command_hook_names);
    has("model");
    std::string_view model = model_name_at(state_, -1);
    if (model.empty()) model = text_argument(state_, -1, "a command's model, or its name,");
    const auto& root =
        *static_cast<const modelling::RootType*>(program_.entry_named("model", model).details);
    program_.commands.push_back(command_type_for(program_.declared_for(layout), root));
    program_.commands.back().from_players = setting<bool>("from_players");
    list("command", layout.ref, &program_.commands.back(), &modelling::write_command_schema);
  }

  lua_State* state_;
  Program& program_;
  Place& place_;
  std::set<std::tuple<Kind, int, std::string_view>> names_;
  std::map<int, ScriptProcess*> processes_;

  // Of the declaration that is being read.
  int number_ = 0;
  Declaration declaration_;
  std::string_view name_;
  int table_ = 0;
};

}  // namespace

void read_program(lua_State* state, Program& program, Place& place) {
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  ProgramReader(state, program, place).read();
}

}  // namespace tw::lua
