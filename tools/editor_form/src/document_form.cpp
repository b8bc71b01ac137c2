#include <tickwork/editor_form/form.hpp>
#include <tickwork/workspace/shape.hpp>

#include "field_builder.hpp"

namespace tw::editor {
namespace {

/// The engine's own JSON files, described as a game's schema describes its types. An `open` record
/// also shows the members that it does not list.
constexpr std::string_view project_types = R"({
  "project": {"open": true,
    "defaults": {"name": "Untitled", "tick_rate": 60, "world_memory_mb": 64, "players": 1, "max_players": 1},
    "fields": [
      {"name": "format", "hidden": true}, {"name": "$schema", "hidden": true}, {"name": "keys", "hidden": true},
      {"name": "name", "type": "string", "help": "The window's title"},
      {"name": "start_scene", "type": "name", "asset": "scene"},
      {"name": "tick_rate", "type": "int32", "min": 1, "max": 1000, "help": "Ticks a second"},
      {"name": "world_memory_mb", "type": "int32", "min": 1, "max": 4096},
      {"name": "players", "type": "int32", "min": 1, "max": 8},
      {"name": "max_players", "type": "int32", "min": 1, "max": 8},
      {"name": "view", "type": "View"}, {"name": "actions", "type": "map<name, Action>"},
      {"name": "rewind", "type": "Rewind"}, {"name": "physics", "type": "Physics"},
      {"name": "content", "type": "Content"},
      {"name": "ignore", "type": "list<Folder>", "help": "Files and folders that are not assets"}]},
  "Folder": {"is": "string", "blank": "folder"},
  "View": {"open": true, "defaults": {"size": [640, 360], "pixel_art": true, "background": "#101018"},
    "fields": [{"name": "size", "type": "IVec2", "min": 1}, {"name": "pixel_art", "type": "bool"},
               {"name": "background", "type": "Color"}]},
  "Action": {"defaults": {"type": "button", "random_weight": 1},
    "fields": [{"name": "type", "type": "ActionType"},
               {"name": "bindings", "type": "list<Binding>", "help": "Such as key:space, -key:a, mouse:left or pad:south"},
               {"name": "random_weight", "type": "float", "min": 0, "max": 1}]},
  "ActionType": {"values": {"button": 0, "axis": 1}},
  "Binding": {"is": "string", "blank": "key:space"},
  "Rewind": {"defaults": {"seconds": 60},
    "fields": [{"name": "bindings", "type": "list<Binding>"}, {"name": "seconds", "type": "int32", "min": 1}]},
  "Physics": {"fields": [{"name": "2d", "type": "optional<Physics2D>"}, {"name": "3d", "type": "optional<Physics3D>"}]},
  "Physics2D": {"open": true, "defaults": {"gravity": [0, 980], "pixels_per_metre": 32, "iterations": 8, "substeps": 1},
    "fields": [{"name": "gravity", "type": "Vec2"}, {"name": "pixels_per_metre", "type": "float"},
               {"name": "iterations", "type": "int32", "min": 1}, {"name": "substeps", "type": "int32", "min": 1}]},
  "Physics3D": {"open": true, "defaults": {"gravity": [0, -9.81, 0], "iterations": 10, "substeps": 1},
    "fields": [{"name": "gravity", "type": "Vec3"}, {"name": "iterations", "type": "int32", "min": 1},
               {"name": "substeps", "type": "int32", "min": 1}]},
  "Content": {"open": true,
    "fields": [{"name": "include", "type": "list<Pattern>", "help": "Shipped even if nothing names it"},
               {"name": "exclude", "type": "list<Pattern>", "help": "Never shipped"}]},
  "Pattern": {"is": "string", "blank": "folder/*"},

  "sheet": {"open": true,
    "fields": [{"name": "format", "hidden": true}, {"name": "grid", "type": "optional<Grid>"},
               {"name": "pivot", "type": "optional<Vec2>", "help": "In pixels from a frame's top left. The centre, unless it is set"},
               {"name": "frames", "type": "map<name, Frame>"}, {"name": "clips", "type": "map<name, Clip>"}]},
  "Grid": {"blank": {"size": [16, 16]},
    "fields": [{"name": "size", "type": "IVec2", "min": 1}, {"name": "margin", "type": "uint16"},
               {"name": "spacing", "type": "uint16"}]},
  "Frame": {"blank": {"rect": [0, 0, 1, 1]},
    "fields": [{"name": "rect", "type": "Rect"}, {"name": "pivot", "type": "optional<Vec2>"}]},
  "Clip": {"blank": {"frames": [0]}, "defaults": {"ticks": 6, "loop": true},
    "fields": [{"name": "frames", "type": "list<any>"}, {"name": "ticks", "type": "int32", "min": 1},
               {"name": "loop", "type": "bool"}]},
  "other": {"open": true, "fields": [{"name": "format", "hidden": true}]}})";

/// By importer.
constexpr std::string_view import_types = R"({
  "image": {"open": true, "defaults": {"texture": "none", "mips": true, "compress": "fast"},
    "fields": [
      {"name": "texture", "type": "TextureRole", "help": "Also makes a texture for 3D"},
      {"name": "sprite", "type": "optional<bool>", "help": "Whether sprites can show it. They can, unless it is a texture"},
      {"name": "mips", "type": "bool"}, {"name": "compress", "type": "Compression"},
      {"name": "opaque", "type": "bool", "help": "Drops alpha"},
      {"name": "alpha_cutoff", "type": "float", "min": 0, "max": 1}]},
  "TextureRole": {"values": {"none": 0, "color": 1, "normal": 2, "data": 3}},
  "Compression": {"values": {"fast": 0, "best": 1, "none": 2}},
  "gltf": {"open": true, "defaults": {"lods": true, "compress_textures": true, "collision_triangles": 250000},
    "fields": [
      {"name": "lods", "type": "bool", "help": "Whether to make levels of detail"},
      {"name": "compress_textures", "type": "bool"},
      {"name": "collision_triangles", "type": "int32", "min": 0, "max": 16000000},
      {"name": "events", "type": "map<name, map<name, any>>", "help": "For each clip, its events and their times in seconds"}]},
  "sound": {"open": true, "defaults": {"quality": 0.4},
    "fields": [
      {"name": "mono", "type": "bool"},
      {"name": "compress", "type": "optional<bool>", "help": "Unless it is set, Vorbis files and long sounds are compressed"},
      {"name": "quality", "type": "float", "min": 0, "max": 1},
      {"name": "loop_start", "type": "optional<uint32>", "help": "In frames"},
      {"name": "loop_end", "type": "optional<LoopEnd>", "help": "In frames"}]},
  "LoopEnd": {"is": "uint32", "blank": 1},
  "shader": {"open": true,
    "fields": [
      {"name": "defines", "type": "map<name, any>"}, {"name": "variants", "type": "map<name, map<name, any>>"},
      {"name": "entry_points", "type": "map<name, Stage>"}, {"name": "include_folders", "type": "list<string>"}]},
  "Stage": {"values": {"vertex": 0, "fragment": 1, "compute": 2, "amplification": 3, "mesh": 4}},
  "tiled": {"open": true,
    "fields": [{"name": "solid", "type": "list<string>"}, {"name": "one_way", "type": "list<string>"}]},
  "other": {"open": true, "fields": []}})";

const Json& import_type_table() {
  static const Json table = json_literal(import_types);
  return table;
}

std::string_view settings_type_of(std::string_view importer) {
  return importer == "ldtk" ? "tiled" : importer;
}

}  // namespace

bool is_edited_as_form(std::string_view importer) {
  return importer == "sheet" || importer == "particles" || importer == "pool" ||
         importer == "atlas" || importer == "data";
}

bool has_import_settings(std::string_view importer) {
  return import_type_table().contains(settings_type_of(importer));
}

Form Form::of_document(FormSubject subject, std::string_view importer) {
  static const Json project_table = json_literal(project_types);
  const bool is_settings = subject.document.ends_with(".import.json");
  const Json& types = is_settings ? import_type_table() : project_table;
  const std::string_view type =
      subject.document == "project.json" ? "project" : settings_type_of(importer);
  Form form(std::move(subject));
  FormField whole = FieldBuilder(types, false)
                        .build("", "", types.contains(type) ? type : "other", {&form.subject_.own});
  form.fields_ = std::move(whole.children);
  return form;
}

}  // namespace tw::editor
