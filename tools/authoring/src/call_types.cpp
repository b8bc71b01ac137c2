#include <algorithm>

#include "service.hpp"

namespace tw {
namespace authoring {
namespace {

enum Trait : std::uint8_t { changes = 0, read_only = 1, destructive = 2, waits = 4 };

struct CallRow {
  std::string_view name;
  Handler handler;
  unsigned traits;
  /// The names of its arguments, each optional unless it ends in '!', and of its results.
  std::string_view inputs;
  std::string_view outputs;
  std::string_view description;
};

constexpr CallRow call_rows[] = {
    {"project", describe_project, read_only, "",
     "settings asset_counts open_documents recoveries playing schema_state",
     "Start here. Gives project.json, the counts of assets, the open documents with their "
     "revisions and "
     "conflicts, and any unsaved edits that a crash left. In an empty folder, create project.json "
     "with edit."},
    {"schema", describe_schema, read_only | waits, "names whole",
     "sections entries types schema is_current",
     "What the game's scenes may hold. With no arguments: the names of its scene members (sprite, "
     "model, "
     "light, body_3d...), processes, installers, behaviours, keys and tags. With names: their "
     "fields and types."},
    {"assets", list_project_assets, read_only, "text kind first count", "assets total",
     "Lists assets, scenes and prefabs. Scenes refer to each by its name."},
    {"entities", find_entities, read_only, "document! text has parent first count",
     "entities total document revision", "Lists the entities of a scene or prefab, parents first."},
    {"read", read_document, read_only, "document! entity",
     "value effective children inside_prefab document revision",
     "Gives one entity as it is written, as its prefab completes it, and what is wrong with it. "
     "With no "
     "entity: a prefab's root, or the whole of project.json or other JSON."},
    {"edit", edit_documents, destructive, "operations! label expected_revisions request_id",
     "results documents",
     "Applies operations, all or nothing, as one undo step. Each is checked against the game's "
     "schema. "
     "Documents stay unsaved until save; import, move_file and delete_file reach the disk at "
     "once."},
    {"undo", undo_step, destructive, "redo request_id", "documents",
     "Undoes the latest step, or redoes one. All clients share one history, so look at it first."},
    {"history", list_history, read_only, "first count", "steps total",
     "The undo history, newest first, with who made each step."},
    {"save", save_documents, destructive, "documents!", "saved",
     "Writes documents to disk. An empty list saves all that are unsaved, other people's too."},
    {"resolve", resolve_document, destructive, "document! choice!", "document revision",
     "Settles a document that changed on disk while it had unsaved edits (keep_mine, take_disk), "
     "or the "
     "edits that a crash left (recover, discard_recovery)."},
    {"why", explain_asset, read_only | waits, "asset!", "chain job state progress",
     "Gives the chain of references by which an asset is shipped."},
    {"check", check_project, read_only | waits, "wait_seconds", "job state progress",
     "Compiles the code, imports every asset and births every scene, with unsaved edits, and "
     "reports each problem."},
    {"picture", take_picture, read_only | waits, "document! camera width height wait_seconds",
     "png job state progress",
     "Draws a scene or prefab as it is born, before any tick, with unsaved edits."},
    {"test", run_golden_tests, destructive | waits, "filter update wait_seconds",
     "tests job state progress",
     "Runs the golden tests in the project's tests/ folder, with unsaved edits."},
    {"play", start_or_stop_play, changes | waits, "action! scene headless random_input seed ticks",
     "job state progress",
     "Starts or stops the game, with unsaved edits. A running game cannot be inspected or changed: "
     "read its log."},
    {"build", build_package, destructive | waits,
     "target config zip out clean version request_id wait_seconds",
     "job state progress executable folder zip steps total",
     "Builds a package that stands alone. Gives diagnostics, and each step that ran with its "
     "reason."},
    {"job", follow_job, changes | waits, "job! cancel wait_seconds skipped_steps first count",
     "job state progress executable folder zip steps total png tests",
     "Waits for, or cancels, a build or other job whose state was 'running', and gives its "
     "result."},
    {"logs", read_logs, read_only | waits, "source! text first count wait_seconds", "entries next",
     "Reads a log: its latest entries, or those from 'first' on. 'changes' has a notice of each "
     "edit, save and "
     "conflict; wait on it to follow what others do."},
};

constexpr std::string_view input_shapes = R"({
  "document": {"type": "string", "description": "A file's path in the project, such as scenes/main.scene.json."},
  "documents": {"type": "array", "items": {"type": "string"}, "description": "Paths in the project."},
  "entity": {"type": "string", "description": "An ID, or guard/turret for one inside an instance."},
  "names": {"type": "array", "items": {"type": "string"}},
  "whole": {"type": "boolean", "description": "Gives all of the schema, which is long."},
  "text": {"type": "string", "description": "Only those that hold this text."},
  "kind": {"type": "string", "description": "One of the kinds in the project's asset_counts."},
  "has": {"type": "string", "description": "Only those with this path, such as light or installers.Health."},
  "parent": {"type": "string", "description": "Only those below this entity."},
  "first": {"type": "integer", "minimum": 0, "description": "Where the page starts, from 0."},
  "count": {"type": "integer", "minimum": 1, "maximum": 500, "description": "The page's length. The default is 50."},
  "operations": {"type": "array"},
  "label": {"type": "string", "description": "For the history."},
  "expected_revisions": {"type": "object", "additionalProperties": {"type": "string"},
                         "description": "By document. If one has been edited since, nothing is done."},
  "request_id": {"type": "string", "description": "Sent again with the same ID, it is not done twice."},
  "redo": {"type": "boolean"},
  "choice": {"type": "string", "enum": ["keep_mine", "take_disk", "recover", "discard_recovery"]},
  "asset": {"type": "string", "description": "Its name, path or ID."},
  "wait_seconds": {"type": "integer", "minimum": 0, "maximum": 3600,
                   "description": "How long to wait. A job that takes longer goes on, for the tool job to follow. The default is 45, or 0 for logs."},
  "camera": {"type": "object", "description": "In place of the scene's own. With [x, y, z] it looks along -z, turned by [pitch, yaw, roll] in radians.",
             "properties": {"position": {"type": "array", "items": {"type": "number"}},
                            "rotation": {"type": "array", "items": {"type": "number"}}, "zoom": {"type": "number"}},
             "required": ["position"], "additionalProperties": false},
  "width": {"type": "integer", "minimum": 16, "maximum": 2048}, "height": {"type": "integer", "minimum": 16, "maximum": 2048},
  "filter": {"type": "string", "description": "Only the tests whose names hold this text."},
  "update": {"type": "boolean", "description": "Rewrites what they are compared with."},
  "action": {"type": "string", "enum": ["start", "stop"]},
  "scene": {"type": "string", "description": "A scene's name, such as scenes/main. The default is the project's."},
  "headless": {"type": "boolean", "description": "Opens no window, and runs at full speed."},
  "random_input": {"type": "boolean"},
  "seed": {"type": "integer", "minimum": 0}, "ticks": {"type": "integer", "minimum": 0},
  "target": {"type": "string", "enum": ["linux", "windows"]},
  "config": {"type": "string", "enum": ["dev", "release"], "description": "The default is release."},
  "zip": {"type": "boolean"}, "clean": {"type": "boolean"},
  "out": {"type": "string", "description": "A folder in the project, such as build/game."},
  "version": {"type": "string", "enum": ["saved", "unsaved"], "description": "Needed while any document is unsaved."},
  "job": {"type": "string"}, "cancel": {"type": "boolean"},
  "skipped_steps": {"type": "boolean", "description": "Also lists the steps that were up to date."},
  "source": {"type": "string", "enum": ["editor", "build", "import", "play", "changes"]}})";

constexpr std::string_view output_shapes = R"({
  "ok": {"type": "boolean"},
  "diagnostics": {"type": "array", "items": {"type": "object", "required": ["severity", "message"],
                  "description": "Also code, remedy, file, line, column, asset and step, where known."}},
  "state": {"type": "string", "enum": ["running", "succeeded", "failed", "cancelled", "interrupted"]},
  "job": {"type": "string"}, "progress": {"type": "string"}, "schema_state": {"type": "string"},
  "document": {"type": "string"}, "revision": {"type": "string"},
  "executable": {"type": "string"}, "folder": {"type": "string"}, "zip": {"type": "string"},
  "total": {"type": "integer"}, "next": {"type": "integer"},
  "playing": {"type": "boolean"}, "is_current": {"type": "boolean"},
  "settings": {}, "value": {}, "effective": {}, "tests": {},
  "asset_counts": {"type": "object"}, "sections": {"type": "object"}, "types": {"type": "object"}, "schema": {"type": "object"},
  "png": {"type": "string", "description": "Base64. MCP gives it as an image instead."}})";

/// A name that `shapes` lacks is a list.
Json object_shape(std::string_view names, const Json& shapes, bool is_closed) {
  Json shape = Json::object(
      {{"type", "object"}, {"properties", Json::object()}, {"required", Json::array()}});
  while (!names.empty()) {
    const std::string_view word = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(names.size(), word.size() + 1));
    const std::string_view name = word.substr(0, word.find('!'));
    shape.at("properties")
        .set(name, shapes.contains(name) ? shapes.at(name) : Json::object({{"type", "array"}}));
    if (name != word) shape.at("required").push_back(name);
  }
  if (is_closed) shape.set("additionalProperties", false);
  return shape;
}

std::vector<CallType> make_call_types() {
  Json inputs = json_literal(input_shapes);
  inputs.at("operations").set("items", operation_shape());
  const Json outputs = json_literal(output_shapes);
  std::vector<CallType> types;
  for (const CallRow& row : call_rows) {
    types.push_back({row.name, row.description, object_shape(row.inputs, inputs, true),
                     object_shape(concat({"ok! diagnostics ", row.outputs}), outputs, false),
                     (row.traits & read_only) != 0, (row.traits & destructive) != 0,
                     (row.traits & waits) != 0});
  }
  return types;
}

}  // namespace

Handler handler_of(std::string_view name) {
  const auto* row = std::ranges::find(call_rows, name, &CallRow::name);
  return row != std::end(call_rows) ? row->handler : nullptr;
}

}  // namespace authoring

std::span<const CallType> authoring_call_types() {
  static const std::vector<CallType> types = authoring::make_call_types();
  return types;
}

}  // namespace tw
