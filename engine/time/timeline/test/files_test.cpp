#include <cstdlib>
#include <random>

#include <tickwork/migration/migration.hpp>
#include <tickwork/timeline/save.hpp>

#include "envelope.hpp"
#include "fixture.hpp"
#include "replay_records.hpp"

// [migration]
TW_MIGRATION(2, state) { state.at("Range").rename("points", "score"); }

TW_MIGRATION(3, state) {
  tw::Json& range = state.at("Range");
  range.set("score", range.at("score").as_int64() * 10);
}
// [/migration]

namespace toy {
namespace {

using Replays = Fixture;
using testing::AnyOf;

tw::TickInput wild_input(std::mt19937& random) {
  tw::TickInput input;
  for (tw::PlayerInput& player : input.players) {
    if (random() % 3 == 0) continue;
    const auto number = [&] { return static_cast<std::int16_t>(random() % 4 == 0 ? 0 : random()); };
    player = {random() % 2 == 0,
              static_cast<std::uint32_t>(random()),
              static_cast<std::uint32_t>(random()),
              {},
              number(),
              number(),
              number(),
              number()};
    std::ranges::generate(player.axes, number);
  }
  while (random() % 3 == 0) {
    const auto player = static_cast<std::uint8_t>(random() % tw::max_players);
    input.commands.push_back({player, std::vector(random() % 300, std::byte{0x81})});
  }
  return input;
}

TEST_F(Replays, any_input_comes_back_from_a_log_and_from_a_file) {
  std::mt19937 random(11);
  tw::Replay made;
  std::vector<tw::TickInput> expected;
  for (int step = 0; step < 600; ++step) {
    if (random() % 40 == 0) {
      expected.resize(expected.size() - std::min<std::size_t>(expected.size(), random() % 40));
      made.inputs.truncate(std::ssize(expected));
    }
    expected.push_back(wild_input(random));
    made.inputs.push_back(expected.back());
    const auto index = static_cast<std::int64_t>(random() % expected.size());
    ASSERT_EQ(made.inputs.at(index), expected[index]);
  }
  made.short_hashes.resize(expected.size());
  const tw::Replay read = must(tw::decode_replay(tw::encode_replay(made), "made"));
  ASSERT_EQ(read.inputs.size(), std::ssize(expected));
  for (std::int64_t index = 0; index < read.inputs.size(); ++index) {
    ASSERT_EQ(read.inputs.at(index), expected[index]);
  }
}

TEST_F(Replays, a_finished_file_that_is_truncated_anywhere_is_refused_as_truncated) {
  record("run.twreplay", 40);
  const std::string bytes = bytes_at("run.twreplay");
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_EQ(code_of(tw::decode_replay(bytes.substr(0, size), "x")), "replay.truncated") << size;
  }
  EXPECT_EQ(code_of(tw::decode_replay(bytes + "x", "x")), "replay.damaged");
}

TEST_F(Replays, a_recording_that_is_cut_off_anywhere_plays_as_far_as_it_goes) {
  const auto session = play({.record_path = "run.twreplay"});
  const std::size_t opening_bytes = bytes_at("run.twreplay").size();
  const auto hashes = run(*session, 20);
  const std::string bytes = bytes_at("run.twreplay");
  std::int64_t reached = 0;
  for (std::size_t size = opening_bytes; size <= bytes.size(); ++size) {
    files.put("cut", bytes.substr(0, size));
    const auto again = replay("cut");
    must(again->seek(20));
    ASSERT_THAT(again->tick(), AnyOf(reached, reached + 1));
    reached = again->tick();
    ASSERT_EQ(again->world().hash(), hashes[reached]);
  }
  EXPECT_EQ(reached, 20);
  EXPECT_EQ(must(tw::decode_replay(bytes + std::string(4096, '\0'), "x")).last_tick(), 20);
}

TEST_F(Replays, any_altered_bit_is_refused_even_in_a_recording_that_was_cut_off) {
  const auto session = play({.record_path = "run.twreplay"});
  run(*session, 12);
  const std::string growing = bytes_at("run.twreplay");
  must(session->finish());
  for (const std::string& bytes : {growing, bytes_at("run.twreplay")}) {
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
      std::string altered = bytes;
      altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ (1 << (bit % 8)));
      ASSERT_EQ(code_of(tw::decode_replay(altered, "x")),
                bit < 64 ? "replay.foreign" : "replay.damaged")
          << bit;
    }
  }
}

TEST_F(Replays, a_count_that_the_file_is_too_small_for_is_refused_unread) {
  std::string records;
  tw::put_start(records, {});
  tw::put_record(records, tw::Record::inputs);
  tw::put_varint(records, std::uint64_t{1} << 40U);
  std::string bytes = tw::make_header(tw::replay_file, 0);
  std::uint64_t chain = 0;
  tw::put_chunk(bytes, records, chain);
  EXPECT_EQ(code_of(tw::decode_replay(bytes, "x")), "replay.damaged");
}

TEST_F(Replays, newer_and_foreign_files_are_refused_with_the_reason) {
  tw::FileFormat next = tw::replay_file;
  ++next.version;
  EXPECT_EQ(code_of(tw::decode_replay(tw::make_header(next, 0), "x")), "replay.newer");
  EXPECT_EQ(code_of(tw::decode_replay("\x89PNG\r\n\x1a\n", "x")), "replay.foreign");
  must(play()->save("slot"));
  EXPECT_THAT(tw::read_replay(files, "slot").error().message, HasSubstr("a save, not a replay"));

  record("run.twreplay", 5);
  const tw::Replay recorded = must(tw::read_replay(files, "run.twreplay"));
  game.fingerprint.content += 1;
  EXPECT_EQ(replay("run.twreplay")->take_reports().at(0).code, "replay.game_changed");
  std::swap(game.fingerprint.buttons[0], game.fingerprint.buttons[1]);
  EXPECT_EQ(code_of(tw::Session::replay(game, files, recorded)), "replay.actions_changed");
  game.fingerprint.name = "Other";
  EXPECT_EQ(code_of(tw::Session::replay(game, files, recorded)), "game.foreign");
  EXPECT_EQ(code_of(tw::Session::play(game, files, {.load_path = "slot"})), "game.foreign");
}

class Saves : public Fixture {
protected:
  Saves() { run(*session, 60); }

  [[nodiscard]] std::uint64_t hash_in(const std::string& path) {
    return play({.load_path = path})->world().hash();
  }

  tw::Result<> load_edited(int version, std::string_view fields) {
    files.put("old.json", tw::concat({R"({"tickwork_save": 1, "checksum": "edited", "version": )",
                                      version, R"(, "game": {"name": "Toy"},
                                      "state": {"tick": 5, "seed": 0, "Range": )",
                                      fields, "}}"}));
    return session->load("old.json");
  }

  std::unique_ptr<tw::Session> session = play();
};

TEST_F(Saves, a_game_goes_on_exactly_from_either_form) {
  must(session->save("saves/slot.twsave"));
  must(session->save("saves/slot.json"));
  EXPECT_THAT(bytes_at("saves/slot.json"), HasSubstr("\n      \"score\": "));
  const auto expected = run(*session, 100, 2);
  for (const char* path : {"saves/slot.twsave", "saves/slot.json"}) {
    EXPECT_EQ(run(*play({.load_path = path}), 100, 2), expected);
  }
}

TEST_F(Saves, a_truncated_or_altered_save_never_loads_as_another_state) {
  for (const std::string path : {"slot.twsave", "slot.json"}) {
    must(session->save(path));
    const std::string bytes = bytes_at(path);
    const tw::Json state = must(tw::decode_save(bytes, path)).state;
    for (std::size_t index = 0; index + 1 < bytes.size(); ++index) {
      ASSERT_THAT(code_of(tw::decode_save(bytes.substr(0, index), path)),
                  AnyOf("save.truncated", "save.damaged"));
      std::string altered = bytes;
      altered[index] = static_cast<char>(altered[index] ^ 1);
      // The last of a float's seventeen digits can change without changing the float.
      if (const auto read = tw::decode_save(altered, path)) {
        ASSERT_EQ(read->state, state) << index;
      }
    }
  }
}

TEST_F(Saves, json_survives_another_systems_line_endings_and_mark) {
  must(session->save("slot.json"));
  std::string text = "\xef\xbb\xbf";
  for (const char letter : bytes_at("slot.json"))
    text += letter == '\n' ? "\r\n" : std::string(1, letter);
  files.put("slot.json", text);
  EXPECT_EQ(hash_in("slot.json"), session->world().hash());
}

TEST_F(Saves, added_removed_and_reordered_fields_need_no_migration) {
  must(load_edited(3, R"({"gone": [1], "score": 4, "x": 2.5})"));
  const Range& loaded = *session->world().find_part<Range>();
  EXPECT_EQ(loaded.score, 4);
  EXPECT_EQ(loaded.x, 2.5F);
  EXPECT_TRUE(loaded.shots.empty());
}

TEST_F(Saves, only_the_migrations_after_a_saves_version_run_and_in_order) {
  must(load_edited(1, R"({"points": 4})"));
  EXPECT_EQ(session->world().find_part<Range>()->score, 40);
  must(load_edited(2, R"({"points": 4, "score": 5})"));
  EXPECT_EQ(session->world().find_part<Range>()->score, 50);
}

TEST_F(Saves, a_refused_save_leaves_the_game_as_it_was) {
  const std::uint64_t hash = session->world().hash();
  EXPECT_EQ(code_of(load_edited(4, "{}")), "save.newer");
  EXPECT_EQ(code_of(load_edited(1, "{}")), "save.migration_failed");
  EXPECT_THAT(load_edited(3, R"({"score": "many"})").error().remedy, HasSubstr("TW_MIGRATION"));
  files.put("next.json", R"({"tickwork_save": 2})");
  EXPECT_EQ(code_of(session->load("next.json")), "save.newer");
  files.put("project.json", R"({"name": "Toy"})");
  EXPECT_EQ(code_of(session->load("project.json")), "save.foreign");
  files.put("empty", "");
  EXPECT_EQ(code_of(session->load("empty")), "save.truncated");
  EXPECT_EQ(code_of(session->load("absent")), "file.missing");
  EXPECT_EQ(session->world().hash(), hash);
  EXPECT_EQ(session->recording().last_tick(), 60);
}

TEST_F(Saves, whichever_file_operation_fails_the_old_save_or_the_new_one_loads) {
  enum Trouble : std::uint8_t { one_error, killed, power_cut, power_cut_keeping_names };
  for (const Trouble trouble : {one_error, killed, power_cut, power_cut_keeping_names}) {
    int operation = 0;
    for (bool failed = true; failed; ++operation) {
      must(session->save("saves/slot"));
      const std::uint64_t old_hash = session->world().hash();
      const std::uint64_t new_hash = run(*session, 1).back();
      trouble == one_error ? files.fail_operation(operation) : files.fail_from_operation(operation);
      const bool saved = session->save("saves/slot").has_value();
      failed = files.has_failed();
      if (trouble >= power_cut) files.cut_power(trouble == power_cut_keeping_names);
      files.stop_failing();
      ASSERT_THAT(hash_in("saves/slot"), AnyOf(saved ? new_hash : old_hash, new_hash)) << operation;
    }
    EXPECT_GE(operation, 6);
  }
}

/// Every format that was ever written stays readable. With TICKWORK_WRITE_FORMATS set, this first
/// writes the files of any version that has none.
TEST_F(Saves, a_save_and_a_replay_of_every_format_still_load_and_play) {
  tw::FileSystem& disk = tw::real_file_system();
  const std::string folder = TICKWORK_SOURCE_DIR "/engine/time/timeline/test/formats/";
  const auto stored = [&](std::uint32_t version, std::string_view extension,
                          std::string_view made) {
    const std::string path = tw::concat({folder, version, extension});
    if (std::getenv("TICKWORK_WRITE_FORMATS") != nullptr && !disk.exists(path)) {
      must(disk.write_atomically(path, bytes_at(made)));
    }
    files.put("stored", must(disk.read(path, 1U << 20U)));
  };
  must(session->save("made.twsave"));
  must(session->save("made.json"));
  for (std::uint32_t version = 1; version <= tw::save_format; ++version) {
    stored(version, ".twsave", "made.twsave");
    EXPECT_EQ(hash_in("stored"), session->world().hash());
    stored(version, ".json", "made.json");
    EXPECT_EQ(hash_in("stored"), session->world().hash());
  }
  const auto recording =
      play({.load_path = "made.twsave", .record_path = "made", .rewind_ticks = 50});
  run(*recording, 50);
  must(recording->seek(80));
  must(recording->advance({.commands = {{.player = 1, .bytes = {std::byte{7}}}}}));
  const std::uint64_t last_hash = run(*recording, 19).back();
  files.put("cut", bytes_at("made"));
  must(recording->finish());
  for (std::uint32_t version = 1; version <= tw::replay_format; ++version) {
    for (const auto& [extension, made] :
         {std::pair{".twreplay", "made"}, {".cut.twreplay", "cut"}}) {
      stored(version, extension, made);
      const auto again = replay("stored");
      must(again->seek(100));
      EXPECT_EQ(again->world().hash(), last_hash);
    }
  }
}

}  // namespace
}  // namespace toy
