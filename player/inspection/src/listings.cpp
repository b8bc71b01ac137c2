#include "listings.hpp"

#include <vector>

#include <tickwork/entity/entity.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/process/wait_lines.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/diff.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/timeline/writers.hpp>

#include "freezing.hpp"

namespace tw::inspection {
namespace {

constexpr std::size_t max_listed_rows = 20'000;

/// The number in "Boss#12". 0 for a member that is not labelled so.
std::uint32_t labelled_id(const JsonMember& member) {
  const std::size_t mark = member.key.rfind('#');
  if (mark == std::string::npos || !member.value.is_object()) return 0;
  return static_cast<std::uint32_t>(std::stoul(member.key.substr(mark + 1)));
}

std::string path_below(std::string path, std::string_view key) {
  append_key(path, key);
  return path;
}

Json start_row(const char* part, const JsonMember& member, std::uint32_t id) {
  return Json::object({{"id", id}, {"label", member.key}, {"path", path_below(part, member.key)}});
}

Json process_row(const JsonMember& member, const ProcessBase& process) {
  Json row = start_row("processes", member, process.handle().id);
  for (const char* key : {"generation", "parent", "name", "state", "next_state", "wait", "mask"}) {
    if (const Json* value = member.value.find(key)) row.set(key, *value);
  }
  if (process.owned_entity_id() != 0) {
    row.set("entity",
            path_below("entities", to_string(Entity::from_raw(process.owned_entity_id()))));
  }
  if (is_blocked(process)) row.set("blocked", true);
  if (is_frozen(process)) row.set("frozen", true);
  Json& lines = row.set("lines", Json::array());
  for (SourceLine& line : wait_lines(process)) {
    lines.push_back(Json::object({{"file", std::move(line.file)}, {"line", line.line}}));
  }
  return row;
}

template <class MakeRow>
Json list_part(const World& world, const Json* part, const MakeRow& make_row) {
  const ReadScope scope(world);
  Json rows = Json::array();
  std::size_t count = 0;
  for (const JsonMember& member :
       part != nullptr ? part->members() : std::span<const JsonMember>()) {
    const std::uint32_t id = labelled_id(member);
    if (id != 0 && ++count <= max_listed_rows) rows.push_back(make_row(member, id));
  }
  Json listing = Json::object({{"tick", world.tick()}, {"count", count}});
  listing.set("rows", std::move(rows));
  return listing;
}

}  // namespace

std::optional<Json> value_at(const World& world, const std::string& path) {
  const Json state = state_along(world, {&path, 1});
  const Json* found = find_at_path(state, path).value_or(nullptr);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

Json list_processes(const World& world) {
  const Json state = value_at(world, "processes").value_or(Json());
  Json listing = list_part(world, &state, [](const JsonMember& member, std::uint32_t id) {
    const auto generation = static_cast<std::uint32_t>(member.value.at("generation").as_uint64());
    return process_row(member, *ProcessHandle{.id = id, .generation = generation}.read());
  });
  const ReadScope scope(world);
  listing.set("blocking", to_json(blocking_mask()));
  return listing;
}

Json list_entities(const World& world) {
  const Json state = world.to_json();
  Json listing =
      list_part(world, state.find("entities"), [](const JsonMember& member, std::uint32_t id) {
        Json row = start_row("entities", member, id);
        row.set("parent", Entity::from_raw(id).parent().raw());
        return row;
      });
  Json& parts = listing.set("parts", Json::array());
  for (const JsonMember& part : state.members()) {
    if (part.value.is_number() || part.key == "entities" || part.key == "processes") continue;
    parts.push_back(Json::object({{"label", part.key}, {"path", path_below({}, part.key)}}));
  }
  return listing;
}

}  // namespace tw::inspection
