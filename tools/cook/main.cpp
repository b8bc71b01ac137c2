#include <cstdio>
#include <span>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/cook/cook.hpp>
#include <tickwork/cook/import_worker.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/console.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/pack/load_content.hpp>

namespace {

constexpr const char* usage =
    "Cooks a project's assets from nothing, for a build that CMake drives. It changes no file of\n"
    "the project. 'tickwork build' does more, and is incremental.\n"
    "Usage: tickwork-cook PROJECT OUT [DEPFILE]\n"
    "Example: tickwork-cook my_game build/content\n";

std::string for_make(std::string_view path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == ' ' || letter == '#') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

tw::Result<> write_depfile(const std::string& path, const std::string& out, const tw::Cook& cook) {
  std::string text = for_make(tw::join_path(out, tw::content_index_name)) + ":";
  for (const std::string& input : cook.inputs()) text += " \\\n  " + for_make(input);
  return tw::real_file_system().write_atomically(path, text + "\n");
}

tw::Result<> replace_content(const std::string& staged, const std::string& out) {
  if (tw::real_file_system().exists(tw::join_path(out, tw::content_index_name)))
    tw::host::discard(out);
  // This fails, as it should, on a folder that holds anything else.
  return tw::real_file_system().rename(staged, out);
}

bool cook_into(const std::string& project, const std::string& out, const std::string& depfile) {
  const std::string work = out + ".tickwork-cook";
  const std::string staged = work + "/staged";
  tw::host::discard(work);
  tw::Cook cook({.project = project, .work_folder = work, .clean = true, .write_ids = false});
  const bool is_cooked = cook.plan() && cook.cook() && cook.stage(staged);
  tw::Diagnostics problems = cook.report().diagnostics;
  tw::Result<> published;
  if (is_cooked) published = replace_content(staged, out);
  if (is_cooked && published && !depfile.empty()) published = write_depfile(depfile, out, cook);
  if (!published) problems.push_back(published.error());
  for (const tw::Diagnostic& problem : problems) {
    std::fprintf(stderr, "%s\n", to_string(problem).c_str());
  }
  tw::host::discard(work);
  return is_cooked && published;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words = tw::host::start_tool(argc, argv);
  if (!words.empty() && words[0] == tw::import_worker_flag) {
    // The cooker has keyed its cache by the plugins that it loaded, perhaps long ago.
    if (words.size() == 3 && tw::to_hex(tw::load_importer_plugins(words[1]).hash) != words[2]) {
      std::fputs("a plugin has changed: start the editor, or other tool, again\n", stderr);
      return 1;
    }
    return tw::run_import_worker(tw::all_importers());
  }
  if (words.size() < 2 || words.size() > 3 || words[0].starts_with('-')) {
    const bool is_asked = words.size() == 1 && words[0] == "--help";
    std::fputs(usage, is_asked ? stdout : stderr);
    return is_asked ? 0 : 2;
  }
  tw::catch_interrupts();
  return cook_into(words[0], tw::normal_path(words[1]), words.size() == 3 ? words[2] : "") ? 0 : 1;
}
