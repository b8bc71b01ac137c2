#include <algorithm>
#include <array>
#include <set>

#include <tickwork/core/text.hpp>

#include "sections.hpp"
#include "spelling.hpp"

namespace tw::definitions {
namespace {

/// What the runtime's list of functions cannot say: members, operators and hooks.
constexpr std::string_view engine_classes = R"(
---@class tw
tw = {}

---@alias tw.Mask string|string[]

---@class tw.Vec2
---@field x number
---@field y number
---@operator add(tw.Vec2): tw.Vec2
---@operator sub(tw.Vec2): tw.Vec2
---@operator mul(tw.Vec2|number): tw.Vec2
---@operator div(tw.Vec2|number): tw.Vec2
---@operator unm: tw.Vec2

---@class tw.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(tw.Vec3): tw.Vec3
---@operator sub(tw.Vec3): tw.Vec3
---@operator mul(tw.Vec3|number): tw.Vec3
---@operator div(tw.Vec3|number): tw.Vec3
---@operator unm: tw.Vec3

---@class tw.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(tw.Quat): tw.Quat
---@operator mul(tw.Vec3): tw.Vec3

---@class tw.Color
---@field r number
---@field g number
---@field b number
---@field a number

---@class tw.Rect
---@field x number
---@field y number
---@field width number
---@field height number

---@class tw.Entity

---@class tw.Process
---@field init function
---@field init_from_entity function
---@field on_disable function
---@field fixed_update function
---@field late_update function
---@field on_pass function

---@class tw.State
---@field enter function
---@field trans function
---@field code function
---@field exit function
---@field finalize function

---@class tw.Behaviour
---@field init fun(self, entity: tw.Entity)
---@field enable fun(self, entity: tw.Entity)
---@field update fun(self, entity: tw.Entity)
---@field fixed_update fun(self, entity: tw.Entity)
---@field late_update fun(self, entity: tw.Entity)
---@field disable fun(self, entity: tw.Entity)
---@field dispose fun(self, entity: tw.Entity)

---@class tw.Frame
---@field alpha number How far the frame is from the last tick to this one.
---@field ticks number The tick, with that fraction.
---@field frame_seconds number
---@field real_seconds number
---@field rewinding boolean
---@field rewind_seconds_left number
---@field rewind_fraction_left number
---@field replaying boolean
---@field networked boolean
---@field paused boolean
---@field view_size tw.Vec2
---@field camera_position tw.Vec2
---@field local_players integer[]

---@class tw.View
---@field start fun()
---@field on_tick fun()
---@field on_time_jump fun()
---@field on_correction fun()
---@field update fun(frame: tw.Frame)
---@field on_ui fun(action: { name: string, value: any })
---@field draw_world fun(frame: tw.Frame)
---@field draw_screen fun(frame: tw.Frame)
)";

/// Each gives the class whose name is its first argument.
constexpr std::array<std::string_view, 4> named_declarations = {"process", "behaviour", "shared",
                                                                "model"};

class FunctionWriter {
public:
  void add(const Json& function) {
    const std::string& owner = function.at("owner").as_string();
    const std::string& name = function.at("name").as_string();
    const bool is_method = function.at("method").as_bool();
    const std::string table = table_of(owner, is_method);
    const bool gives_named = owner == "tw" && std::ranges::count(named_declarations, name) != 0;
    std::string result = function.at("returns").as_string();
    if (gives_named) result = "T";
    if (owner == "tw" && name == "view") result = "tw.View";
    // For a state that the schema does not have yet.
    if (owner == "tw" && name == "state") result = "any";

    text_ += concat({"\n--- ", one_line(function.at("description").as_string()), "\n"});
    const std::string& side = function.at("side").as_string();
    if (side != "both") text_ += side == "view" ? "--- Only in a view.\n" : "--- Not in a view.\n";
    if (gives_named) text_ += "---@generic T\n";
    const std::string names = add_parameters(function.at("parameters"), gives_named);
    if (!result.empty()) text_ += concat({"---@return ", result, "\n"});
    text_ += concat({"function ", table, is_method ? ":" : ".", name, "(", names, ") end\n"});
  }

  [[nodiscard]] std::string take() { return std::move(text_); }

private:
  std::string add_parameters(const Json& parameters, bool first_names_result) {
    std::string names;
    for (const Json& parameter : parameters.items()) {
      const std::string& name = parameter.at("name").as_string();
      const bool may_lack = parameter.at("optional").as_bool() && name != "...";
      const std::string type =
          first_names_result && names.empty() ? "`T`" : parameter.at("type").as_string();
      text_ += concat({"---@param ", name, may_lack ? "? " : " ", type, "\n"});
      names += concat({names.empty() ? "" : ", ", name});
    }
    return names;
  }

  /// Declares it the first time. A class's methods go on a local, as no script can reach its table.
  std::string table_of(const std::string& owner, bool is_class) {
    std::string table = is_class ? class_name(owner) : owner;
    if (table == "tw" || !tables_.insert(table).second) return table;
    text_ += concat({"\n---@class ", owner, "\n", is_class ? "local " : "", table, " = {}\n"});
    // The schema knows a struct by its bare name.
    if (is_class && engine_classes.find(concat({"@class ", owner, "\n"})) == std::string::npos) {
      text_ += concat({"\n---@class ", owner.substr(owner.find('.') + 1), ": ", owner, "\n"});
    }
    return table;
  }

  std::string text_{engine_classes};
  std::set<std::string> tables_;
};

}  // namespace

std::string declare_functions(const Json& functions) {
  FunctionWriter writer;
  for (const Json& function : functions.items()) writer.add(function);
  return writer.take();
}

}  // namespace tw::definitions
