#include <cstdio>
#include <span>

#include <tickwork/files/path.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/project/project.hpp>
#include <tickwork/schema/schema.hpp>
#include <tickwork/script_asset/script_asset.hpp>
#include <tickwork/script_asset/script_file.hpp>
#include <tickwork/script_host/script_host.hpp>
#include <tickwork/state/catalogue.hpp>

namespace {

/// A folder that links to its own parent would have no end.
constexpr int max_folder_depth = 24;

/// Reads them from their files, as nothing has been cooked.
void add_scripts(std::string_view root, const std::string& folder, int depth,
                 tw::LoadedProject& project) {
  tw::FileSystem& files = tw::real_file_system();
  const auto entries = files.list(tw::join_path(root, folder));
  if (!entries || depth > max_folder_depth) return;
  for (const tw::FileInfo& entry : *entries) {
    if (entry.name.starts_with('.')) continue;
    const std::string path = tw::join_path(folder, entry.name);
    if (entry.kind == tw::FileKind::folder) add_scripts(root, path, depth + 1, project);
    if (entry.kind != tw::FileKind::file || !path.ends_with(".lua")) continue;
    const tw::Name name = tw::Name::intern(path.substr(0, path.rfind('.')));
    const auto script =
        files.read(tw::join_path(root, path), tw::max_script_source_bytes)
            .and_then([&](const std::string& bytes) { return tw::read_script_file(bytes, path); })
            .and_then([&](const std::string& text) { return tw::read_cooked_script(name, text); });
    script ? project.content.add(*script) : project.diagnostics.push_back(script.error());
  }
}

int export_schema(std::string_view project_folder, bool as_result) {
  tw::LoadedProject project;
  if (!project_folder.empty()) {
    project = tw::load_project_settings(tw::real_file_system(), project_folder);
    add_scripts(project_folder, "src", 0, project);
  }
  if (const tw::Result<> loaded = tw::load_game_scripts(project.content); !loaded) {
    project.diagnostics.push_back(loaded.error());
  }
  for (const tw::Diagnostic& clash : tw::check_catalogue()) project.diagnostics.push_back(clash);

  tw::JsonWriter writer(tw::JsonStyle::readable);
  if (as_result) {
    writer.begin_object().member("ok", project.ok()).key("diagnostics").begin_array();
    for (const tw::Diagnostic& diagnostic : project.diagnostics) writer.value(diagnostic);
    writer.end_array().member("schema", tw::make_schema(project.content));
    writer.member("lua_functions", tw::describe_script_functions()).end_object();
  } else {
    for (const tw::Diagnostic& diagnostic : project.diagnostics) {
      std::fprintf(stderr, "%s\n", to_string(diagnostic).c_str());
    }
    writer.value(tw::make_schema(project.content));
  }
  const bool is_written = std::puts(writer.text().c_str()) >= 0 && std::fflush(stdout) == 0;
  if (!is_written) std::perror("error: cannot write the schema");
  return project.ok() && is_written ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  constexpr std::string_view project_flag = "--project=";
  std::string_view project_folder;
  bool as_result = false;
  for (const std::string_view word : std::span(argv + 1, argv + argc)) {
    if (word.starts_with(project_flag)) {
      project_folder = word.substr(project_flag.size());
    } else if (word == "--json") {
      as_result = true;
    } else {
      std::fprintf(stderr, "Prints this game's schema.\nUsage: %s [--project=DIR] [--json]\n",
                   argv[0]);
      return word == "--help" ? 0 : 2;
    }
  }
  return export_schema(project_folder, as_result);
}
