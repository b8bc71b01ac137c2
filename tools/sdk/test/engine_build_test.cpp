#include <cstdlib>
#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw {
namespace {

using testing::HasSubstr;

class Installation : public testing::Test {
protected:
  Installation() : root(std::filesystem::temp_directory_path() / "tickwork sdk XXXXXX") {
    EXPECT_NE(mkdtemp(root.data()), nullptr);
  }
  ~Installation() override { std::filesystem::remove_all(root); }

  void add_engine(const std::string& folder, const char* target, const char* config,
                  int format = 1) const {
    const std::string text = concat(
        {R"({"format": )", format, R"(, "target": ")", target, R"(", "config": ")", config,
         R"(", "installed": )", folder.starts_with("lib/"),
         R"(, "source_folder": "../../../share/tickwork", "cmake": "sh", "compiler": "no-such"})"});
    ASSERT_TRUE(real_file_system().create_folders(root + "/" + folder));
    ASSERT_TRUE(real_file_system().write_atomically(root + "/" + folder + "/engine.json", text));
  }

  std::string root;
};

TEST_F(Installation, an_sdks_paths_follow_from_where_it_lies_and_its_programs_from_the_path) {
  add_engine("lib/tickwork/windows-release", "windows", "release");
  add_engine("lib/tickwork/linux-dev", "linux", "dev");
  const EngineBuild engine = find_engine_build("windows", "release", root).value();
  EXPECT_EQ(engine.folder, root + "/lib/tickwork/windows-release");
  EXPECT_EQ(engine.source_folder, root + "/share/tickwork");
  EXPECT_THAT(engine.cmake, testing::EndsWith("bin/sh"));
  EXPECT_EQ(engine.compiler, "no-such");
  EXPECT_THAT(find_engine_build("linux", "release", root).error().remedy, HasSubstr("./dev sdk"));
}

TEST_F(Installation, a_build_folder_takes_itself_before_a_neighbour) {
  add_engine("debug", "linux", "dev");
  add_engine("dev", "linux", "dev");
  add_engine("windows", "windows", "dev");
  EXPECT_EQ(find_engine_build("linux", "dev", root + "/debug").value().name, "debug");
  EXPECT_EQ(find_engine_build("windows", "dev", root + "/debug").value().name, "windows");
  EXPECT_EQ(list_engine_builds(root + "/debug").size(), 2U);
  EXPECT_THAT(find_engine_build("windows", "release", root + "/debug").error().remedy,
              HasSubstr("./dev build PROJECT --target windows --config release"));
}

TEST_F(Installation, an_engine_of_another_format_is_not_used) {
  add_engine("lib/tickwork/linux-dev", "linux", "dev", 2);
  EXPECT_EQ(find_engine_build("linux", "dev", root).error().code, "sdk.missing_engine");
}

TEST(ThisEngineBuild, is_the_folder_in_which_the_tests_were_built) {
  EXPECT_TRUE(std::filesystem::equivalent(this_engine_build().folder, TICKWORK_BINARY_DIR));
  EXPECT_EQ(this_engine_build().source_folder, TICKWORK_SOURCE_DIR);
}

}  // namespace
}  // namespace tw
