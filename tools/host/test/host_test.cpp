#include <filesystem>

#include <gtest/gtest.h>

#include <tickwork/files/file_system.hpp>
#include <tickwork/files/native_path.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/host/host.hpp>

namespace tw::host {
namespace {

class Host : public testing::Test {
protected:
  void TearDown() override { EXPECT_FALSE(remove_tree(folder)); }

  std::string write(std::string_view name, std::string_view text) {
    std::string path = join_path(folder, name);
    EXPECT_TRUE(files.create_folders(parent_path(path)));
    EXPECT_TRUE(files.write_atomically(path, text));
    return path;
  }

  FileSystem& files = real_file_system();
  const std::string folder = make_scratch_folder("tickwork игра ").value();
};

TEST_F(Host, a_real_path_is_absolute_and_tidy_even_where_it_does_not_exist) {
  EXPECT_TRUE(is_absolute(folder));
  EXPECT_FALSE(is_absolute("a/b"));
  EXPECT_FALSE(is_absolute(""));
  EXPECT_EQ(folder.find('\\'), std::string::npos);
  write("here/file", "");
  EXPECT_EQ(real_path(folder + "/./here/../here//file"), folder + "/here/file");
  EXPECT_EQ(real_path(folder + "/here/not/../yet/made/"), folder + "/here/yet/made");
  EXPECT_EQ(real_path(""), real_path("."));
}

TEST_F(Host, a_real_path_goes_through_links) {
  write("here/file", "");
  std::error_code error;
  std::filesystem::create_directory_symlink("here", native_path(folder + "/there"), error);
  if (error) GTEST_SKIP() << "this system makes no links: " << error.message();
  EXPECT_TRUE(is_link(folder + "/there"));
  EXPECT_FALSE(is_link(folder + "/here"));
  EXPECT_EQ(real_path(folder + "/there/new"), folder + "/here/new");
}

TEST_F(Host, exchange_swaps_two_folders_or_changes_neither) {
  write("first/file", "1");
  write("second/file", "2");
  EXPECT_FALSE(exchange(folder + "/first", folder + "/second"));
  EXPECT_EQ(files.read(folder + "/first/file", 9), "2");
  EXPECT_EQ(files.read(folder + "/second/file", 9), "1");
  EXPECT_TRUE(exchange(folder + "/absent", folder + "/second"));
  EXPECT_EQ(files.read(folder + "/second/file", 9), "1");
}

TEST_F(Host, the_time_of_a_file_tells_apart_changes_within_one_second) {
  const std::string path = write("file", "1");
  const std::int64_t first_ns = files.info(path).modified_ns;
  std::int64_t next_ns = first_ns;
  while (next_ns == first_ns) {
    touch(path);
    next_ns = files.info(path).modified_ns;
  }
  EXPECT_GT(next_ns, first_ns);
  EXPECT_TRUE(first_ns % 1'000'000'000 != 0 || next_ns % 1'000'000'000 != 0);
}

TEST_F(Host, letters_of_any_script_have_a_lower_case) {
  EXPECT_EQ(lower_case(U'Ж'), U'ж');
  EXPECT_EQ(lower_case(U'世'), U'世');
}

TEST_F(Host, a_running_program_is_busy_and_a_closed_file_is_not) {
  EXPECT_EQ(neighbour_program("host_test"), this_program());
  EXPECT_TRUE(is_executable(this_program()));
  EXPECT_TRUE(is_busy(this_program()));
  EXPECT_FALSE(is_busy(write("file", "")));
}

}  // namespace
}  // namespace tw::host
