#include <tickwork/ui/controls.hpp>

namespace tw::ui {
namespace {

Vec2 size_of_picture(const Picture& picture) {
  const ImageAsset* image = picture.image();
  return image != nullptr ? to_vec2({image->width, image->height}) : Vec2{};
}

}  // namespace

Icon::Icon(std::string_view name, std::string_view classes) : Widget("icon"), name_(name) {
  add_class(classes);
}

void Icon::set_icon(std::string_view name) {
  if (name_ != name) redraw();
  name_ = name;
}

void Icon::paint(Painter& painter) { painter.icon(name_, content_area(), style().text.color); }

Image::Image(Picture picture) : Widget("image"), picture_(std::move(picture)) {}

void Image::set_picture(Picture picture) {
  if (picture.id() == picture_.id() && sheet_.empty()) return;
  picture_ = std::move(picture);
  sheet_ = {};
  relayout();
}

void Image::set_sheet(Name sheet, int frame) {
  if (sheet != sheet_ || frame != frame_) redraw();
  sheet_ = sheet;
  frame_ = frame;
}

void Image::set_json_value(const Json& value) {
  if (value.is_number()) set_sheet(sheet_, to_int(value.as_float()));
  if (value.is_string()) set_sheet(Name::intern(value.as_string()), frame_);
}

void Image::paint(Painter& painter) {
  const Vec2 size =
      sheet_.empty() ? size_of_picture(picture_) : painter.canvas().frame_size(sheet_, frame_);
  if (size.x <= 0 || size.y <= 0) return;
  const Rect room = content_area();
  const Rect fitted =
      Rect::from_center(room.center(), size * min(room.width / size.x, room.height / size.y));
  if (sheet_.empty()) {
    painter.picture(picture_, fitted);
    return;
  }
  painter.canvas().stretch(
      sheet_, fitted,
      {.frame = frame_, .layer = painter.layer(), .tint = {1, 1, 1, painter.opacity}});
}

Vec2 Image::measure_content(float /*available_width*/) { return size_of_picture(picture_); }

}  // namespace tw::ui
