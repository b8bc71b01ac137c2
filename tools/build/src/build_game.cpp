#include <array>
#include <filesystem>

#include <tickwork/build/build_game.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/child_process/file_lock.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>

#include "build_paths.hpp"
#include "compiler_output.hpp"
#include "ninja_log.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

/// In the order of `GameProgram`.
constexpr std::array target_names = {"game", "game_headless", "game_schema"};

class GameBuild {
public:
  GameBuild(const EngineBuild& engine, const BuildOptions& options, const std::string& plain_path)
      : engine_(engine),
        options_(options),
        plain_path_(plain_path),
        name_(concat({"build-", file_name(engine.folder)})),
        folder_(concat({plain_path, "/.tickwork/", name_})),
        shown_prefix_(join_path(options.project, "")),
        log_(plain_path + "/", shown_prefix_) {}

  BuildOutcome run() {
    const FileLock lock(folder_ + ".lock");
    if (!lock.try_lock()) {
      report_progress("Waiting for another build of this project");
      lock.wait_and_lock();
    }
    const char* const target = target_names.at(static_cast<std::size_t>(options_.program));
    Result<> built = configure();
    // With -k 0, one build reports the errors of every file.
    if (built) built = run_tool({engine_.ninja, "-C", folder_, "-k", "0", target});

    BuildOutcome outcome{.diagnostics = read_compiler_output(log_.text(), shown_prefix_),
                         .log = log_.text()};
    if (built) {
      outcome.executable = concat({folder_, "/bin/", target});
    } else if (was_interrupted() || !has_errors(outcome.diagnostics)) {
      outcome = {.diagnostics = {built.error()}};
    }
    return outcome;
  }

private:
  void report_progress(std::string_view status) const {
    if (options_.on_progress && !status.empty()) options_.on_progress(status);
  }

  Result<> run_tool(std::vector<std::string> command) {
    const auto exit =
        was_interrupted()
            ? ChildExit{.status = 1}
            : run_child(
                  {.command = std::move(command),
                   // The C locale keeps a compiler's messages in the words that we parse.
                   .environment = {std::string(NinjaLog::status_variable), "LC_ALL=C"},
                   .on_line = [this](std::string_view line) { report_progress(log_.add(line)); },
                   .catch_errors = true});
    if (was_interrupted())
      return failure({.code = "cancelled", .message = "the build was cancelled"});
    if (!exit) return failure(exit.error());
    if (exit->succeeded()) return {};
    return failure({.code = "build.failed",
                    .message = "the build failed:\n" + log_.text(),
                    .remedy = "Run it through ./dev, which brings the engine's build up to date.",
                    .place = {.file = options_.project},
                    .step = "compile"});
  }

  /// CMake's folder holds full paths, so it starts afresh if the project or the engine has moved.
  Result<> configure() {
    FileSystem& files = real_file_system();
    const std::string stamp_file = folder_ + "/configured-for";
    const std::string stamp =
        concat({engine_.folder, "\n", engine_.compiler, "\n", plain_path_, "\n"});
    if (files.read(stamp_file, stamp.size()) == stamp && files.exists(folder_ + "/build.ninja")) {
      return {};
    }
    report_progress("Configuring");
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
    Result<> configured =
        run_tool({engine_.cmake, "-GNinja", "-DCMAKE_MAKE_PROGRAM=" + engine_.ninja, "-S",
                  engine_.folder + "/game", "-B", folder_, "-DTICKWORK_PROJECT=" + plain_path_});
    if (!configured) return configured;

    // At a path that stays the same, for an editor's code completion.
    const fs::path commands = fs::path(parent_path(folder_)) / "compile_commands.json";
    fs::remove(commands, ignored);
    fs::create_symlink(fs::path(name_) / commands.filename(), commands, ignored);
    return files.write_atomically(stamp_file, stamp);
  }

  const EngineBuild& engine_;
  const BuildOptions& options_;
  std::string plain_path_;
  std::string name_;
  std::string folder_;
  std::string shown_prefix_;
  NinjaLog log_;
};

}  // namespace

Result<std::string> make_work_folder(std::string_view project) {
  FileSystem& files = real_file_system();
  std::string folder = join_path(project, ".tickwork");
  const std::string ignore_file = folder + "/.gitignore";
  Result<> made = files.create_folders(folder);
  if (made && !files.exists(ignore_file)) made = files.write_atomically(ignore_file, "*\n");
  if (!made) return failure(made.error());
  return folder;
}

BuildOutcome build_game(const EngineBuild& engine, const BuildOptions& options) {
  const Result<std::string> plain_path =
      check_source_names(options.project)
          .and_then([&] { return make_work_folder(options.project); })
          .and_then([&](const std::string&) { return plain_path_to(options.project, engine); });
  if (!plain_path) return {.diagnostics = {plain_path.error()}};
  return GameBuild(engine, options, *plain_path).run();
}

}  // namespace tw
