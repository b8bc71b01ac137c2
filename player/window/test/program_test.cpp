// The player as its users meet it: a program, with a real window or none.

#include <gmock/gmock.h>

#include <tickwork/files/file_system.hpp>
#include <tickwork/import_image/decode.hpp>
#include <tickwork/json/json.hpp>

#include "support/virtual_desktop.hpp"

namespace tw {
namespace {

using Words = std::vector<std::string>;

constexpr std::uint32_t walker_background = 0x402010;

class PlayerProgram : public testing::Test {
public:
  PlayerProgram() {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    std::filesystem::copy(TICKWORK_SOURCE_DIR "/player/window/test/walker", folder + "/walker",
                          std::filesystem::copy_options::recursive);
  }

  /// It can reach no display but one that `environment` names.
  [[nodiscard]] ChildProcess start(const Words& environment, const Words& flags) const {
    Words command{"env",
                  "-uDISPLAY",
                  "-uWAYLAND_DISPLAY",
                  "-uXDG_RUNTIME_DIR",
                  "-uSDL_VIDEO_DRIVER",
                  "TICKWORK_VALIDATE=1"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.insert(command.end(), {TICKWORK_BINARY_DIR "/bin/walker_player", "--json", "--project",
                                   folder + "/walker", "--user-folder", folder + "/user"});
    command.insert(command.end(), flags.begin(), flags.end());
    return {command, folder + "/player"};
  }

  static std::string hash_after_success(ChildProcess&& player) {
    EXPECT_EQ(player.wait(), 0) << player.output() << player.errors();
    EXPECT_THAT(player.errors(), testing::Not(testing::HasSubstr("validation")));
    return parse_json(player.output(), "output").value().at("hash").as_string();
  }

  static void expect_refusal(ChildProcess&& player, const std::string& code) {
    EXPECT_EQ(player.wait(), 1);
    EXPECT_THAT(player.output(), testing::HasSubstr(code));
  }

  std::string folder = std::string(TICKWORK_BINARY_DIR "/window test/") +
                       testing::UnitTest::GetInstance()->current_test_info()->name();
};

/// The left edge of the bright square on the window's middle row, or -1.
int square_x(VirtualDesktop& desktop) {
  const std::vector<std::uint32_t> row = desktop.row(90);
  const auto found =
      std::ranges::find_if(row, [](std::uint32_t pixel) { return (pixel & 0xff00U) > 0x9000U; });
  return found == row.end() ? -1 : static_cast<int>(found - row.begin());
}

/// Holds a key until the square's place is as wanted.
template <class Wanted>
bool hold_until(VirtualDesktop& desktop, const std::string& key, Wanted wanted) {
  desktop.xdotool({"keydown", key});
  const bool arrived = eventually([&] {
    const int x = square_x(desktop);
    return x >= 0 && wanted(x);
  });
  desktop.xdotool({"keyup", key});
  return arrived;
}

TEST_F(PlayerProgram, is_played_rewound_resized_minimised_and_closed_and_then_replays) {
  VirtualDesktop desktop(folder);
  if (desktop.display_setting().empty()) GTEST_SKIP() << "Xvfb and xdotool are needed";
  const std::string recording = folder + "/played.twreplay";
  ChildProcess player =
      start({desktop.display_setting()}, {"--window-size", "320x180", "--record", recording});
  ASSERT_TRUE(eventually([&] { return !player.running() || desktop.focus("Walker"); }));
  ASSERT_TRUE(player.running()) << player.output() << player.errors();
  ASSERT_TRUE(eventually([&] { return square_x(desktop) == 156; }));

  ASSERT_TRUE(hold_until(desktop, "d", [](int x) { return x > 200; }));
  ASSERT_TRUE(hold_until(
      desktop, "r", [&](int x) { return x < 180 && desktop.row(90).at(20) != walker_background; }));
  ASSERT_TRUE(hold_until(desktop, "a", [](int x) { return x < 140; }));

  desktop.xdotool({"windowsize", "WINDOW", "520", "180"});
  ASSERT_TRUE(eventually([&] {
    const std::vector<std::uint32_t> row = desktop.row(170);
    return row.size() == 520 && row[99] == 0 && row[100] == walker_background &&
           row[419] == walker_background && row[420] == 0;
  }));
  desktop.xdotool({"windowunmap", "--sync", "WINDOW", "sleep", "0.3"});
  desktop.xdotool({"windowmap", "--sync", "WINDOW"});
  ASSERT_TRUE(desktop.focus("Walker"));
  ASSERT_TRUE(eventually([&] { return square_x(desktop) > 0; }));
  ASSERT_TRUE(hold_until(desktop, "d", [](int x) { return x > 260; }));
  desktop.ask_to_close();

  const std::string hash = hash_after_success(std::move(player));
  EXPECT_EQ(hash_after_success(start({}, {"--replay", recording, "--headless"})), hash);
  EXPECT_EQ(hash_after_success(start({desktop.display_setting()}, {"--replay", recording})), hash);
}

TEST_F(PlayerProgram, draws_a_scenes_map_and_particles) {
  const std::string path = folder + "/shot.png";
  hash_after_success(start({}, {"--headless", "--scene", "scenes/level", "--ticks", "2",
                                "--window-size", "320x180", "--screenshot", path}));
  const ImageAsset image =
      decode_image(real_file_system().read(path, 1U << 24U).value(), path).value();
  const auto color_at = [&](int x, int y) {
    const std::uint8_t* pixel = &image.pixels.at(std::size_t{4} * ((y * image.width) + x));
    return std::uint32_t{pixel[0]} << 16U | std::uint32_t{pixel[1]} << 8U | pixel[2];
  };
  EXPECT_EQ(color_at(10, 60), walker_background);
  EXPECT_NE(color_at(30, 60), walker_background);
  EXPECT_EQ(color_at(200, 100), 0x00ff00U);
}

TEST_F(PlayerProgram, takes_the_same_screenshot_with_a_window_and_with_no_display) {
  const auto shoot = [&](const Words& environment, Words flags, const std::string& name) {
    const std::string path = folder + "/new folder/" + name;
    flags.insert(flags.end(),
                 {"--input", "random", "--seed", "3", "--ticks", "40", "--screenshot", path});
    const std::string hash = hash_after_success(start(environment, flags));
    const std::string png = real_file_system().read(path, 1U << 24U).value();
    const ImageAsset image = decode_image(png, name).value();
    EXPECT_EQ(image.width, 1280);
    EXPECT_EQ(image.pixels.at(0), 0x40);
    return std::pair(hash, image.pixels);
  };
  const auto headless = shoot({}, {"--headless"}, "headless.png");
  EXPECT_GT(std::ranges::count(headless.second, 255), (1280 * 720) + (3 * 32 * 32));
  EXPECT_TRUE(shoot({"SDL_VIDEO_DRIVER=offscreen"}, {}, "windowed.png") == headless);
}

TEST_F(PlayerProgram, says_what_a_machine_lacks_and_runs_headless_without_it) {
  const std::string no_driver = "VK_DRIVER_FILES=" + folder + "/absent.json";
  const Words screenshot{"--headless", "--ticks", "1", "--screenshot", folder + "/shot.png"};
  expect_refusal(start({no_driver}, screenshot), "vulkan.missing");
  expect_refusal(start({"TICKWORK_GPU=abacus"}, screenshot), "vulkan.missing");
  expect_refusal(start({"VK_LAYER_PATH=" + folder}, screenshot), "vulkan.no_validation_layer");
  expect_refusal(start({}, {"--ticks", "1"}), "window.no_display");
  EXPECT_EQ(start({no_driver}, {"--headless", "--ticks", "1"}).wait(), 0);

  VirtualDesktop desktop(folder);
  if (desktop.display_setting().empty()) GTEST_SKIP() << "Xvfb and xdotool are needed";
  expect_refusal(start({no_driver, desktop.display_setting()}, {"--ticks", "1"}), "vulkan.missing");
}

TEST_F(PlayerProgram, a_bad_window_size_is_a_wrong_call) {
  EXPECT_EQ(start({}, {"--headless", "--ticks", "1", "--window-size", "huge"}).wait(), 2);
}

TEST_F(PlayerProgram, check_finds_a_misspelt_binding) {
  ASSERT_TRUE(real_file_system().write_atomically(
      folder + "/walker/project.json", R"({"actions": {"move": {"bindings": ["key:spcae"]}}})"));
  ASSERT_EQ(ChildProcess(
                {TICKWORK_BINARY_DIR "/bin/tickwork-cook", folder + "/walker", folder + "/packs"},
                folder + "/cook")
                .wait(),
            0);
  expect_refusal(start({}, {"--check", "--content", folder + "/packs"}),
                 "Did you mean 'key:space'?");
}

}  // namespace
}  // namespace tw
