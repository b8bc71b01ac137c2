#include "reparenting.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <tickwork/math/quat.hpp>

namespace tw::editor {
namespace {

/// A place in 2D is one in 3D that turns about z.
struct Placement {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  bool is_3d = false;
};

Vec3 read_triple(const Json* json, Vec3 fallback) {
  if (json == nullptr || json->size() < 2 || !json->is_array() ||
      !std::ranges::all_of(json->items(), &Json::is_number)) {
    return fallback;
  }
  return {json->at(0).as_float(), json->at(1).as_float(),
          json->size() > 2 ? json->at(2).as_float() : fallback.z};
}

Placement placement_in(const Json& entity) {
  Placement place{.position = read_triple(entity.find("position"), {}),
                  .scale = read_triple(entity.find("scale"), {1, 1, 1})};
  for (const char* const key : {"position", "rotation", "scale"}) {
    place.is_3d = place.is_3d || (entity.contains(key) && entity.at(key).size() > 2);
  }
  const Json* turn = entity.find("rotation");
  if (turn == nullptr) return place;
  const Vec3 parts = turn->is_number() ? Vec3{0, 0, turn->as_float()} : read_triple(turn, {});
  const bool is_quaternion = turn->items().size() == 4 && turn->at(3).is_number();
  place.rotation = is_quaternion ? to_unit({parts.x, parts.y, parts.z, turn->at(3).as_float()})
                                 : Quat::from_euler(parts);
  return place;
}

/// In 2D, a mirrored parent mirrors its children's rotations.
Quat seen_through(const Placement& parent, Quat turn) {
  return !parent.is_3d && parent.scale.x * parent.scale.y < 0 ? inverse(turn) : turn;
}

Placement world_placement(Editor& editor, const Node& node) {
  if (node.parent == nullptr) return {};
  const Placement parent = world_placement(editor, *node.parent);
  const Placement own = placement_in(editor.resolve(node.id).value_or(ResolvedEntity()).value);
  return {parent.position + (parent.rotation * (own.position * parent.scale)),
          parent.rotation * seen_through(parent, own.rotation), parent.scale * own.scale,
          parent.is_3d || own.is_3d};
}

/// Without the noise that turning leaves in a float's last digits.
Json tidy(float number) { return (std::round(number * 1e4) / 1e4) + 0.0; }

Json tidy(Vec3 numbers, bool is_3d) {
  Json list = Json::array({tidy(numbers.x), tidy(numbers.y)});
  if (is_3d) list.push_back(tidy(numbers.z));
  return list;
}

Json members_of(const Placement& place, bool is_3d) {
  const Vec3 angles = to_euler(place.rotation);
  return Json::object({{"position", tidy(place.position, is_3d)},
                       {"rotation", is_3d ? tidy(angles, true) : tidy(angles.z)},
                       {"scale", tidy(place.scale, is_3d)}});
}

void keep_place(Editor& editor, const Node& node, const Placement& parent, Json& operations) {
  if (parent.scale.x * parent.scale.y * parent.scale.z == 0) return;
  const Placement world = world_placement(editor, node);
  const Vec3 shrink{1 / parent.scale.x, 1 / parent.scale.y, 1 / parent.scale.z};
  const Placement local{(inverse(parent.rotation) * (world.position - parent.position)) * shrink,
                        seen_through(parent, inverse(parent.rotation) * world.rotation),
                        world.scale * shrink};
  const bool is_3d = world.is_3d || parent.is_3d;
  const Json old = members_of(placement_in(editor.resolve(node.id)->value), is_3d);
  const Json wanted = members_of(local, is_3d);
  for (const JsonMember& member : wanted.members()) {
    if (member.value == old.at(member.key)) continue;
    operations.push_back(Json::object(
        {{"op", "set"}, {"entity", node.id}, {"path", member.key}, {"value", member.value}}));
  }
}

}  // namespace

Json reparenting_operations(Editor& editor, std::span<const std::string> entities,
                            const Node& parent, const Node* before) {
  const std::set<std::string> moved(entities.begin(), entities.end());
  while (before != nullptr && moved.contains(before->id)) before = before->next;
  const Placement parent_place = world_placement(editor, parent);
  Json operations = Json::array();
  editor.document()->for_each([&](const Node& node) {
    if (!moved.contains(node.id)) return;
    for (const Node* above = node.parent; above->parent != nullptr; above = above->parent) {
      if (moved.contains(above->id)) return;
    }
    Json& move = operations.push_back(Json::object({{"op", "move_entity"}, {"entity", node.id}}));
    if (!parent.id.empty()) move.set("parent", parent.id);
    if (before != nullptr) move.set("before", before->id);
    if (node.parent != &parent) keep_place(editor, node, parent_place, operations);
  });
  return operations;
}

}  // namespace tw::editor
