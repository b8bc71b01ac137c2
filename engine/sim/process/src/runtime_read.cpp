#include <algorithm>
#include <charconv>
#include <optional>

#include <tickwork/json/json.hpp>
#include <tickwork/process/describe_state.hpp>

#include "lifecycle.hpp"
#include "placement.hpp"
#include "saved_waits.hpp"

namespace tw::detail {
namespace {

constexpr const char* migration_remedy = "If it was renamed or removed, register a migration.";

struct Label {
  std::string_view type;
  std::uint32_t id = 0;  ///< 0 if it is malformed.
};

std::optional<Label> parse_label(std::string_view key) {
  const std::size_t mark = key.rfind('#');
  if (mark == std::string_view::npos) return std::nullopt;
  Label label{.type = key.substr(0, mark)};
  const char* const last = key.data() + key.size();
  if (std::from_chars(key.data() + mark + 1, last, label.id).ptr != last) label.id = 0;
  return label;
}

template <class Described>
const Described* find_named(const Listed<const Described*>* listed, std::string_view name) {
  while (listed != nullptr && listed->item->name != name) listed = listed->next;
  return listed != nullptr ? listed->item : nullptr;
}

class TreeReader {
public:
  TreeReader(Runtime& runtime, ValueReader& reader) : runtime_(runtime), reader_(reader) {}

  void read(const Json& json) {
    Vector<ProcessHandle> free;
    reader_.member(json, "free", free);
    size_slots(json, free);
    for (const JsonMember& member : json.members()) {
      const std::optional<Label> label = parse_label(member.key);
      if (label && reader_.ok()) read_node(*label, member.value);
    }
    for (std::size_t index = free.size(); index-- > 0 && reader_.ok();) {
      if (!claim(free[index].id, json) || free[index].id <= built_in_node_count) continue;
      runtime_.slots[free[index].id] = {
          .generation = free[index].generation,
          .next_free = std::exchange(runtime_.first_free_slot, free[index].id)};
    }
  }

private:
  // A migration may remove processes without listing their IDs as free, so there may be gaps. They
  // are never handed out, and their handles stay dead.
  void size_slots(const Json& json, const Vector<ProcessHandle>& free) {
    std::uint32_t highest_id = built_in_node_count;
    for (const JsonMember& member : json.members()) {
      highest_id = std::max(highest_id, parse_label(member.key).value_or(Label{}).id);
    }
    for (const ProcessHandle handle : free) highest_id = std::max(highest_id, handle.id);
    runtime_.slots.resize(std::size_t{highest_id} + 1);
    claimed_.resize(runtime_.slots.size());
  }

  bool claim(std::uint32_t id, const Json& at) {
    if (id != 0 && std::exchange(claimed_[id], 1) == 0) return true;
    reader_.error(at, "process.bad_id", {"the process ID ", id, " is invalid, or is used twice"});
    return false;
  }

  Node* make(Label label, const Json& json) {
    if (label.id <= built_in_node_count) return runtime_.slots[label.id].node;
    const ProcessType* type =
        label.type == bucket_type().name ? &bucket_type() : find_process_type(label.type);
    if (type == nullptr) {
      reader_.error(json, "process.unknown_type", {"the game has no process '", label.type, "'"},
                    {migration_remedy});
      return nullptr;
    }
    ProcessHandle handle{.id = label.id, .generation = 1};
    std::uint32_t parent_id = 0;
    reader_.member(json, "generation", handle.generation);
    reader_.member(json, "parent", parent_id);
    Node* parent = parent_id < runtime_.slots.size() ? runtime_.slots[parent_id].node : nullptr;
    if (parent == nullptr) {
      reader_.error(json, "process.bad_parent",
                    {"the parent of ", label.type, '#', label.id, " does not come before it"});
      return nullptr;
    }
    return &make_node(runtime_, *type, handle, parent, {});
  }

  void read_node(Label label, const Json& json) {
    if (!reader_.expect_object(json) || !claim(label.id, json)) return;
    Node* node = make(label, json);
    if (node == nullptr) return;
    reader_.member(json, "name", node->name);
    reader_.member(json, "mask", node->mask);
    reader_.member(json, "entity", node->entity);
    reader_.member(json, "initialised", node->initialised);
    reader_.member(json, "abandoned", node->abandoned);
    if (const Json* fields = json.find("fields")) {
      reader_.read(node->type->fields(), *fields, process_of(*node).fields_address());
    }
    read_states(*node, json);
    read_action(*node, json);
  }

  void* read_value(TypeRef type, const Json* json) {
    if (type == nullptr) return nullptr;
    void* value = new_value(runtime_, type());
    if (json != nullptr) reader_.read(type(), *json, value);
    return value;
  }

  const StateType* read_state(const Node& node, const Json& json, std::string_view key) {
    Name name;
    reader_.member(json, key, name);
    const StateType* state = find_named(node.type->lists->states, name.text());
    if (state == nullptr && !name.empty()) {
      reader_.error(json.at(key), "process.unknown_state",
                    {node.type->name, " has no state '", name, "'"}, {migration_remedy});
    }
    return state;
  }

  void read_states(Node& node, const Json& json) {
    node.state = read_state(node, json, "state");
    if (node.state != nullptr) {
      node.state_fields = read_value(node.state->fields, json.find("state_fields"));
    }
    node.next_state = read_state(node, json, "next_state");
    if (node.next_state != nullptr) {
      node.next_arguments = read_value(node.next_state->arguments, json.find("next_arguments"));
    }
    const bool consistent = node.initialised ? node.state != nullptr || node.next_state != nullptr
                                             : node.state == nullptr;
    if (!consistent) {
      reader_.error(json, "process.bad_state",
                    {node.type->name, '#', node.handle.id,
                     " must have a state if, and only if, it is initialised"});
    }
  }

  void read_action(Node& node, const Json& json) {
    Name name;
    reader_.member(json, "action", name);
    if (name.empty()) return;
    const ProcessType& type = *node.type;
    const ActionType* action = find_named(type.lists->actions, name.text());
    for (const ActionType* init : {type.init, type.init_with_arguments, type.init_from_entity}) {
      if (init != nullptr && init->name == name.text()) action = init;
    }
    if (action == nullptr) {
      reader_.error(json, "process.unknown_action", {type.name, " has no action '", name, "'"},
                    {migration_remedy});
      return;
    }
    node.action = world_new<ScheduledAction>(
        ScheduledAction{.type = action,
                        .value = read_value(action->value, json.find("action_value")),
                        .scheduled_tick = runtime_.world->tick()});
  }

  Runtime& runtime_;
  ValueReader& reader_;
  Vector<std::uint8_t> claimed_;
};

void read_passes(Runtime& runtime, ValueReader& reader, const Json& json) {
  Vector<Pass> passes = runtime.passes;
  reader.member(json, "passes", passes);
  const auto same = [](const Pass& left, const Pass& right) {
    return left.name == right.name && left.phase == right.phase;
  };
  if (passes.size() < built_in_pass_count || passes.size() > max_passes ||
      !std::equal(runtime.passes.begin(), runtime.passes.end(), passes.begin(), same)) {
    reader.error(json, "process.bad_passes",
                 {"the passes must begin with the built-in ones, and number at most ", max_passes});
    return;
  }
  runtime.passes = std::move(passes);
}

}  // namespace

void read_argument(ValueReader& reader, const Json& list, std::size_t index, const Type& type,
                   void* value) {
  if (reader.expect_array(list) && index < list.size()) reader.read(type, list.at(index), value);
}

void Runtime::tw_read(ValueReader& reader, const Json& json) {
  if (!reader.expect_object(json)) return;
  // Placing a node notes its scheduled action, so none is placed until all have been read.
  order_in_use = true;
  TreeReader(*this, reader).read(json);
  read_passes(*this, reader, json);
  reader.member(json, "queue_limit", queue_limit);
  reader.member(json, "queue", queue);
  std::erase_if(queue,
                [](const PostedMessage& posted) { return posted.message.type() == nullptr; });
  refresh_all_blocking(*this);
  order_in_use = false;
  settle_order(*this);
}

void Runtime::tw_loaded(World& /*loaded*/, ValueReader& reader, const Json& json) {
  // By handle, as code that restarts from its top may kill and spawn.
  Vector<std::pair<ProcessHandle, const Json*>> waits;
  for (const JsonMember& member : json.members()) {
    if (const std::optional<Label> label = parse_label(member.key)) {
      waits.emplace_back(handle_of(slots[label->id].node), member.value.find("wait"));
    }
  }
  for (const auto& [handle, wait] : waits) {
    if (Node* node = find(handle)) restore_code(*this, *node, reader, wait);
    reap(*this);
  }
}

}  // namespace tw::detail
