#include <random>

#include "stand_in.hpp"

namespace tw::build::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(Building, touching_every_file_reruns_nothing) {
  const BuildReport first = build();
  ASSERT_TRUE(succeeded(first));
  EXPECT_EQ(first.tools.at("compiler"), "Clang 1.2");
  EXPECT_TRUE(first.inputs.contains("src/a.cpp") && first.inputs.contains("art/dot.png"));
  for (const char* const file : {"project.json", "art/dot.png", "src/a.cpp", "src/shared.hpp"}) {
    fs::last_write_time(join_path(project, file), fs::file_time_type::clock::now());
  }
  const BuildReport second = build();
  ASSERT_TRUE(succeeded(second));
  EXPECT_THAT(ran(second), IsEmpty());
  EXPECT_EQ(second.revision, first.revision);
  EXPECT_EQ(reason_of(second, "src/a.cpp"), "up to date");
}

TEST_F(Building, a_changed_header_compiles_just_its_users_and_cooks_nothing) {
  ASSERT_TRUE(succeeded(build()));
  edit("src/shared.hpp", "shared2\n");
  const BuildReport report = build();
  EXPECT_EQ(reason_of(report, "src/a.cpp"), "src/shared.hpp changed, included by src/a.cpp");
  EXPECT_EQ(reason_of(report, "link game"), "the code of src/a.cpp changed");
  EXPECT_EQ(reason_of(report, "src/b.cpp"), "up to date");
  EXPECT_THAT(ran(report, "cook"), IsEmpty());
  EXPECT_THAT(get(report.executable), HasSubstr("shared2"));
  EXPECT_THAT(get(report.schema), HasSubstr("shared2"));
}

TEST_F(Building, a_changed_image_never_runs_the_compiler) {
  ASSERT_TRUE(succeeded(build()));
  change_image();
  const BuildReport report = build();
  EXPECT_THAT(ran(report, "cook"), ElementsAre("art/dot.png"));
  EXPECT_THAT(ran(report, "compile"), IsEmpty());
  EXPECT_EQ(reason_of(report, "folder"), "the content changed");
}

TEST_F(Building, an_edit_that_keeps_size_and_time_is_seen) {
  request.config = "release";
  ASSERT_TRUE(succeeded(build()));
  for (const auto& [file, text] :
       Files{{"src/b.cpp", "b2\n"},
             {"main.scene.json", R"({"entities":[{"sprite":  {"sheet": "art/dot"}}]})"}}) {
    const auto time = fs::last_write_time(join_path(project, file));
    edit(file, text);
    fs::last_write_time(join_path(project, file), time);
    EXPECT_THAT(ran(build()), Contains(file));
  }
}

TEST_F(Building, clean_runs_every_step_and_a_damaged_object_is_made_again) {
  const BuildReport first = build();
  const Files good = published();
  put(project + "/.tickwork/build-dev/code/.out/src/b.cpp.o", "b?\n");
  EXPECT_THAT(ran(build()), ElementsAre("src/b.cpp"));
  request.clean = true;
  EXPECT_EQ(ran(build()), ran(first));
  EXPECT_EQ(published(), good);
}

TEST_F(Building, unsaved_files_are_built_in_place_of_the_saved_ones) {
  request.unsaved_files = {{"src/b.cpp", "#include \"../lib/x.hpp\"\n"}, {"lib/x.hpp", "draft\n"}};
  const BuildReport draft = build();
  EXPECT_THAT(get(draft.executable), HasSubstr("draft"));
  EXPECT_EQ(get(project + "/src/b.cpp"), "b1\n");
  request.unsaved_files = {{"main.scene.json", "{"}};
  EXPECT_FALSE(build().ok());
  request.unsaved_files = {{"../elsewhere.cpp", ""}};
  EXPECT_TRUE(failed_with(build(), "build.bad_request"));
  request.unsaved_files.clear();
  request.revision = draft.revision;
  EXPECT_TRUE(failed_with(build(), "job.other_revision"));
  request.revision.clear();
  EXPECT_THAT(get(build().executable), Not(HasSubstr("draft")));
}

TEST_F(Building, after_any_edits_the_package_equals_that_of_a_clean_build_elsewhere) {
  std::mt19937 random(5);
  for (int round = 0; round < 12; ++round) {
    const std::string source = concat({project, "/src/c", random() % 3, ".cpp"});
    std::error_code absent;
    const auto choice = random() % 5;
    if (choice < 2)
      put(source, concat({choice == 0 ? "#include \"shared.hpp\"\n" : "", round, "\n"}));
    if (choice == 2) fs::remove(source);
    if (choice == 3) fs::rename(source, concat({project, "/src/d", round, ".cpp"}), absent);
    if (choice == 4) edit("src/shared.hpp", concat({"shared", round, "\n"}));
    if (round == 6) change_image();
    ASSERT_TRUE(succeeded(build()));
  }
  fs::copy(project, root + "/copy", fs::copy_options::recursive);
  fs::remove_all(root + "/copy/.tickwork");
  request.project = root + "/copy";
  request.out = root + "/other/game";
  ASSERT_TRUE(succeeded(build()));
  EXPECT_EQ(files_of(root + "/other"), files_of(root + "/dist"));
}

}  // namespace
}  // namespace tw::build::test
