#include "lua_player.hpp"

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>

namespace tw::build {
namespace {

constexpr std::string_view player_name = "lua_player";

/// `ending` is "", "_headless" or "_schema".
std::string prebuilt_program(const EngineBuild& engine, std::string_view ending) {
  std::string path =
      concat({engine.folder, "/bin/", player_name, ending, engine.executable_suffix});
  if (stamp_of(path) != 0) return path;
  throw Fault({.code = "build.missing_program",
               .message = concat({"the engine '", engine.name, "' has no lua_player", ending}),
               .remedy = "In a checkout, go through ./dev, which builds it. An engine that was "
                         "built without its view has only the player for --headless.",
               .place = {.file = engine.folder}});
}

/// A copy, so that a game which is running outlives the engine's next build.
std::string copy_player(Job& job, const std::string& prebuilt, const StepRunner& runner) {
  std::string player = concat({".out/game", file_name(prebuilt).substr(player_name.size())});
  const std::string copy = runner.path_of(player);
  const std::string record_path = copy + ".copied";
  const auto record = [&] { return concat({to_hex(stamp_of(prebuilt)), to_hex(stamp_of(copy))}); };

  const Stopwatch stopwatch;
  const bool is_stale =
      job.request.clean || job.disk.read(record_path, record().size()) != record();
  if (is_stale) {
    must(job.disk.remove(copy));  // A published player may be another name for this very file.
    must(job.disk.copy(prebuilt, copy));
    must(job.disk.make_executable(copy));
    must(job.disk.write(record_path, record()));
  }
  job.add_step({.kind = "compile",
                .name = "the Lua player",
                .ran = is_stale,
                .reason = is_stale ? "the engine's had not been copied" : "up to date",
                .duration_ms = stopwatch.elapsed_ms()});
  return player;
}

}  // namespace

Programs take_lua_player(Job& job, const EngineBuild& engine, const CodeSnapshot& code,
                         const StepRunner& runner) {
  const Product product = job.request.product;
  code.copy_to(runner.path_of(""));
  Programs programs;
  if (product != Product::schema && product != Product::content) {
    programs.prebuilt = prebuilt_program(engine, job.request.headless ? "_headless" : "");
    programs.player = copy_player(job, programs.prebuilt, runner);
  }
  if (product != Product::executable) {
    // That of the tools' own engine, which runs here and gives the same schema as any other.
    const std::vector<EngineBuild> engines = list_engine_builds(job.installation());
    programs.exporter = prebuilt_program(engines.front(), "_schema");
  }
  return programs;
}

}  // namespace tw::build
