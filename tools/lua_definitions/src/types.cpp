#include <set>

#include <tickwork/core/text.hpp>

#include "sections.hpp"
#include "spelling.hpp"

namespace tw::definitions {
namespace {

class TypeWriter {
public:
  explicit TypeWriter(const Json& schema) : schema_(schema), types_(schema.at("types")) {}

  std::string write() && {
    for (const JsonMember& type : types_.members()) {
      if (!is_built_in(type.key)) add_type(type.key, type.value);
    }
    for (const Json& process : section("processes")) add_process(process);
    for (const Json& behaviour : section("behaviours")) {
      open_class(name_of(behaviour), "tw.Behaviour");
    }
    open_class("tw.Entity");
    for (const Json& key : section("builtin_keys")) add_key(key);
    for (const Json& key : section("keys")) add_key(key);
    return std::move(text_);
  }

private:
  [[nodiscard]] std::span<const Json> section(std::string_view name) const {
    const Json* const entries = schema_.find(name);
    return entries != nullptr ? entries->items() : std::span<const Json>();
  }

  static std::string name_of(const Json& entry) { return class_name(entry.at("name").as_string()); }

  /// The language server joins all declarations of one class.
  void open_class(std::string_view name, std::string_view parents = {}) {
    text_ += concat({"\n---@class ", name, parents.empty() ? "" : ": ", parents, "\n"});
  }

  void add_field(std::string_view name, const Json& type, std::string_view description = {}) {
    std::string spelt = type_name(type.as_string(), types_);
    if (spelt == "tw.Color") spelt += "|string";
    text_ += concat({"---@field ", field_name(name), " ", spelt, description.empty() ? "" : " # ",
                     one_line(description), "\n"});
  }

  void add_type(std::string_view name, const Json& type) {
    if (const Json* const values = type.find("values")) {
      text_ += concat({"\n---@alias ", class_name(name), " integer"});
      for (const JsonMember& value : values->members()) text_ += "|" + quoted(value.key);
      text_ += '\n';
      return;
    }
    const Json* const base = type.find("extends");
    open_class(class_name(name), base != nullptr ? class_name(base->as_string()) : "");
    for (const Json& field : type.at("fields").items()) {
      add_field(field.at("name").as_string(), field.at("type"));
    }
  }

  void add_key(const Json& key) {
    if (!key.contains("type")) return;
    std::string_view name = key.at("name").as_string();
    if (name.starts_with("tw:")) name.remove_prefix(3);
    const Json* const description = key.find("description");
    add_field(name, key.at("type"), description != nullptr ? description->as_string() : "");
  }

  void add_process(const Json& process) {
    const std::string name = name_of(process);
    open_class(name, "tw.Process");
    add_handlers(name);
    for (const JsonMember& state : process.at("states").members()) {
      const std::string state_class = concat({name, ".", class_name(state.key)});
      open_class(state_class, name + ", tw.State");
      if (const Json* const fields = state.value.find("fields")) {
        for (const JsonMember& field : fields->members()) add_field(field.key, field.value);
        if (fields->size() != 0) add_handlers(state_class);
      }
      text_ += concat({"\n---@param process ", name, "\n---@param name ", quoted(state.key),
                       "\n---@param declaration? table\n---@return ", state_class,
                       "\nfunction tw.state(process, name, declaration) end\n"});
    }
  }

  /// Written out for each owner, as the server gives `self` no type through a generic class.
  void add_handlers(std::string_view owner) {
    text_ += concat({"---@field on ", owner, ".on\n"});
    // The server takes a parameter named `self` for the table that holds the function.
    open_class(concat({owner, ".on"}), owner);
    const auto add = [&](std::string_view name, std::string_view message) {
      text_ += concat({"---@field ", field_name(name), " fun(self: ", owner, ", message: ", message,
                       ", sender: tw.Process?, type_name: string): boolean?\n"});
    };
    std::set<std::string_view> families = {"any"};
    for (const Json& message : section("messages")) {
      add(message.at("name").as_string(), type_name(message.at("type").as_string(), types_));
      if (const Json* const family = message.find("family")) families.insert(family->as_string());
    }
    for (const std::string_view family : families) add(family, "table");
  }

  const Json& schema_;
  const Json& types_;
  std::string text_;
};

}  // namespace

std::string declare_types(const Json& schema) { return TypeWriter(schema).write(); }

}  // namespace tw::definitions
