#include "game_picture.hpp"

#include <tickwork/core/base64.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::editor {
namespace {

Picture read_picture(const Json& answer) {
  const std::string bytes = from_base64(text_of(answer, "rgba")).value_or("");
  ImageAsset image;
  image.width = static_cast<int>(number_of(answer, "width"));
  image.height = static_cast<int>(number_of(answer, "height"));
  if (image.width <= 0 || std::ssize(bytes) != std::int64_t{4} * image.width * image.height ||
      bytes.empty()) {
    return {};
  }
  image.pixels.assign(bytes.begin(), bytes.end());
  return Picture(std::move(image));
}

}  // namespace

GamePicture::GamePicture(Editor& editor, Debugger& debugger, ui::Widget& parent, TickView which)
    : DebuggerPanel(editor, debugger, parent), which_(which) {
  auto& stack = parent.add<ui::Stack>();
  stack.set_grow().set_height(0);
  auto& frame = stack.add<ui::Column>();
  frame.set_padding(4);
  image_ = &frame.add<ui::Image>();
  image_->set_id(which == TickView::picture ? "game.picture" : "game.other_picture");
  image_->set_grow().set_height(0);
  placeholder_ = &add_placeholder(stack);
  parent.on_paint = [&debugger, &parent, which](ui::Painter&) {
    debugger.want_picture_width(which,
                                static_cast<int>(parent.area().width * parent.ui()->scale()));
    debugger.catch_up();
  };
  watch(which, [this] { show_picture(); });
  debugger.on_change([this] { show_status(); });
  show_status();
}

void GamePicture::show_picture() {
  image_->set_picture(read_picture(debugger().view(which_)));
  show_status();
}

void GamePicture::show_status() {
  const TimeStatus& status = debugger().status();
  const bool has_picture = image_->picture().image() != nullptr;
  image_->set_visible(has_picture);
  placeholder_->set_visible(!has_picture && !(status.is_paused && status.has_picture));
  placeholder_->set_text(status.has_world ? "The game is in its own window."
                                          : "Pause a game or open a replay to see it here.");
}

std::unique_ptr<Panel> make_game_panel(Editor& editor, Debugger& debugger, ui::Widget& root) {
  return std::make_unique<GamePicture>(editor, debugger, root, TickView::picture);
}

}  // namespace tw::editor
