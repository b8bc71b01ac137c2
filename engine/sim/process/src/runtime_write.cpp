#include "call.hpp"
#include "placement.hpp"
#include "saved_waits.hpp"

namespace tw::detail {
namespace {

void write_text(ValueWriter& writer, std::string_view key, std::string_view text) {
  writer.key(key);
  writer.text(text);
}

void write_optional(ValueWriter& writer, std::string_view key, TypeRef type, const void* value) {
  if (value == nullptr) return;
  writer.key(key);
  writer.write(type(), value);
}

void write_state_machine(ValueWriter& writer, const Node& node) {
  if (node.state != nullptr) {
    write_text(writer, "state", node.state->name);
    write_optional(writer, "state_fields", node.state->fields, node.state_fields);
  }
  if (node.abandoned) writer.member("abandoned", true);
  if (node.code.signal != Signal::finished) {
    writer.key("wait");
    write_wait(writer, node.code, rest_ticks_of(node));
  }
  if (node.next_state != nullptr) {
    write_text(writer, "next_state", node.next_state->name);
    write_optional(writer, "next_arguments", node.next_state->arguments, node.next_arguments);
  }
  if (node.action != nullptr) {
    write_text(writer, "action", node.action->type->name);
    write_optional(writer, "action_value", node.action->type->value, node.action->value);
  }
}

void write_node(ValueWriter& writer, Node& node) {
  writer.key(to_string(owner_of_node(node)));
  writer.begin_object();
  if (!node.name.empty()) writer.member("name", node.name);
  writer.member("generation", node.handle.generation);
  if (node.parent != nullptr) writer.member("parent", node.parent->handle.id);
  writer.member("mask", node.mask);
  if (node.entity != 0) writer.member("entity", node.entity);
  if (node.initialised) writer.member("initialised", true);
  write_state_machine(writer, node);
  if (!node.type->fields().fields.empty() || node.type->hash != nullptr) {
    write_optional(writer, "fields", node.type->fields, process_of(node).fields_address());
  }
  writer.end_object();
}

}  // namespace

// The processes come parents first, under labels such as "Boss#12", and then the runtime's own.
void Runtime::tw_write(ValueWriter& writer) const {
  writer.begin_object();
  for_each_in_branch(root(), [&](Node& node) { write_node(writer, node); });
  writer.key("free");
  writer.begin_array(true);
  for (std::uint32_t id = first_free_slot; id != 0; id = slots[id].next_free) {
    writer.write(ProcessHandle{.id = id, .generation = slots[id].generation});
  }
  writer.end_array();
  writer.member("passes", passes);
  writer.member("queue_limit", queue_limit);
  writer.member("queue", queue);
  writer.end_object();
}

}  // namespace tw::detail
