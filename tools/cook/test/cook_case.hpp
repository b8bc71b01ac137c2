#pragma once

#include <filesystem>
#include <fstream>
#include <map>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/cook/cook.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/pack/load_content.hpp>

#include "support/make_png.hpp"
#include "support/test_importers.hpp"

namespace tw::test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Texts = std::vector<std::string>;

inline std::string bytes_at(const std::string& path) {
  return real_file_system().read(path, max_source_bytes).value();
}

inline std::map<std::string, std::string> files_in(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    files[entry.path().filename()] = bytes_at(entry.path());
  }
  return files;
}

/// A project whose one scene shows "art/hero".
class CookCase : public testing::Test {
protected:
  CookCase() {
    fs::remove_all(root);
    put("project.json", R"({"start_scene": "scenes/main"})");
    put("scenes/main.scene.json", R"({"entities": [{"sprite": {"sheet": "art/hero"}}]})");
    put("art/hero.png", make_png(1));
    put("art/hero.sheet.json", R"({"grid": {"size": [4, 4]}})");
  }
  ~CookCase() override {
    if (!HasFailure()) fs::remove_all(root);
  }

  [[nodiscard]] std::string at(std::string_view path) const { return join_path(project, path); }

  /// Each version gets a time of its own, long past, so that no test depends on the clock.
  void put(std::string_view path, std::string_view text) {
    fs::create_directories(parent_path(at(path)));
    std::ofstream(at(path), std::ios::binary) << text;
    touch(path);
  }
  void touch(std::string_view path) {
    fs::last_write_time(at(path), epoch_ += std::chrono::seconds(1));
  }
  void move(std::string_view from, std::string_view to) {
    fs::create_directories(parent_path(at(to)));
    fs::rename(at(from), at(to));
  }

  bool cook() {
    Cook run(request, tools);
    fs::remove_all(out);
    const bool is_done = run.plan() && run.cook() && run.stage(out);
    report = run.report();
    return is_done;
  }
  [[nodiscard]] Texts problems() const {
    Texts texts;
    for (const Diagnostic& problem : report.diagnostics) {
      if (problem.severity != Severity::note) texts.push_back(to_string(problem));
    }
    return texts;
  }
  Texts problems_of_a_cook() {
    const bool is_done = cook();
    EXPECT_NE(is_done, has_errors(report.diagnostics));
    return problems();
  }

  /// Cooks, and names the steps that ran.
  Texts rerun() {
    EXPECT_THAT(problems_of_a_cook(), IsEmpty());
    Texts names;
    for (const CookStep& step : report.steps) {
      if (step.ran) names.push_back(step.name);
    }
    return names;
  }
  [[nodiscard]] std::string reason(std::string_view name) const {
    const auto step = std::ranges::find(report.steps, name, &CookStep::name);
    return step != report.steps.end() ? step->reason : "there is no such step";
  }
  Content cooked() {
    rerun();
    return load_content(out).value();
  }

  /// Before a cook, since that may write assets.lock.
  [[nodiscard]] std::optional<std::map<std::string, std::string>> clean_cook_of_a_copy() const {
    const std::string copy = root + "/elsewhere";
    fs::remove_all(copy);
    fs::copy(project, copy, fs::copy_options::recursive);
    Cook run({.project = copy, .work_folder = copy + "/.work", .clean = true, .parallel = 1},
             tools);
    if (!run.plan() || !run.cook() || !run.stage(copy + "/.out")) return std::nullopt;
    return files_in(copy + "/.out");
  }
  Texts rerun_as_a_clean_cook_would() {
    const auto clean = clean_cook_of_a_copy();
    Texts names = rerun();
    EXPECT_TRUE(clean && *clean == files_in(out));
    return names;
  }

  const std::string root = concat({TICKWORK_BINARY_DIR "/test-output/cook/",
                                   testing::UnitTest::GetInstance()->current_test_info()->name()});
  const std::string project = root + "/my gäme";
  const std::string out = root + "/out";
  CookRequest request{.project = project,
                      .work_folder = root + "/work",
                      .cache_folder = root + "/cache",
                      .parallel = 2};
  CookTools tools{.importers = test_importers(),
                  .worker_command = {TICKWORK_BINARY_DIR "/bin/cook_test_worker"}};
  CookReport report;

private:
  fs::file_time_type epoch_ = fs::file_time_type::clock::now() - std::chrono::hours(48);
};

inline constexpr const char* first_pack = "content-0.twpack";

}  // namespace tw::test
