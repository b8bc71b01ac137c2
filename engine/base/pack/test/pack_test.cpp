#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/pack/kinds.hpp>
#include <tickwork/pack/load_content.hpp>
#include <tickwork/pack/pack_file.hpp>

namespace tw {
namespace {

constexpr std::string_view every_value =
    R"({"a":[null,true,false,0,-1,18446744073709551615,-9223372036854775808,0.1,-0.0],"é":{"b":"c"}})";

class Packs : public testing::Test {
protected:
  Packs() {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    put("content.index",
        write_content_index({.packs = {{"a.twpack", pack.size(), pack_checksum(pack)}}}));
    put("a.twpack", pack);
  }

  void put(const std::string& name, std::string_view bytes) const {
    std::ofstream(std::filesystem::path(folder + "/" + name), std::ios::binary) << bytes;
  }
  [[nodiscard]] std::string refusal() const {
    const Result<Content> content = load_content(folder);
    return content ? "none"
                   : content.error().code + content.error().place.file.substr(folder.size());
  }

  const std::string folder = TICKWORK_BINARY_DIR "/test-output/packs";
  const std::string scene = write_cooked_json(*parse_json(every_value, "x"), "main.scene.json");
  const std::string pool = write_cooked(PoolAsset{.cycle = {"grunt", "leader"}});
  const std::string pack = write_pack({{"scene", "main", scene}, {"pool", "foes", pool}});
};

TEST_F(Packs, json_keeps_its_values_their_order_and_their_places) {
  const Content content = load_content(folder, "game").value();
  const Json& read = *content.scene("main");
  EXPECT_EQ(to_string(read), to_string(*parse_json(every_value, "")));
  EXPECT_EQ(read.at("a").at(1).place(), (Place{"game/main.scene.json", 1, 12}));
  EXPECT_EQ(read.members()[0].place().column, 2);
  EXPECT_EQ(content.pool("foes")->cycle.at(1), Name("leader"));
}

TEST_F(Packs, the_order_of_entries_does_not_reach_the_bytes) {
  EXPECT_EQ(write_pack({{"pool", "foes", pool}, {"scene", "main", scene}}), pack);
}

TEST_F(Packs, any_changed_or_missing_byte_is_refused_by_name) {
  for (std::size_t at = 0; at < pack.size(); ++at) {
    std::string changed = pack;
    changed[at] ^= 4;
    for (const std::string& bad : {changed, pack.substr(0, at)}) {
      put("a.twpack", bad);
      ASSERT_THAT(refusal(), testing::AnyOf("pack.damaged/a.twpack", "pack.version/a.twpack"))
          << at;
    }
  }
}

TEST_F(Packs, a_pack_that_is_missing_or_of_another_build_is_refused_by_name) {
  EXPECT_NE(content_revision(folder), 0U);
  put("a.twpack", write_pack({{"pool", "foes", pool}}));
  EXPECT_EQ(refusal(), "pack.foreign/a.twpack");
  std::filesystem::remove(folder + "/a.twpack");
  EXPECT_EQ(refusal(), "pack.missing/a.twpack");
  put("content.index", write_content_index({.packs = {{"../a.twpack"}}}));
  EXPECT_EQ(refusal(), "pack.damaged/content.index");
  std::filesystem::remove(folder + "/content.index");
  EXPECT_EQ(refusal(), "pack.no_content");
  EXPECT_EQ(content_revision(folder), 0U);
}

TEST_F(Packs, a_cooked_asset_that_is_cut_short_or_points_outside_itself_is_refused) {
  SheetAsset sheet{.frames = {{}}, .clips = {{.name = "run", .steps = {{}}}}};
  const std::pair<std::string_view, std::string> assets[] = {
      {"scene", scene},
      {"pool", pool},
      {"sheet", write_cooked(sheet)},
      {"settings", write_cooked_settings({})}};
  Content content;
  for (const auto& [kind, bytes] : assets) {
    EXPECT_TRUE(add_cooked(content, kind, "x", bytes)) << kind;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_FALSE(add_cooked(content, kind, "x", bytes.substr(0, size))) << kind << size;
    }
  }
  sheet.clips[0].steps[0].frame = 1;
  EXPECT_FALSE(add_cooked(content, "sheet", "x", write_cooked(sheet)));
  EXPECT_EQ(add_cooked(content, "hologram", "x", "").error().code, "pack.unknown_kind");
}

}  // namespace
}  // namespace tw
