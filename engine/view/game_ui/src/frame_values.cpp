#include "frame_values.hpp"

#include <algorithm>

#include <tickwork/core/fault.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/model/command.hpp>
#include <tickwork/model/lookup.hpp>
#include <tickwork/state/json_form.hpp>
#include <tickwork/state/path_syntax.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
namespace {

using BoundPath = std::span<const ui::PathStep>;

Result<Json> model_value(const World& world, const CatalogueEntry& root, BoundPath path) {
  std::string text;
  std::vector<std::size_t> starts;
  for (const ui::PathStep& step : path) {
    starts.push_back(text.size());
    if (step.index) {
      text += concat({"[", *step.index, "]"});
    } else {
      path_syntax::append_key(text, step.key);
    }
  }
  const auto found =
      modelling::look_up(world, *static_cast<const modelling::RootType*>(root.details), text);
  if (!found) return failure(found.error());
  const auto next = std::ranges::lower_bound(starts, text.size() - found->rest.size());
  return ui::follow_path(found->value,
                         path.subspan(static_cast<std::size_t>(next - starts.begin())));
}

/// Of the first entity that has the key.
Result<Json> key_value(std::string_view name) {
  const std::optional<AnyKey> key = erased::find_key(name);
  if (!key) {
    return failure({.code = "ui.unknown_value",
                    .message = concat({"the game has no key '", name, "'"}),
                    .remedy = suggest_from_catalogue("key", name)});
  }
  detail::QueryTerms terms;
  terms.require(*key);
  detail::QueryCursor cursor(terms, false);
  return cursor.next() > 0 ? to_json(key->value_type->type(), cursor.value(0, 0)) : Json();
}

Result<Json> input_value(const ViewFrame& frame, std::string_view what, std::string_view action) {
  try {
    const Name name = Name::intern(action);
    const int player = frame.local_players.front();
    if (what == "prompt") return Json(frame.input.prompt(name, player));
    return Json(what == "held" ? frame.input.held(name, player)
                               : frame.input.pressed(name, player));
  } catch (const Fault& fault) {
    return failure(fault.diagnostic());
  }
}

Json time_value(const ViewTime& time) {
  return Json::object({{"rewinding", time.rewinding},
                       {"rewind_seconds_left", to_int(time.rewind_seconds_left)},
                       {"rewind_fraction_left", time.rewind_fraction_left},
                       {"replaying", time.replaying},
                       {"networked", time.networked}});
}

Diagnostic unknown_root(std::string_view name, const Json& own) {
  std::vector<std::string_view> names{"keys",    "time", "player",  "prompt",
                                      "pressed", "held", "hovered", "language"};
  for (const JsonMember& member : own.members()) names.emplace_back(member.key);
  for (const Name kind : std::array<Name, 3>{"model", "part", "shared_object"}) {
    for (const CatalogueEntry* entry : list_catalogue(kind)) names.push_back(entry->name);
  }
  return {.code = "ui.unknown_value",
          .message = concat({"the view offers no value '", name, "'"}),
          .remedy = suggest_name(name, names)};
}

}  // namespace

Result<Json> frame_value(const ViewFrame& frame, const Json& own, BoundPath path) {
  const std::string& root = path.front().key;
  const BoundPath rest = path.subspan(1);
  if (const Json* value = own.find(root)) return ui::follow_path(*value, rest);
  if (root == "time") return ui::follow_path(time_value(frame.time), rest);
  if (root == "player") return ui::follow_path(frame.local_players.front(), rest);
  if (root == "keys" || root == "prompt" || root == "pressed" || root == "held") {
    const std::string_view name = rest.empty() ? std::string_view() : rest.front().key;
    return (root == "keys" ? key_value(name) : input_value(frame, root, name))
        .and_then([&](const Json& value) {
          return ui::follow_path(value, rest.subspan(rest.empty() ? 0 : 1));
        });
  }
  if (const CatalogueEntry* model = find_in_catalogue("model", root)) {
    return model_value(frame.world, *model, rest);
  }
  if (find_in_catalogue("part", root) != nullptr) {
    return ui::follow_path(frame.world.part_to_json(root), rest);
  }
  if (find_in_catalogue("shared_object", root) != nullptr) {
    const Json of_scripts = frame.world.part_to_json("lua");
    return of_scripts.is_null() ? Json() : ui::follow_path(of_scripts, path);
  }
  return failure(unknown_root(root, own));
}

}  // namespace tw
