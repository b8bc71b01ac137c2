// Whole runs of `tickwork build --config dev`, from the start of the program to its end.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <tickwork/bench/bench.hpp>
#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/importer/lone_import.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/sdk/engine_build.hpp>

#include "../test/support/make_png.hpp"

namespace {

namespace fs = std::filesystem;
using tw::concat;
using tw::bench::wall_time_ns;

constexpr tw::bench::Timing whole_runs{.runs = 3, .clock_ns = wall_time_ns};
constexpr unsigned texture_side = 256;

std::string output_of(std::vector<std::string> command) {
  const tw::ChildExit exit =
      tw::run_child({.command = std::move(command), .inherits_environment = true}).value();
  if (!exit.succeeded()) throw std::runtime_error(exit.output + exit.errors);
  return exit.output;
}

/// 10,000 assets, all shipped: small sprites in folders of a hundred, a scene and one texture.
class LargeProject {
public:
  LargeProject() {
    fs::remove_all(folder_);
    put("game/project.json", R"({"name": "Large", "start_scene": "main",
      "content": {"sets": {"all": ["art/**"]}}, "import": {"art/wall.png": {"texture": "color"}}})");
    put("game/main.scene.json", R"({"entities": [{"sprite": {"sheet": "art/0/2"}}]})");
    repaint();
    std::string edges =
        "rule cook\n  command = : >$out\n"
        "build out/0: cook game/main.scene.json\n"
        "build out/1: cook game/art/wall.png\n";
    const char* fewer = std::getenv("TICKWORK_BENCH_ASSETS");
    const unsigned long count = fewer != nullptr ? std::stoul(fewer) : 10'000;
    for (unsigned index = 2; index < count; ++index) {
      const std::string source = concat({"game/art/", index / 100, "/", index, ".png"});
      put(source, tw::test::make_png(index, 16));
      edges += concat({"build out/", index / 100, ".d/", index, ": cook ", source, "\n"});
    }
    put("build.ninja", edges);
    build();
  }

  void build() const { output_of(build_command()); }
  void run_ninja() const { output_of({ninja_, "-C", folder_}); }
  /// Pixels that no cache has seen.
  void repaint() { put("game/art/wall.png", tw::test::make_png(++coats_, texture_side)); }

  void cook_texture_alone() const {
    const tw::ImportResult result = tw::import_with_references(
        tw::all_importers(), tw::real_file_system(), folder_ + "/game/art/wall.png",
        {.settings = tw::Json::object({{"texture", "color"}})});
    if (!result.ok()) throw std::runtime_error(to_string(result.diagnostics.front()));
  }

  /// Builds, and makes sure that what is timed is what was meant.
  void expect_cooked(std::ptrdiff_t count) const {
    std::vector<std::string> command = build_command();
    command.emplace_back("--json");
    const tw::Json report = tw::parse_json(output_of(command), "").value();
    const auto cooked = std::ranges::count_if(report.at("steps").items(), [](const tw::Json& step) {
      return step.at("ran").as_bool() && step.at("kind") != "package";
    });
    if (cooked != count) throw std::runtime_error(concat({cooked, " steps ran, not ", count}));
  }

private:
  [[nodiscard]] std::vector<std::string> build_command() const {
    return {TICKWORK_BINARY_DIR "/bin/tickwork", "build", folder_ + "/game", "--config=dev"};
  }
  void put(const std::string& path, std::string_view bytes) const {
    fs::create_directories(tw::parent_path(tw::join_path(folder_, path)));
    std::ofstream(tw::join_path(folder_, path), std::ios::binary) << bytes;
  }

  std::string folder_ = TICKWORK_BINARY_DIR "/bench-output/large";
  std::string ninja_ = tw::this_engine_build().ninja;
  unsigned coats_ = 0;
};

}  // namespace

TW_BENCH(noop) {
  const LargeProject project;
  project.run_ninja();
  project.expect_cooked(0);
  const auto [ours, ninja] = tw::bench::best_ns_in_turns([&] { project.build(); },
                                                         [&] { project.run_ninja(); }, whole_runs);
  report.add({.ours = ours / 1e6,
              .baseline = ninja / 1e6,
              .unit = "ms",
              .against = "ninja with as many edges",
              .at_most = 3});
}

TW_BENCH(edit_texture) {
  LargeProject project;
  project.repaint();
  project.expect_cooked(1);
  double edit_ns = std::numeric_limits<double>::infinity();
  double baseline_ns = edit_ns;
  for (int turn = 0; turn < 7; ++turn) {
    project.repaint();
    const double start_ns = wall_time_ns();
    project.build();
    edit_ns = std::min(edit_ns, wall_time_ns() - start_ns);
    const auto noop_and_cook = [&] {
      project.build();
      project.cook_texture_alone();
    };
    baseline_ns = std::min(baseline_ns, tw::bench::best_ns(noop_and_cook, whole_runs));
  }
  report.add({.ours = edit_ns / 1e6,
              .baseline = baseline_ns / 1e6,
              .unit = "ms",
              .against = "noop, and cooking the PNG alone",
              .at_most = 2});
}
