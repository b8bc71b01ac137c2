#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tickwork/build/service.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>

#include "disk.hpp"

namespace tw::build::test {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;
using Names = std::vector<std::string>;

inline void put(const std::string& path, std::string_view bytes) {
  fs::create_directories(parent_path(path));
  std::ofstream(path, std::ios::binary) << bytes;
}

inline std::string get(const std::string& path) {
  return real_file_system().read(path, max_file_bytes).value_or("missing");
}

inline Files files_of(const std::string& folder) {
  Files files;
  for (const std::string& file : files_in(folder)) files[file] = get(join_path(folder, file));
  return files;
}

inline Names ran(const BuildReport& report, std::string_view kind = {}) {
  Names names;
  for (const BuildStep& step : report.steps) {
    if (step.ran && (kind.empty() || step.kind == kind)) names.push_back(step.name);
  }
  return names;
}

inline std::string reason_of(const BuildReport& report, std::string_view name) {
  const auto step = std::ranges::find(report.steps, name, &BuildStep::name);
  return step == report.steps.end() ? "no such step" : step->reason;
}

inline testing::AssertionResult succeeded(const BuildReport& report) {
  return report.ok() ? testing::AssertionSuccess() : testing::AssertionFailure() << to_json(report);
}

inline testing::AssertionResult failed_with(const BuildReport& report, std::string_view code) {
  const bool has_code = std::ranges::count(report.diagnostics, code, &Diagnostic::code) > 0;
  if (!report.ok() && has_code && report.executable.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_json(report);
}

/// Every process started from here on holds one end, so the other tells when all have gone.
class Lifeline {
public:
  Lifeline() { EXPECT_EQ(::pipe(ends_), 0); }
  ~Lifeline() { ::close(ends_[0]); }

  bool all_have_gone() {
    ::close(ends_[1]);
    pollfd end{ends_[0], POLLIN, 0};
    return ::poll(&end, 1, 60'000) == 1;
  }

private:
  int ends_[2] = {};
};

/// A small project, and an SDK with the real cooker but a stand-in for every other tool.
class Building : public testing::Test {
protected:
  Building() {
    make_sdk();
    make_project(project);
  }
  ~Building() override { fs::remove_all(root); }

  static void make_project(const std::string& folder) {
    put(folder + "/project.json", R"({"name": "Tiny: Game", "start_scene": "main"})");
    put(folder + "/main.scene.json", R"({"entities": [{"sprite": {"sheet": "art/dot"}}]})");
    put(folder + "/art/dot.png", get(TICKWORK_SOURCE_DIR "/tools/cli/test/game/art/dot.png"));
    put(folder + "/src/a.cpp", "#include \"shared.hpp\"\na1\n");
    put(folder + "/src/b.cpp", "b1\n");
    put(folder + "/src/shared.hpp", "shared1\n");
  }

  void edit(const std::string& file, std::string_view bytes) const {
    put(join_path(project, file), bytes);
  }
  void change_image() const {
    edit("art/dot.png", get(TICKWORK_SOURCE_DIR "/samples/hello/art/cog.png"));
  }

  BuildReport build() const { return BuildService(options).build(request); }
  /// All that a user has of the last good build.
  [[nodiscard]] Files published() const {
    Files files = files_of(root + "/dist");
    std::erase_if(files, [](const auto& file) { return file.first.starts_with('.'); });
    files["schema"] = get(project + "/.tickwork/schema.json");
    return files;
  }

  /// From now on the compiler stops at a line that says PAUSE.
  void arm_pause() const { ASSERT_EQ(::mkfifo((sdk + "/gate").c_str(), 0600), 0); }
  void wait_for_pause() const {
    for (int glance = 0; glance < 30'000 && !fs::exists(sdk + "/paused"); ++glance) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    ASSERT_TRUE(fs::exists(sdk + "/paused"));
  }
  void disarm_pause() const { fs::remove(sdk + "/gate"); }
  void resume() const {
    const int gate = ::open((sdk + "/gate").c_str(), O_WRONLY | O_CLOEXEC);
    disarm_pause();
    ::close(gate);
  }

  const std::string root =
      host::real_path(concat({testing::TempDir(), "tickwork-build-", ::getpid()}));
  const std::string sdk = root + "/sdk/dev";
  const std::string project = root + "/my gäme";
  BuildServiceOptions options{.installation = sdk, .parallel_steps = 2};
  BuildRequest request{
      .project = project, .product = Product::package, .out = root + "/dist/game", .zip = true};

private:
  void make_sdk() const {
    for (const std::string config : {"dev", "release"}) {
      std::string json =
          concat({R"({"format": 1, "version": "9.9", "target": "linux", "config": ")", config,
                  R"(", "source_folder": ".")"});
      for (const std::string tool : {"cmake", "compiler", "python", "objcopy", "objdump"}) {
        json += concat({", \"", tool, "\": \"", sdk, "/", tool, "\""});
      }
      put(concat({root, "/sdk/", config, "/engine.json"}), json + "}");
      put(concat({root, "/sdk/", config, "/licenses/sdl.txt"}), "zlib");
    }
    for (const char* const tool : {"cmake", "compiler", "python", "objcopy", "objdump"}) {
      fs::create_symlink(TICKWORK_SOURCE_DIR "/tools/build/test/stand_in/tool.sh",
                         join_path(sdk, tool));
    }
    fs::create_directory(sdk + "/bin");
    fs::create_symlink(TICKWORK_BINARY_DIR "/bin/tickwork-cook", sdk + "/bin/tickwork-cook");
    put(sdk + "/headers", "  NEEDED               libc.so.6\n");
    put(sdk + "/reply/toolchains-1.json",
        concat({R"({"toolchains": [{"language": "CXX", "compiler": {"path": ")", sdk,
                R"(/compiler", "id": "Clang", "version": "1.2"}}]})"}));
    put(sdk + "/reply/target-1.json", R"({"name": "game_gameplay", "compileGroups": [{}]})");
    for (const std::string program : {"game", "game_schema"}) {
      put(concat({sdk, "/reply/target-", program, ".json"}),
          concat({R"({"name": ")", program, R"(", "link": {}})"}));
    }
  }
};

}  // namespace tw::build::test
