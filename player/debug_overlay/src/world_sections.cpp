#include "world_sections.hpp"

#include <imgui.h>

#include <tickwork/entity/inspect.hpp>
#include <tickwork/process/tree.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw {
namespace {

constexpr int most_children_shown = 200;
constexpr std::size_t most_value_bytes = 200;

void show_line(TextPieces pieces) { ImGui::TextUnformatted(concat(pieces).c_str()); }

void show_value(std::string_view name, const Type* type, const void* value) {
  std::string text = type != nullptr ? to_string(to_json(*type, value)) : "(tag)";
  if (text.size() > most_value_bytes) text.replace(most_value_bytes, std::string::npos, "...");
  ImGui::TextDisabled("%s", std::string(name).c_str());
  ImGui::SameLine();
  ImGui::TextUnformatted(text.c_str());
}

void show_details(const ProcessBase& process) {
  if (process.type().fields != nullptr) {
    const Type& type = process.type().fields();
    const void* object = process.type().object(const_cast<ProcessBase&>(process));
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      show_value(type.fields[index].name, &type.fields[index].type(), type.field(object, index));
    }
  }
  const Entity entity = Entity::from_raw(process.owned_entity_id());
  if (!entity || !ImGui::TreeNode("entity", "entity %s", to_string(entity).c_str())) return;
  for (const ListedValue& each : list_values(entity)) {
    show_value(each.key.text(), each.type, each.value);
  }
  ImGui::TreePop();
}

void show_children(const ProcessBase& parent) {
  int count = 0;
  for (const ProcessBase* child = parent.first_child().read(); child != nullptr;
       child = child->next_sibling().read()) {
    if (++count > most_children_shown) continue;
    const std::string label =
        concat({child->name().empty() ? child->type().name : child->name().text(),
                child->state_name().empty() ? "" : ": ", child->state_name()});
    const std::string id = concat({child->handle().id, ".", child->handle().generation});
    if (!ImGui::TreeNode(id.c_str(), "%s", label.c_str())) continue;
    show_details(*child);
    show_children(*child);
    ImGui::TreePop();
  }
  if (count > most_children_shown) ImGui::TextDisabled("and %d more", count - most_children_shown);
}

}  // namespace

void show_world_figures(const Session& session) {
  const WorldMemory& memory = session.world().memory();
  show_line({"tick ", session.tick(), ", back to ", session.oldest_tick()});
  show_line({count_processes(), " processes, ", entity_count(), " entities"});
  const std::string used =
      concat({memory.live_bytes() >> 10U, " KB of ", memory.limit_bytes() >> 20U, " MB"});
  ImGui::ProgressBar(
      static_cast<float>(memory.live_bytes()) / static_cast<float>(memory.limit_bytes()), {-1, 0},
      used.c_str());
  show_line({session.keyframe_bytes() >> 10U, " KB of snapshots for rewinding"});
}

void show_process_tree() {
  if (const ProcessBase* root = bucket::root.read()) show_children(*root);
}

}  // namespace tw
