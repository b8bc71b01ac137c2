#include <filesystem>

#include <tickwork/bench/bench.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/workspace/shape.hpp>
#include <tickwork/workspace/workspace.hpp>

namespace {

constexpr std::string_view bench_schema =
    R"({"format": 1, "keys": [{"name": "health", "type": "int32"}], "types": {}})";

/// A project on the real disk, since each edit and each undo is journalled there.
class OpenScene {
public:
  explicit OpenScene(int entity_count)
      : count_(entity_count),
        folder_(tw::concat({std::filesystem::temp_directory_path().string(),
                            "/tickwork-scene-edit-", entity_count})),
        workspace_(tw::real_file_system(), fill(folder_, entity_count)) {
    workspace_.set_schema(tw::json_literal(bench_schema));
  }
  ~OpenScene() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }
  OpenScene(const OpenScene&) = delete;
  OpenScene& operator=(const OpenScene&) = delete;

  void edit_and_undo() {
    next_ = (next_ + 7919) % count_;
    const tw::Json operation = tw::Json::object({{"op", "set"},
                                                 {"document", "scenes/main.scene.json"},
                                                 {"entity", tw::concat({"e", next_})},
                                                 {"path", "values.health"},
                                                 {"value", 5}});
    TW_ASSERT(workspace_.edit({.operations = tw::Json::array({operation})}) && workspace_.undo(""));
  }

private:
  static std::string fill(const std::string& folder, int entity_count) {
    std::filesystem::remove_all(folder);
    std::string text = R"({"entities": [)";
    for (int index = 0; index < entity_count; ++index) {
      text += tw::concat({index == 0 ? "\n" : ",\n", R"({"id": "e)", index, R"(", "position": [)",
                          index, R"(, 0], "values": {"health": 3}})"});
    }
    tw::FileSystem& files = tw::real_file_system();
    TW_ASSERT(files.create_folders(folder + "/scenes") &&
              files.write_atomically(folder + "/scenes/main.scene.json", text + "]}"));
    return folder;
  }

  int count_;
  int next_ = 0;
  std::string folder_;
  tw::Workspace workspace_;
};

}  // namespace

TW_BENCH(scene_edit) {
  OpenScene large(50'000);
  OpenScene small(500);
  const tw::bench::Pair times =
      tw::bench::best_ns_in_turns([&] { large.edit_and_undo(); }, [&] { small.edit_and_undo(); },
                                  {.runs = 5, .calls = 200, .clock_ns = tw::bench::wall_time_ns});
  report.add(
      {.ours = times.ours, .baseline = times.baseline, .against = "500 entities", .at_most = 2});
}
