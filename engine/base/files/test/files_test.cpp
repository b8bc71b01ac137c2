#include <filesystem>
#include <random>

#include <gtest/gtest.h>

#include <tickwork/core/text.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/files/path.hpp>

namespace tw {
namespace {

/// Every promise holds on the real disk and on the fake, so the fake can stand in for it.
class AnyFileSystem : public testing::TestWithParam<bool> {
protected:
  void SetUp() override {
    const std::u8string temporary = std::filesystem::temp_directory_path().generic_u8string();
    root_ = join_path(std::string(temporary.begin(), temporary.end()),
                      concat({"tickwork é世 ", std::random_device{}()}));
    ASSERT_TRUE(files().create_folders(root_));
  }
  void TearDown() override {
    std::filesystem::remove_all(std::u8string(root_.begin(), root_.end()));
  }

  FileSystem& files() { return GetParam() ? real_file_system() : memory_; }
  [[nodiscard]] std::string path(std::string_view name) const { return join_path(root_, name); }

  void write(std::string_view name, WriteMode mode, std::string_view text) {
    const auto writer = files().open(path(name), mode);
    ASSERT_TRUE(writer && (*writer)->write(bytes_of(text)) && (*writer)->sync() &&
                (*writer)->close());
  }

private:
  MemoryFileSystem memory_;
  std::string root_;
};

INSTANTIATE_TEST_SUITE_P(, AnyFileSystem, testing::Bool(),
                         [](const auto& test) { return test.param ? "real" : "memory"; });

TEST_P(AnyFileSystem, each_mode_of_writing_does_what_it_says_and_converts_nothing) {
  write("ü.bin", WriteMode::create_new, "a\r\n");
  write("ü.bin", WriteMode::append, "b\n\x1a");
  EXPECT_EQ(files().read(path("ü.bin"), 100), "a\r\nb\n\x1a");
  EXPECT_EQ(files().open(path("ü.bin"), WriteMode::create_new).error().code, "file.exists");
  write("ü.bin", WriteMode::replace, "c");
  EXPECT_EQ(files().read(path("ü.bin"), 100), "c");
}

TEST_P(AnyFileSystem, what_was_written_can_be_read_before_closing) {
  const auto writer = files().open(path("log"), WriteMode::replace);
  ASSERT_TRUE(writer && (*writer)->write(bytes_of("tick")));
  EXPECT_EQ(files().read(path("log"), 100), "tick");
}

TEST_P(AnyFileSystem, a_failure_names_the_file_and_the_cause) {
  write("four", WriteMode::replace, "1234");
  EXPECT_TRUE(files().read(path("four"), 4));
  EXPECT_EQ(files().read(path("four"), 3).error().code, "file.too_large");
  EXPECT_EQ(files().read(path("none"), 3).error().code, "file.missing");
  EXPECT_EQ(files().read(path(""), 3).error().code, "file.is_folder");
  EXPECT_EQ(files().list(path("none")).error().code, "file.missing");
  const Diagnostic error = files().write_atomically(path("none/save"), "x").error();
  EXPECT_EQ(error.code, "file.missing");
  EXPECT_EQ(error.place.file, path("none/save"));
}

TEST_P(AnyFileSystem, an_atomic_write_replaces_the_file_and_leaves_nothing_beside_it) {
  ASSERT_TRUE(files().create_folders(path("z/deep")));
  ASSERT_TRUE(files().write_atomically(path("save é"), "old"));
  ASSERT_TRUE(files().write_atomically(path("save é"), "newer"));
  const std::vector<FileInfo> entries = files().list(path("")).value();
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].name, "save é");
  EXPECT_EQ(entries[0].size_bytes, 5U);
  EXPECT_EQ(entries[1].kind, FileKind::folder);
  EXPECT_TRUE(files().remove(path("save é")));
  EXPECT_TRUE(files().remove(path("save é")));
  EXPECT_FALSE(files().exists(path("save é")));
}

#ifndef _WIN32
TEST(RealFileSystem, a_device_is_written_to_and_read_with_a_limit) {
  EXPECT_EQ(real_file_system().read("/dev/zero", 1U << 20U).error().code, "file.too_large");
  const auto full = real_file_system().open("/dev/full", WriteMode::append);
  EXPECT_EQ(full.value()->write(bytes_of("x")).error().code, "file.disk_full");
}
#endif

TEST(AtomicWrite, with_any_one_operation_failing_says_so_and_leaves_one_whole_file) {
  for (int operation = 0;; ++operation) {
    MemoryFileSystem files;
    files.put("saves/a", "old save");
    files.fail_operation(operation);
    const bool succeeded = files.write_atomically("saves/a", "new save").has_value();
    files.stop_failing();
    EXPECT_EQ(succeeded, !files.has_failed());
    EXPECT_EQ(files.list("saves").value().size(), 1U);
    const std::string text = files.read("saves/a", 100).value();
    EXPECT_TRUE(text == "new save" || (text == "old save" && !succeeded)) << operation;
    if (succeeded) break;
  }
}

TEST(AtomicWrite, survives_a_power_cut_at_any_moment) {
  for (const bool keep_unsynced_names : {false, true}) {
    for (int operation = 0;; ++operation) {
      MemoryFileSystem files;
      files.put("a", "old save");
      files.fail_from_operation(operation);
      const bool succeeded = files.write_atomically("a", "new save").has_value();
      files.cut_power(keep_unsynced_names);
      const std::string text = files.read("a", 100).value();
      EXPECT_TRUE(text == "new save" || (text == "old save" && !succeeded)) << operation;
      if (succeeded) break;
    }
  }
}

TEST(MemoryFileSystem, a_failed_write_is_torn_and_a_power_cut_loses_what_was_not_synced) {
  MemoryFileSystem files;
  files.put("log", "ab");
  const auto writer = files.open("log", WriteMode::append);
  files.fail_operation(0);
  EXPECT_FALSE((*writer)->write(bytes_of("cdef")));
  EXPECT_EQ(files.read("log", 100), "abcd");
  files.cut_power(true);
  EXPECT_EQ(files.read("log", 100), "ab");
}

TEST(Path, splits_and_joins_as_text) {
  EXPECT_EQ(join_path("a/", "b"), "a/b");
  EXPECT_EQ(join_path(".", "b"), "b");
  EXPECT_EQ(join_path("a", "/b"), "/b");
  EXPECT_EQ(parent_path("a/b/"), "a");
  EXPECT_EQ(parent_path("a"), ".");
  EXPECT_EQ(parent_path("/a"), "/");
  EXPECT_EQ(file_name("a/b.json"), "b.json");
  EXPECT_EQ(normal_path("./a//b/../c/"), "a/c");
  EXPECT_EQ(normal_path("../a/.."), "..");
  EXPECT_EQ(normal_path("a/.."), ".");
}

}  // namespace
}  // namespace tw
