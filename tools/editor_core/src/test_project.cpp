#include <tickwork/core/fault.hpp>
#include <tickwork/editor_core/test_project.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editor {
namespace {

constexpr std::string_view sprites_only = R"({"format": 1, "processes": [], "tags": [],
  "installers": [], "behaviours": [], "keys": [], "scene_members": [],
  "builtin_keys": [{"name": "tw:sprite", "type": "Sprite"}],
  "types": {"Sprite": {"fields": [{"name": "sheet", "type": "name"}, {"name": "clip", "type": "name"},
    {"name": "tint", "type": "Color"}, {"name": "layer", "type": "int32"}]}}})";

}  // namespace

TestProject::TestProject(const std::map<std::string, std::string>& files, const Json& schema)
    : folder(host::make_scratch_folder("tickwork игра ").value()) {
  write("project.json", R"({"name": "Test", "start_scene": "scenes/main"})");
  write("scenes/main.scene.json", R"({"entities": []})");
  for (const auto& [path, text] : files) write(path, text);
  Json pinned = schema.is_null() ? json_literal(sprites_only) : schema;
  pinned.set("pinned", true);
  write(".tickwork/schema.json", to_string(pinned));
}

TestProject::~TestProject() { host::discard(folder); }

void TestProject::write(const std::string& path, const std::string& text) const {
  const std::string file = join_path(folder, path);
  TW_ASSERT(real_file_system().create_folders(parent_path(file)) &&
            real_file_system().write_atomically(file, text));
}

std::string TestProject::read(const std::string& path) const {
  return real_file_system().read(join_path(folder, path), SIZE_MAX).value_or("");
}

}  // namespace tw::editor
