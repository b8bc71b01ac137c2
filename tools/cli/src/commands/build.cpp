#include <array>
#include <cstdlib>

#include <tickwork/build/worker.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/host/host.hpp>

#include "build_report.hpp"
#include "common_flags.hpp"
#include "game.hpp"

namespace tw::cli {
namespace {

constexpr std::array<std::string_view, 2> build_targets = {"linux", "windows"};
constexpr std::array<std::string_view, 2> build_configs = {"dev", "release"};

constexpr std::array build_flags = {
    Flag{"--target", "linux|windows", "The system that it is for (default: linux)", true,
         build_targets},
    Flag{"--config", "dev|release", "With the development aids, or without (default: release)",
         true, build_configs},
    Flag{"--out", "DIR", "The package's folder (default: one in .tickwork/packages)", true},
    Flag{"--zip", "", "Also make DIR.zip", true},
    Flag{"--headless", "", "Package the player that has no window, for a server", true},
    Flag{"--scene", "NAME", "Start the game in this scene", true},
    Flag{"--root", "ASSET", "Ship this asset too, and what it needs; may repeat", true},
    Flag{"--renderer", "PROFILE", "Cook for this renderer profile", true},
    flags::symbols,
    flags::validation,
    flags::profiling,
    Flag{"--reproducible", "", "Keep folders and times out of the executable", true},
    flags::clean,
    Flag{"--no-hooks", "", "Skip the icon, signing and installer hooks of build.json", true},
    Flag{"--worker", "NAME", "Build on a machine that your workers.json names", true},
    Flag{"--request-id", "ID", "If this request was made before, give that job's result", true},
    Flag{"--revision", "HASH", "Fail unless the inputs are those of this earlier report", true},
    Flag{"--verbose", "", "List every step, and all that the tools printed", true},
    flags::json,
};

int build_package(const Arguments& arguments, Output& output) {
  BuildRequest request = player_request(project_folder(arguments), GameProgram::player, arguments);
  request.product = Product::package;
  request.target = arguments.value("--target").value_or(request.target);
  request.config = arguments.value("--config").value_or("release");
  request.out = arguments.value("--out").value_or("");
  request.zip = arguments.has("--zip");
  request.headless = arguments.has("--headless");
  request.start_scene = arguments.value("--scene").value_or("");
  request.content_roots = arguments.values("--root");
  request.renderer_profile = arguments.value("--renderer").value_or("");
  request.reproducible = arguments.has("--reproducible");
  request.hooks = !arguments.has("--no-hooks");
  request.request_id = arguments.value("--request-id").value_or("");
  request.revision = arguments.value("--revision").value_or("");
  if (const std::optional<std::string> name = arguments.value("--worker")) {
    Result<std::vector<std::string>> command =
        find_worker(host::settings_folder() + "/workers.json", *name);
    if (!command) return output.fail(command.error());
    request.worker = std::move(*command);
  }
  const BuildReport report = build(request, output);
  show_report(report, arguments.has("--verbose"), output);
  return report.ok() ? exit_success : exit_failure;
}

}  // namespace

const Command build_command{
    .name = "build",
    .operands = "[PROJECT]",
    .summary = "Make a package that runs with no SDK",
    .details =
        "It says which steps ran, and why. The symbols go beside the package, in DIR.symbols.\n"
        "After a failure or Ctrl+C, the last package is as it was.",
    .flags = build_flags,
    .examples =
        "tickwork build --zip\n"
        "tickwork build samples/arena --target windows --out dist/arena --zip",
    .run = build_package};

}  // namespace tw::cli
