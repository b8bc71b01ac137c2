#include <algorithm>
#include <optional>
#include <set>

#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/game_ui/game_ui.hpp>
#include <tickwork/model/command_input.hpp>
#include <tickwork/state/world.hpp>
#include <tickwork/text/fonts.hpp>
#include <tickwork/ui/ui.hpp>
#include <tickwork/ui_asset/ui_asset.hpp>
#include <tickwork/ui_binding/bound_layout.hpp>

#include "frame_values.hpp"

namespace tw {
namespace {

constexpr std::size_t most_ui_warnings = 100;

static_assert(static_cast<std::size_t>(PlayerRequest::toggle_fullscreen) + 1 ==
              ui::request_names.size());

Diagnostic missing_ui_asset(const Content& content, std::string_view kind, Name name) {
  return {.code = "ui.unknown_asset",
          .message = concat({"there is no ", kind, " named '", name, "'"}),
          .remedy = content.suggest(kind, name.text())};
}

bool is_from_keys_or_pad(const DeviceEvent& event) {
  return event.kind == DeviceEvent::Kind::control && event.control.device != DeviceKind::mouse;
}

/// The toolkit is made before a frame can tell of the desktop's.
class FrameClipboard final : public Clipboard {
public:
  [[nodiscard]] std::string text() const override { return real != nullptr ? real->text() : ""; }
  void set_text(const std::string& text) override {
    if (real != nullptr) real->set_text(text);
  }

  Clipboard* real = nullptr;
};

class UiView final : public GameView {
public:
  explicit UiView(Name layout) : ui_(layout) {}

  void update(ViewFrame& frame) override { ui_.update(frame); }
  void draw(const ViewFrame& /*frame*/, Canvas& /*world*/, Canvas& screen) override {
    ui_.draw(screen);
  }

private:
  GameUi ui_;
};

}  // namespace

class GameUi::Implementation {
  // These outlive the toolkit.
  Name name_;
  std::optional<Fonts> fonts_{std::in_place};
  FrameClipboard clipboard_;
  std::optional<Rect> caret_;

public:
  ui::BindingSource source;
  Json values = Json::object();
  ui::Ui toolkit{{.fonts = &*fonts_,
                  .clipboard = &clipboard_,
                  .set_text_input = [this](std::optional<Rect> caret) { caret_ = caret; }},
                 ui::Theme::pixel()};

  explicit Implementation(Name name) : name_(name) {
    source.report = [this](const Diagnostic& problem) { warn(problem); };
    toolkit.on_action = [this](std::string_view /*action*/, ui::Widget& widget) {
      triggers_.push_back(ui::BoundLayout::trigger_of(widget));
    };
    toolkit.on_key = [this](const ui::Event& event) { return finish_typing(event); };
  }

  std::vector<UiAction> update(ViewFrame& frame) {
    if (source.language.empty()) source.language = frame.language;
    take_up(frame.world.content());
    clipboard_.real = frame.clipboard;
    source.ticks = frame.time.ticks;
    source.lookup = [&](std::span<const ui::PathStep> path) {
      if (path.front().key == "language") return ui::follow_path(source.language, path.subspan(1));
      if (path.front().key == "hovered") return ui::follow_path(hovered_value(), path.subspan(1));
      return frame_value(frame, values, path);
    };
    const Vec2 size = frame.view_size() * frame.view_scale;
    toolkit.resize({round_to_int(size.x), round_to_int(size.y)}, frame.view_scale,
                   frame.view_origin);
    for (const DeviceEvent& event : frame.events) handle(event);
    layout_->refresh();
    source.lookup = {};
    toolkit.update(frame.time.real_seconds);
    if (caret_) frame.text_caret = caret_;

    std::vector<UiAction> actions;
    for (ui::Trigger& trigger : std::exchange(triggers_, {})) {
      carry_out(trigger, frame);
      if (!trigger.action.empty()) actions.push_back({trigger.action, std::move(trigger.value)});
    }
    return actions;
  }

  void warn(Diagnostic problem) {
    problem.severity = Severity::warning;
    if (warned_.size() < most_ui_warnings && warned_.insert(to_string(problem)).second)
      log(problem);
  }

private:
  void handle(const DeviceEvent& event) {
    // With no menu open the keys and the pad are the game's.
    if (is_from_keys_or_pad(event) && event.is_push() && toolkit.focused() == nullptr) return;
    toolkit.handle(event);
    if (event.kind != DeviceEvent::Kind::pointer_moved || caret_) return;
    // So that one item of a menu is lit, and not two.
    ui::Widget* item = toolkit.hovered();
    while (item != nullptr && !item->focusable()) item = item->parent();
    if (item != nullptr && item->enabled() && item->type() == "button") toolkit.set_focus(item);
  }

  /// Enter and Escape go on to a menu's next item, or else give the keys back to the game.
  bool finish_typing(const ui::Event& event) {
    if (!caret_ || !(event.is_key(ui::KeyCode::enter) || event.is_key(ui::KeyCode::escape)))
      return false;
    if (layout_->shows_menu()) {
      toolkit.move_focus();
    } else {
      toolkit.set_focus(nullptr);
    }
    return true;
  }

  [[nodiscard]] Json hovered_value() const {
    const ui::Widget* item = toolkit.hovered();
    while (item != nullptr && item->action.empty()) item = item->parent();
    return item != nullptr ? ui::BoundLayout::trigger_of(*item).value : Json();
  }

  void carry_out(const ui::Trigger& trigger, ViewFrame& frame) {
    if (!trigger.command.is_null()) {
      if (auto bytes = command_from_json(trigger.command)) {
        frame.submit(*bytes);
      } else {
        if (bytes.error().place.file.empty()) bytes.error().place = trigger.place;
        warn(bytes.error());
      }
    }
    if (!trigger.request.empty()) {
      const auto* found = std::ranges::find(ui::request_names, trigger.request);
      frame.request(static_cast<PlayerRequest>(found - ui::request_names.begin()));
    }
    if (trigger.language == "next") {
      const std::vector<std::string> tags = source.strings.languages();
      const auto next = std::ranges::upper_bound(tags, source.language);
      if (!tags.empty()) source.language = next != tags.end() ? *next : tags.front();
    } else if (!trigger.language.empty()) {
      source.language = source.strings.nearest_language(trigger.language);
    }
  }

  /// A reload replaces every asset, so a new layout object is the sign of one.
  void take_up(const Content& content) {
    const auto layouts = content.stored(LayoutAsset::kind);
    const auto found = std::ranges::find(layouts, name_, &StoredAsset::name);
    const std::shared_ptr<const void> asset = found != layouts.end() ? found->asset : nullptr;
    if (source.content == &content && asset == loaded_) return;
    const bool first = source.content == nullptr;
    loaded_ = asset;
    source.content = &content;
    warned_.clear();
    fonts_.emplace(content);
    for (const Diagnostic& problem : load(content)) {
      if (first) throw Fault(problem);
      warn(problem);
    }
  }

  Diagnostics load(const Content& content) {
    const auto* file = content.find<LayoutAsset>(name_);
    if (file == nullptr) return {missing_ui_asset(content, LayoutAsset::kind, name_)};
    Diagnostics problems;
    ui::Theme theme = ui::Theme::pixel();
    if (const Json* named = ui::theme_of_layout(file->json)) {
      const Name name = Name::intern(named->as_string());
      const auto* asset = content.find<ThemeAsset>(name);
      if (asset == nullptr) return {missing_ui_asset(content, ThemeAsset::kind, name)};
      theme = ui::read_game_theme(asset->json, &content, problems);
    }
    ui::Strings strings;
    for (const StoredAsset& each : content.stored(StringsAsset::kind)) {
      if (problems.empty()) problems = strings.add(content.find<StringsAsset>(each.name)->json);
    }
    if (!problems.empty()) return problems;
    toolkit.set_theme(theme);
    source.strings = std::move(strings);
    source.language = source.strings.nearest_language(source.language);
    return layout_->load_bound(file->json);
  }

  ui::BoundLayout* layout_ = &toolkit.root().add<ui::BoundLayout>(source);
  std::shared_ptr<const void> loaded_;
  std::vector<ui::Trigger> triggers_;
  std::set<std::string> warned_;
};

GameUi::GameUi(Name layout) : implementation_(std::make_unique<Implementation>(layout)) {}

GameUi::~GameUi() = default;

void GameUi::set(std::string_view name, Json value) {
  implementation_->values.set(name, std::move(value));
}

std::vector<UiAction> GameUi::update(ViewFrame& frame) { return implementation_->update(frame); }

void GameUi::draw(Canvas& screen, std::initializer_list<UiPainter> painters) {
  Implementation& self = *implementation_;
  self.source.paint = [&](std::string_view name, Canvas& canvas, Rect area, const Json& value) {
    const auto* found = std::ranges::find(painters, name, &UiPainter::name);
    if (found != painters.end()) return found->paint(canvas, area, value);
    self.warn({.code = "ui.unknown_painter",
               .message = concat({"the view has no painter '", name, "'"}),
               .remedy = "Pass one of that name to GameUi::draw."});
  };
  self.toolkit.draw(screen);
  self.source.paint = {};
}

bool GameUi::wants_pointer() const { return implementation_->toolkit.wants_pointer(); }

const std::string& GameUi::language() const { return implementation_->source.language; }

std::vector<std::string> GameUi::languages() const {
  return implementation_->source.strings.languages();
}

void GameUi::set_language(std::string_view wanted) {
  implementation_->source.language = implementation_->source.strings.nearest_language(wanted);
}

std::string GameUi::translate(std::string_view key, std::optional<int> count) const {
  const std::string* text = implementation_->source.strings.find(language(), key, count);
  if (text == nullptr) return std::string(key);
  const auto fill = [&](std::string_view name, std::string_view format) -> Result<std::string> {
    if (count && name == "count") return concat({*count});
    return concat({"{", name, format.empty() ? "" : ":", format, "}"});
  };
  return ui::fill_placeholders(*text, fill).value_or(*text);
}

ui::Ui& GameUi::toolkit() { return implementation_->toolkit; }

std::unique_ptr<GameView> make_ui_view(Name layout) { return std::make_unique<UiView>(layout); }

}  // namespace tw
