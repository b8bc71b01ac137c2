#include "cook_case.hpp"

namespace tw::test {
namespace {

class Faults : public CookCase {
protected:
  [[nodiscard]] Texts cache_entries() const {
    Texts paths;
    if (!fs::exists(request.cache_folder)) return paths;
    for (const auto& entry : fs::recursive_directory_iterator(request.cache_folder)) {
      if (entry.path().filename().string().size() == 16) paths.push_back(entry.path());
    }
    return paths;
  }

  static void flip_a_bit(const std::string& path) {
    std::string bytes = bytes_at(path);
    bytes[bytes.size() / 2] ^= 1;
    std::ofstream(path, std::ios::binary) << bytes;
  }
};

TEST_F(Faults, a_second_checkout_cooks_nothing_and_gives_the_same_bytes) {
  rerun();
  const auto first = files_in(out);
  fs::copy(project, root + "/second", fs::copy_options::recursive);
  request.project = root + "/second";
  request.work_folder = root + "/second work";
  EXPECT_THAT(rerun(), ElementsAre("project.json", first_pack));
  EXPECT_TRUE(files_in(out) == first);
  for (const auto& [name, bytes] : first) EXPECT_EQ(bytes.find("test-output"), std::string::npos);

  request.clean = true;
  EXPECT_EQ(rerun().size(), 5U);
  EXPECT_TRUE(files_in(out) == first);
}

TEST_F(Faults, a_damaged_cache_entry_is_cooked_again) {
  rerun();
  const auto good = files_in(out);
  std::ranges::for_each(cache_entries(), flip_a_bit);
  fs::remove_all(request.work_folder);
  EXPECT_THAT(rerun(), Contains("art/hero.png"));
  EXPECT_THAT(reason("art/hero.png"), HasSubstr("cache entry was damaged"));
  EXPECT_TRUE(files_in(out) == good);
  fs::remove_all(request.work_folder);
  EXPECT_THAT(rerun(), ElementsAre("project.json", first_pack));
}

TEST_F(Faults, a_damaged_pack_is_made_again_even_with_no_cache) {
  rerun();
  const auto good = files_in(out);
  flip_a_bit(join_path(out, first_pack));
  EXPECT_EQ(verify_content(real_file_system(), out).error().place.file, join_path(out, first_pack));
  fs::remove_all(request.cache_folder);
  request.by_content = true;
  EXPECT_THAT(rerun(), Contains("art/hero.png"));
  EXPECT_TRUE(files_in(out) == good);
  flip_a_bit(request.work_folder + "/memory");
  rerun();
  EXPECT_TRUE(files_in(out) == good);
}

TEST_F(Faults, the_cache_keeps_to_its_limit_and_touches_nothing_else) {
  request.cache_limit_bytes = 4000;
  const std::string foreign = request.cache_folder + "/ab/my notes";
  put(foreign, "mine");
  for (unsigned seed = 0; seed < 12; ++seed) {
    put("art/hero.png", make_png(seed));
    rerun();
    std::uint64_t size_bytes = 0;
    for (const std::string& entry : cache_entries()) size_bytes += fs::file_size(entry);
    EXPECT_THAT(size_bytes, AllOf(testing::Gt(0U), testing::Le(4000U)));
  }
  EXPECT_TRUE(fs::exists(foreign));
}

TEST_F(Faults, a_crash_is_blamed_on_its_file_and_the_rest_of_its_batch_is_kept) {
  for (const char* name : {"a", "b", "c"}) put(concat({"fx/", name, ".note"}), "fine");
  put("fx/b.note", "crash");
  request.roots = {"fx"};
  EXPECT_THAT(problems_of_a_cook(),
              ElementsAre(AllOf(HasSubstr("fx/b.note: error: the note importer crashed"),
                                HasSubstr("last words"), HasSubstr("[import.crashed]"))));
  put("fx/b.note", "mended");
  EXPECT_THAT(rerun(), ElementsAre("project.json", "fx/b.note", first_pack));
}

TEST_F(Faults, a_cancelled_cook_leaves_no_child_and_no_cache_entry) {
  put("fx/slow.note", "hang");
  request.roots = {"fx"};
  std::stop_source stop;
  tools.cancel = stop.get_token();
  tools.on_progress = [&](const CookProgress& progress) {
    if (progress.name == "art/hero.png") stop.request_stop();
  };
  EXPECT_FALSE(cook());
  EXPECT_TRUE(report.cancelled);
  EXPECT_THAT(cache_entries(), IsEmpty());
  EXPECT_FALSE(fs::exists(at("assets.lock")));
  for (const auto& process : fs::directory_iterator("/proc")) {
    std::error_code not_ours;
    const std::string folder = fs::read_symlink(process.path() / "cwd", not_ours);
    EXPECT_FALSE(folder.starts_with(request.work_folder)) << process;
  }
}

TEST_F(Faults, an_edit_after_the_plan_does_not_reach_the_cook) {
  const auto before = clean_cook_of_a_copy();
  {
    Cook run(request, tools);
    ASSERT_TRUE(run.plan());
    put("art/hero.png", make_png(2, 8));
    fs::remove(at("scenes/main.scene.json"));
    ASSERT_TRUE(run.cook() && run.stage(out));
  }
  EXPECT_TRUE(before == files_in(out));
  put("scenes/main.scene.json", R"({"entities": [{"sprite": {"sheet": "art/hero"}}]})");
  EXPECT_THAT(rerun_as_a_clean_cook_would(), Contains("art/hero.png"));
}

TEST_F(Faults, an_edit_to_a_file_that_could_not_be_frozen_ends_the_cook) {
  put("fx/a.note", "read a.part");
  put("fx/a.part", "old");
  request.roots = {"fx"};
  Cook run(request, tools);
  ASSERT_TRUE(run.plan());
  put("fx/a.part", "new");
  EXPECT_FALSE(run.cook());
  EXPECT_EQ(run.report().diagnostics.at(0).code, "cook.input_changed");
}

/// Fails one of the operations that can fail.
class FailingDisk : public FileSystem {
public:
  explicit FailingDisk(int countdown) : countdown_(countdown) {}
  [[nodiscard]] bool has_failed() const { return countdown_ < 0; }

  Result<std::string> read(std::string_view path, std::size_t limit) override {
    return ask(path).and_then([&] { return real_.read(path, limit); });
  }
  Result<std::unique_ptr<FileWriter>> open(std::string_view path, WriteMode mode) override {
    return ask(path).and_then([&] { return real_.open(path, mode); });
  }
  Result<> rename(std::string_view from, std::string_view to) override {
    return ask(to).and_then([&] { return real_.rename(from, to); });
  }
  Result<> remove(std::string_view path) override {
    return ask(path).and_then([&] { return real_.remove(path); });
  }
  Result<> create_folders(std::string_view path) override {
    return ask(path).and_then([&] { return real_.create_folders(path); });
  }
  Result<> sync_folder(std::string_view path) override { return ask(path); }
  Result<std::vector<FileInfo>> list(std::string_view path) override {
    return ask(path).and_then([&] { return real_.list(path); });
  }
  FileInfo info(std::string_view path) override { return real_.info(path); }

private:
  Result<> ask(std::string_view path) {
    if (countdown_-- != 0) return {};
    return failure(
        {.code = "file.io", .message = "it failed", .place = {.file = std::string(path)}});
  }

  FileSystem& real_ = real_file_system();
  std::atomic<int> countdown_;
};

TEST_F(Faults, whichever_file_operation_fails_no_cook_is_wrong_and_no_id_is_lost) {
  put("src/game.cpp", R"(auto name = "art/coin";)");
  put("art/coin.png", make_png(2));
  rerun();
  move("art/coin.png", "art/money.png");
  const auto right = clean_cook_of_a_copy();
  const std::string ids = bytes_at(at("assets.lock"));
  for (const char* folder : {"/work", "/cache"}) fs::rename(root + folder, root + folder + "0");
  for (int operation = 0;; ++operation) {
    for (const char* folder : {"/work", "/cache"}) {
      fs::remove_all(root + folder);
      fs::copy(root + folder + "0", root + folder, fs::copy_options::recursive);
    }
    put("assets.lock", ids);
    FailingDisk disk(operation);
    tools.files = &disk;
    const bool is_done = cook();
    ASSERT_NE(is_done, has_errors(report.diagnostics)) << operation;
    ASSERT_TRUE(!is_done || right == files_in(out)) << operation;
    tools.files = &real_file_system();
    ASSERT_TRUE(cook() && right == files_in(out)) << operation;
    if (!disk.has_failed()) break;
  }
}

}  // namespace
}  // namespace tw::test
