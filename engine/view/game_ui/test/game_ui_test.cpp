#include <fstream>

#include <gmock/gmock.h>

#include <tickwork/actions/input_mapper.hpp>
#include <tickwork/audio/soundscape.hpp>
#include <tickwork/canvas/drawing.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/effect_tracker/effect_tracker.hpp>
#include <tickwork/game_ui/game_ui.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/tickwork.hpp>
#include <tickwork/ui/ui.hpp>
#include <tickwork/ui_asset/ui_asset.hpp>

namespace tw {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Ware {
  Name kind;
  int price = 0;
  TW_FIELDS(kind, price)
};

struct Shop : ModelObject {
  Tracked<int> gold = 25;
  TrackedList<Ware> wares;
  TW_FIELDS(gold, wares)
};

struct Purse {
  std::array<int, 2> coins{};
  TW_FIELDS(coins)
};

struct Stock : Command<Stock, Shop> {
  void apply(Shop& shop) const {
    for (const Ware ware : {Ware{"rope", 4}, Ware{"sword", 90}, Ware{"lamp", 3}}) {
      shop.wares.push_back(ware);
    }
  }
};

struct Buy : PlayerCommand<Buy, Shop> {
  int ware = 0;
  TW_FIELDS(ware)

  void apply(Shop& shop) const { shop.gold -= shop.wares[static_cast<std::size_t>(ware)]->price; }
};

// [view]
class ShopView : public tw::GameView {
public:
  void update(tw::ViewFrame& frame) override {
    if (frame.input.pressed("key:b")) shopping_ = true;
    ui.set("shopping", shopping_);
    for (const tw::UiAction& action : ui.update(frame)) {
      if (action.name == "leave") shopping_ = false;
    }
  }
  void draw(const tw::ViewFrame& /*frame*/, tw::Canvas& /*world*/, tw::Canvas& screen) override {
    ui.draw(screen);
  }

  tw::GameUi ui{"ui/hud"};

private:
  bool shopping_ = false;
};
// [/view]

const Key<int> lives{"lives"};

std::vector<std::string> logged;

Json shop_file(const std::string& name) {
  std::ifstream file(TICKWORK_SOURCE_DIR "/engine/view/game_ui/test/shop/" + name);
  return parse_json(std::string(std::istreambuf_iterator(file), {}), name).value();
}

Content shop_content() {
  Content content;
  content.settings.view_size = {320, 180};
  content.add(LayoutAsset{"ui/hud", shop_file("hud.ui.json")});
  content.add(StringsAsset{"ui/en", shop_file("en.strings.json")});
  content.add(StringsAsset{"ui/ru", shop_file("ru.strings.json")});
  return content;
}

/// The view is twice its size in the window, and stands off from the corner.
class GameUiTest : public testing::Test {
public:
  static constexpr Vec2 origin{40, 0};

  GameUiTest() {
    logged.clear();
    set_log_sink([](Severity, std::string_view line) { logged.emplace_back(line); });
    EXPECT_TRUE(world.run([] {
      execute(Stock{});
      create_entity({}).add(lives, 3);
    }));
  }
  ~GameUiTest() override { set_log_sink(nullptr); }

  void show(std::string_view root) {
    const std::string file = concat({R"({"format": 1, "root": )", root, "}"});
    content.add(LayoutAsset{"ui/hud", parse_json(file, "hud.ui.json").value()});
    frame();
  }

  /// Shows a frame, and runs a tick with its commands.
  void frame(std::vector<DeviceEvent> events = {}) {
    input.begin_frame();
    for (const DeviceEvent& event : events) input.handle(event);
    TickInput next;
    {
      const ReadScope scope(world);
      drawing.begin({720, 360});
      const std::array players{0};
      ViewFrame shown{.world = world,
                      .input = LocalInput(input),
                      .scene = scene,
                      .effects = effects,
                      .sound = sound,
                      .time = {.real_seconds = seconds},
                      .local_players = players,
                      .camera = {.view_size = {320, 180}},
                      .events = events,
                      .view_origin = origin,
                      .view_scale = 2,
                      .language = language,
                      .clipboard = &clipboard};
      view.update(shown);
      Canvas screen = drawing.screen();
      view.draw(shown, screen, screen);
      caret = shown.text_caret;
      std::ranges::copy(shown.requests, std::back_inserter(requests));
      for (const CommandInput& command : shown.commands) next.commands.push_back(command);
    }
    ASSERT_TRUE(world.step(next));
  }

  void tap(std::initializer_list<std::string_view> controls, DeviceEvent event = {}) {
    for (const std::string_view control : controls) {
      event.control = parse_control(control).value();
      for (const float value : {1.0F, 0.0F}) {
        event.value = value;
        frame({event});
      }
    }
    frame();
  }

  void point_at(Vec2 point) {
    frame({{.kind = DeviceEvent::Kind::pointer_moved, .pointer = origin + (point * 2)}});
  }
  void click(const ui::Widget& widget) {
    const Vec2 point = widget.area().center();
    point_at(point);
    tap({"mouse:left"}, {.pointer = origin + (point * 2)});
  }

  ui::Ui& toolkit() { return view.ui.toolkit(); }
  std::string focused() {
    return toolkit().focused() != nullptr ? toolkit().focused()->text() : "";
  }
  std::vector<std::string> texts() {
    std::vector<std::string> found;
    toolkit().root().visit([&](ui::Widget& widget) {
      if (widget.type() == "label" && widget.shown()) found.push_back(widget.text());
    });
    return found;
  }

  Content content = shop_content();
  World world{{.content = &content}};
  Diagnostics problems;
  Bindings bindings{content, problems};
  InputMapper input{bindings, 1, 1};
  SceneView scene{world};
  EffectChanges effects;
  Soundscape sound;
  Drawing drawing{content};
  Clipboard clipboard;
  ShopView view;
  std::string language = "en-GB";
  double seconds = 0;
  std::optional<Rect> caret;
  std::vector<PlayerRequest> requests;
};

TEST_F(GameUiTest, a_pad_works_a_menu_whose_commands_change_the_model_that_it_shows) {
  tap({"pad:south", "pad:dpad_down"});
  EXPECT_THAT(texts(), ElementsAre("25 coins"));
  tap({"key:b"});
  EXPECT_THAT(texts(),
              ElementsAre("25 coins", "Rope: 4", "Sword: 90", "Lamp: 3", "English", "Leave"));
  EXPECT_EQ(focused(), "Rope: 4");
  tap({"pad:south", "pad:left_y"});
  EXPECT_EQ(focused(), "Lamp: 3") << "the sword is too dear";
  tap({"pad:south"});
  EXPECT_EQ(texts().front(), "18 coins");
  tap({"pad:east", "pad:south"});
  EXPECT_THAT(texts(), ElementsAre("18 coins"));
  EXPECT_THAT(logged, IsEmpty());
}

TEST_F(GameUiTest, it_follows_the_world_back_in_time) {
  const Snapshot before = world.snapshot();
  tap({"key:b", "key:enter"});
  EXPECT_EQ(texts().front(), "21 coins");
  world.restore(before);
  frame();
  EXPECT_EQ(texts().front(), "25 coins");
}

TEST_F(GameUiTest, a_shared_object_is_bound_by_its_name_and_is_null_until_it_is_used) {
  show(R"({"type": "label", "text": "[{Purse.coins[1]}]"})");
  EXPECT_THAT(texts(), ElementsAre("[]"));
  ASSERT_TRUE(world.run([] { shared<Purse>().coins[1] = 7; }));
  frame();
  EXPECT_THAT(texts(), ElementsAre("[7]"));
  EXPECT_THAT(logged, IsEmpty());
}

TEST_F(GameUiTest, it_starts_in_the_players_language_and_a_button_changes_that) {
  language = "ru-RU";
  tap({"key:b"});
  EXPECT_EQ(texts().front(), "25 монет");
  tap({"key:enter"});
  EXPECT_EQ(texts().front(), "21 монета");
  tap({"key:down", "key:down", "key:enter"});
  EXPECT_EQ(view.ui.language(), "en");
  EXPECT_THAT(texts(), Contains("Rope: 4"));
  EXPECT_EQ(focused(), "English");
}

TEST_F(GameUiTest, only_the_top_menu_takes_keys_and_a_click_elsewhere_leaves_them_to_the_game) {
  view.ui.set("menus", 0);
  show(R"({"type": "column", "children": [
    {"type": "button", "id": "save", "text": "Save", "request": "quick_save"},
    {"type": "box", "menu": true, "if": "menus > 0", "children": [{"type": "button", "text": "A"}]},
    {"type": "box", "menu": true, "if": "menus > 1", "children": [
      {"type": "button", "text": "B"}, {"type": "button", "text": "C", "focus": true}]}]})");
  click(*toolkit().find("save"));
  tap({"key:space", "pad:south"});
  EXPECT_THAT(requests, ElementsAre(PlayerRequest::quick_save));
  view.ui.set("menus", 2);
  frame();
  EXPECT_EQ(focused(), "C");
  tap({"key:up", "key:up"});
  EXPECT_EQ(focused(), "B");
  view.ui.set("menus", 1);
  frame();
  EXPECT_EQ(focused(), "A");
}

TEST_F(GameUiTest, the_pointer_is_the_games_unless_it_is_over_a_panel_or_a_control) {
  show(R"({"type": "stack", "children": [
    {"type": "repeat", "each": "Shop.wares", "item":
      {"type": "button", "action": "look", "bind": "item", "style": {"width": 40}}},
    {"type": "label", "text": "{hovered.kind}"}]})");
  point_at({200, 100});
  EXPECT_FALSE(view.ui.wants_pointer());
  point_at({10, 20});
  EXPECT_TRUE(view.ui.wants_pointer());
  EXPECT_THAT(texts(), ElementsAre("sword"));
}

TEST_F(GameUiTest, a_field_takes_an_input_methods_text_and_a_paste_and_then_gives_the_keys_back) {
  using Kind = DeviceEvent::Kind;
  show(R"({"type": "text_field", "id": "chat", "style": {"anchor": "bottom", "width": 100}})");
  ui::Widget& field = *toolkit().find("chat");
  EXPECT_FALSE(caret);
  click(field);
  ASSERT_TRUE(caret);
  EXPECT_TRUE(field.area().contains((caret->center() - origin) / 2));
  frame({{.kind = Kind::composition, .text = "ni"}});
  EXPECT_EQ(field.text(), "");
  frame({{.kind = Kind::text, .text = "你"}});
  clipboard.set_text(" {да}");
  tap({"key:v"}, {.modifiers = {.ctrl = true}, .letter = 'v'});
  EXPECT_EQ(field.text(), "你 {да}");
  tap({"key:enter"});
  EXPECT_FALSE(caret);
}

TEST_F(GameUiTest, a_control_goes_back_to_its_value_if_the_game_does_not_take_the_change) {
  view.ui.set("music", false);
  show(R"({"type": "checkbox", "id": "music", "menu": true, "bind": "music"})");
  tap({"pad:south"});
  EXPECT_TRUE(toolkit().find("music")->json_value().as_bool());
  seconds = 1.5;
  frame();
  frame();
  EXPECT_FALSE(toolkit().find("music")->json_value().as_bool());
}

TEST_F(GameUiTest, values_style_widgets_and_a_players_text_stays_text) {
  view.ui.set("name", "{Shop.gold}");
  view.ui.set("tint", Json::array({1, 0, 0, 1}));
  view.ui.set("seconds", 125.9);
  show(R"({"type": "label", "id": "line", "text": "{name} {{{keys.lives}}} {seconds:clock}",
           "class_if": {"low": "keys.lives < 4"}, "bind_style": {"color": "tint"}})");
  EXPECT_THAT(texts(), ElementsAre("{Shop.gold} {3} 2:05"));
  EXPECT_TRUE(toolkit().find("line")->has_class("low"));
  EXPECT_EQ(toolkit().find("line")->style().text.color, Color::rgb(0xff0000));
}

TEST_F(GameUiTest, each_wrong_binding_is_logged_once_with_its_place) {
  show(R"({"type": "column", "children": [
    {"type": "label", "bind": "Shop.glod"},
    {"type": "label", "text_key": "laeve"},
    {"type": "repeat", "each": "Shop.gold", "item": {"type": "box"}},
    {"type": "button", "command": {"Buy": {"wear": 1}}, "press_if": "true"}]})");
  frame();
  EXPECT_THAT(logged, ElementsAre(AllOf(HasSubstr("hud.ui.json:2"), HasSubstr("'gold'")),
                                  AllOf(HasSubstr("hud.ui.json:3"), HasSubstr("'leave'")),
                                  AllOf(HasSubstr("hud.ui.json:4"), HasSubstr("a list")),
                                  AllOf(HasSubstr("hud.ui.json:5"), HasSubstr("no field 'wear'"))));
}

TEST_F(GameUiTest, a_reload_shows_the_new_layout_or_else_keeps_the_last_good_one) {
  frame();
  show(R"({"type": "label", "text": "Gold: {Shop.gold}"})");
  EXPECT_THAT(texts(), ElementsAre("Gold: 25"));
  show(R"({"type": "label", "text": "Gold: {Shop.gold"})");
  EXPECT_THAT(texts(), ElementsAre("Gold: 25"));
  EXPECT_THAT(logged, ElementsAre(HasSubstr("a brace without its pair")));
}

}  // namespace
}  // namespace tw
