#include <algorithm>
#include <vector>

#include <tickwork/process/describe_process.hpp>

namespace tw::detail {
namespace {

template <class Described>
std::vector<const Described*> sorted_by_name(const Listed<const Described*>* listed) {
  std::vector<const Described*> all;
  for (; listed != nullptr; listed = listed->next) all.push_back(listed->item);
  std::ranges::sort(all, {}, &Described::name);
  return all;
}

void write_names(ValueWriter& writer, std::string_view key, std::vector<std::string_view> names) {
  std::erase(names, std::string_view());
  writer.key(key);
  writer.begin_array(true);
  for (const std::string_view name : names) writer.text(name);
  writer.end_array();
}

void write_handled(ValueWriter& writer, Handlers handlers) {
  std::vector<std::string_view> names;
  for (; handlers != nullptr; handlers = handlers->next) {
    const MessageFilter& filter = handlers->item.filter;
    names.push_back(filter.type != nullptr ? filter.type->name : filter.family);
    if (names.back().empty()) names.back() = "*";
  }
  std::ranges::sort(names);
  write_names(writer, "handles", std::move(names));
}

void write_field_types(ValueWriter& writer, std::string_view key, TypeRef type) {
  if (type == nullptr) return;
  writer.key(key);
  writer.begin_object();
  for (const Field& field : type().fields) {
    writer.key(field.name);
    writer.text(field.type().name);
  }
  writer.end_object();
}

template <class Pointer>
std::string_view name_if(Pointer hook, std::string_view name) {
  return hook != nullptr ? name : std::string_view();
}

void write_state(ValueWriter& writer, const StateType& state) {
  writer.key(state.name);
  writer.begin_object();
  write_names(writer, "hooks",
              {name_if(state.enter, "enter"), name_if(state.trans, "trans"),
               name_if(state.code, "code"), name_if(state.post, "post"),
               name_if(state.exit, "exit"), name_if(state.finalize, "finalize")});
  write_handled(writer, *state.handlers);
  write_field_types(writer, "fields", state.fields);
  writer.end_object();
}

}  // namespace

void write_process_schema(ValueWriter& writer, const CatalogueEntry& entry) {
  const auto& type = *static_cast<const ProcessType*>(entry.details);
  writer.member("default_mask", type.default_mask);
  if (type.init_with_arguments != nullptr) {
    write_field_types(writer, "arguments", type.init_with_arguments->value);
  }
  write_handled(writer, *type.handlers);
  writer.key("states");
  writer.begin_object();
  for (const StateType* state : sorted_by_name(type.lists->states)) write_state(writer, *state);
  writer.end_object();
  std::vector<std::string_view> actions;
  for (const ActionType* action : sorted_by_name(type.lists->actions))
    actions.push_back(action->name);
  write_names(writer, "actions", std::move(actions));
}

void write_message_schema(ValueWriter& writer, const CatalogueEntry& entry) {
  const auto& type = *static_cast<const MessageType*>(entry.details);
  if (type.family.empty()) return;
  writer.key("family");
  writer.text(type.family);
}

}  // namespace tw::detail
