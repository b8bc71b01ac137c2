#include <array>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/sdk/engine_build.hpp>
#include <tickwork/sdk/templates.hpp>

#include "common_flags.hpp"
#include "game.hpp"
#include "help.hpp"

namespace tw::cli {
namespace {

constexpr std::size_t max_template_file_bytes = std::size_t{16} << 20U;

constexpr std::array new_flags = {
    Flag{"--template", "NAME", "The kind of game: 2d, unless this says 3d or lua", true},
    flags::json};

Result<std::string> find_template(FileSystem& files, const std::string& name) {
  const EngineBuild engine = this_engine_build();
  const std::vector<ProjectTemplate> templates = list_templates(files);
  if (templates.empty()) {
    return failure({.code = "new.no_templates",
                    .message = concat({"there are no templates with '", engine.folder, "'"}),
                    .remedy = "Run tickwork where it was built or unpacked, or through a link."});
  }
  std::string choices = "Use one of these:";
  for (const ProjectTemplate& each : templates) {
    if (each.name == name) return each.folder;
    choices += concat({"\n    ", each.name, ": ", each.summary});
  }
  return failure(wrong_call(concat({"there is no template '", name, "'"}), choices));
}

/// test/ and bench/ are the engine's own checks of the sample.
bool is_left_behind(std::string_view name) {
  return name.starts_with('.') || name == "test" || name == "bench" || name == "template.json" ||
         name == "__pycache__";
}

Result<> copy_folder(FileSystem& files, const std::string& from, const std::string& to) {
  const auto entries = files.list(from);
  if (!entries) return failure(entries.error());
  Result<> copied = files.create_folders(to);
  for (const FileInfo& entry : *entries) {
    if (!copied || is_left_behind(entry.name)) continue;
    const std::string source = join_path(from, entry.name);
    const std::string target = join_path(to, entry.name);
    if (entry.kind == FileKind::folder) {
      copied = copy_folder(files, source, target);
    } else {
      copied = files.read(source, max_template_file_bytes).and_then([&](const std::string& bytes) {
        return files.write_atomically(target, bytes);
      });
    }
  }
  return copied;
}

/// Changes the text in place, which keeps the file's layout.
Result<> name_project(FileSystem& files, const std::string& folder) {
  const std::string path = join_path(folder, "project.json");
  Result<std::string> text = files.read(path, max_template_file_bytes);
  const Result<Json> settings = text ? parse_json(*text, path) : failure(text.error());
  if (!settings) return failure(settings.error());
  const std::string old_name = to_string(settings->at("name"));
  const Json new_name = std::string(file_name(host::real_path(folder)));
  text->replace(text->find(old_name), old_name.size(), to_string(new_name));
  return files.write_atomically(path, *text);
}

/// A template in Lua brings its language server's settings. One in C++ gets clangd's.
Result<> point_editors_at_build(FileSystem& files, const std::string& source,
                                const std::string& folder) {
  const Result<std::string> luarc =
      files.read(join_path(source, ".luarc.json"), max_template_file_bytes);
  const std::string path = join_path(folder, luarc ? ".luarc.json" : ".clangd");
  if (files.exists(path)) return {};
  return files.write_atomically(
      path, luarc.value_or("CompileFlags:\n  CompilationDatabase: .tickwork\n"));
}

Result<> require_empty(FileSystem& files, const std::string& folder) {
  if (!files.exists(folder)) return {};
  const auto entries = files.list(folder);
  bool is_empty = entries.has_value();
  // A fresh clone holds .git and the like, and nothing is written over those.
  for (const FileInfo& entry : entries.value_or(std::vector<FileInfo>{})) {
    is_empty = is_empty && entry.name.starts_with('.');
  }
  if (is_empty) return {};
  return failure({.code = "new.not_empty",
                  .message = "there is something here already",
                  .remedy = "Name a folder that is new or empty.",
                  .place = {.file = folder}});
}

int make_project(const Arguments& arguments, Output& output) {
  FileSystem& files = real_file_system();
  const auto source = find_template(files, arguments.value("--template").value_or("2d"));
  if (!source) return output.fail(source.error());
  const std::string folder = project_folder(arguments);
  Result<> made = require_empty(files, folder);
  if (made) made = copy_folder(files, *source, folder);
  if (made) made = name_project(files, folder);
  if (made) made = point_editors_at_build(files, *source, folder);
  if (!made) return output.fail(made.error());
  output.set("project", folder);
  output.print(concat({"Made ", folder, ". Play it with: ", command_to_type({"run", folder})}));
  return exit_success;
}

}  // namespace

const Command new_command{.name = "new",
                          .operands = "DIR",
                          .min_operands = 1,
                          .summary = "Make a project that runs at once",
                          .details = "DIR must be new or empty. The game takes its name from it.",
                          .flags = new_flags,
                          .examples = "tickwork new my_game",
                          .run = make_project};

}  // namespace tw::cli
