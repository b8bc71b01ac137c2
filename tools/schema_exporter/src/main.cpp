#include <cstdio>
#include <span>

#include <tickwork/json/json_writer.hpp>
#include <tickwork/project/project.hpp>
#include <tickwork/schema/schema.hpp>
#include <tickwork/state/catalogue.hpp>

namespace {

int export_schema(std::string_view project_folder, bool as_result) {
  tw::LoadedProject project;
  if (!project_folder.empty()) {
    project = tw::load_project_settings(tw::real_file_system(), project_folder);
  }
  for (const tw::Diagnostic& clash : tw::check_catalogue()) project.diagnostics.push_back(clash);

  tw::JsonWriter writer(tw::JsonStyle::readable);
  if (as_result) {
    writer.begin_object().member("ok", project.ok()).key("diagnostics").begin_array();
    for (const tw::Diagnostic& diagnostic : project.diagnostics) writer.value(diagnostic);
    writer.end_array().member("schema", tw::make_schema(project.content)).end_object();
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
