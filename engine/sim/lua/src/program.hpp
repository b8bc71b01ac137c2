// What one set of scripts declares, in the forms that the engine runs.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/installer.hpp>
#include <tickwork/lua/scripts.hpp>
#include <tickwork/process/process.hpp>

#include "declarations.hpp"
#include "layout.hpp"

namespace tw::lua {

/// Making tables of data may take more than a tick is allowed.
inline constexpr std::int64_t least_loading_instructions = 20'000'000;

/// One declaration. A function goes by its number in `Kept::functions`, and 0 means none.
struct Declared {
  int number = 0;
  std::string_view name;
  const Layout* layout = nullptr;
  std::array<int, 7> hooks{};  ///< In the order of its kind's names for them.
  int members = 0;             ///< For `Self::members`.
  std::size_t behaviour = 0;   ///< Its place in `Program::behaviours`, if it is one.
};

struct HandlerList {
  struct Entry {
    detail::MessageFilter filter;
    int function = 0;
  };
  std::vector<Entry> entries;
  std::deque<detail::Listed<detail::Handler>> listed;
  detail::Handlers first = nullptr;
};

struct ScriptState : detail::StateType {
  Declared declared;
  HandlerList on;
};

struct ScriptProcess : ProcessType {
  const Program* program = nullptr;
  const Declared* declared = nullptr;
  HandlerList on;
  detail::ActionType arguments_init;
  detail::ProcessLists own_lists;
  std::deque<ScriptState> states;  ///< In the order of declaring.
  std::deque<detail::ActionType> actions;
  std::deque<detail::Listed<const detail::StateType*>> listed_states;
  std::deque<detail::Listed<const detail::ActionType*>> listed_actions;
};

/// Where each Lua state finds one of the numbered functions.
struct FunctionSource {
  enum class From : std::uint8_t { hook, handler, members };
  From from = From::hook;
  int declaration = 0;
  std::string name;
  const Layout* layout = nullptr;
  const ScriptProcess* process = nullptr;
};

/// Once it has been in use it is never freed, as worlds and snapshots point into it.
struct Program {
  /// Null if the game has none. C++ types are found too.
  [[nodiscard]] const CatalogueEntry* find(Name category, std::string_view name) const;
  /// Faults if the game has none.
  [[nodiscard]] const CatalogueEntry& entry_named(Name category, std::string_view name) const;
  /// Also a tag, a built-in key, or one of the project's file.
  [[nodiscard]] std::optional<AnyKey> find_key(std::string_view name) const;
  /// Null unless the type is the `fields` of one of its declarations.
  [[nodiscard]] const Declared* find_declared(const Type& fields) const;
  /// Faults if the type is of earlier scripts.
  [[nodiscard]] const Declared& declared_for(const Layout& layout) const;
  [[nodiscard]] std::size_t behaviour_number(const detail::BehaviourType& type) const;
  /// A message's type, a family or "any". Faults on another name.
  [[nodiscard]] detail::MessageFilter filter_named(std::string_view name) const;

  /// Notes what the catalogue now holds, for the functions above.
  void index_catalogue();
  void enter_catalogue() const;
  void leave_catalogue() const;

  std::vector<Script> scripts;
  Limits limits;
  std::vector<FunctionSource> functions;
  std::vector<const Layout*> shared_objects;  ///< By name.

  std::map<const Type*, Declared> declared;
  std::deque<ScriptProcess> processes;
  std::deque<MessageType> messages;
  std::deque<detail::RegisteredBehaviour> own_behaviours;
  std::deque<detail::InstallerType> installers;
  std::deque<detail::ValueType> value_types;
  std::deque<AnyKey> own_keys;
  std::deque<modelling::CommandType> commands;
  std::deque<CatalogueEntry> own_entries;

  std::map<std::pair<std::uint64_t, std::uint64_t>, const CatalogueEntry*> entries;
  std::map<std::string_view, AnyKey> keys;
  std::vector<const detail::BehaviourType*> behaviours;
};

/// Sorts them, and leaves each as UTF-8 with plain line ends.
[[nodiscard]] Result<> prepare_sources(std::vector<Script>& scripts);

/// One that declares nothing, if no scripts are loaded.
[[nodiscard]] const Program& current_program();
/// Faults at the top of a script.
[[nodiscard]] const Program& program_of(lua_State* state);
[[noreturn]] void fail_stale_world();

/// The details of the catalogue's entry that an argument names.
template <class Details>
[[nodiscard]] const Details& named_argument(lua_State* state, int index, Kind kind) {
  const std::string_view name = declared_name(state, index, kind);
  const Name category = Name::intern(name_of(kind));
  return *static_cast<const Details*>(program_of(state).entry_named(category, name).details);
}

/// Fills the program from the state that has run its scripts, and puts it in the catalogue. `place`
/// follows the declaration that is being read.
void read_program(lua_State* state, Program& program, Place& place);

/// Runs the tops of the scripts in a new state, and leaves it ready to call.
[[nodiscard]] std::optional<Diagnostic> start_program(Vm& vm, const Program& program,
                                                      std::span<const Script> view_scripts = {});

}  // namespace tw::lua
