#include "game_widgets.hpp"

#include <cmath>

#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/ui/painter.hpp>

namespace tw::ui {
namespace {

Result<const SheetAsset*> find_sheet(const Content& content, const Json& name) {
  const SheetAsset* sheet =
      name.is_string() ? content.sheet(Name::intern(name.as_string())) : nullptr;
  if (sheet != nullptr) return sheet;
  return failure(
      error_at(name, "ui.unknown_sheet", concat({describe(name), " is no image or sheet"}),
               content.suggest(AssetKind::sheet, name.is_string() ? name.as_string() : "")));
}

Result<int> find_frame(const SheetAsset& sheet, const Json& frame) {
  std::vector<std::string_view> names;
  for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
    const std::string_view name = sheet.frames[index].name.text();
    if (frame.is_string() ? frame.as_string() == name : frame == Json(index)) {
      return static_cast<int>(index);
    }
    if (!name.empty()) names.push_back(name);
  }
  return failure(error_at(frame, "ui.unknown_frame",
                          concat({describe(frame), " is no frame of '", sheet.name, "'"}),
                          frame.is_string() && !names.empty()
                              ? suggest_name(frame.as_string(), names)
                              : concat({"It has ", sheet.frames.size(), ", counted from 0."})));
}

template <class T>
T or_fault(Result<T> result) {
  if (!result) throw Fault(std::move(result.error()));
  return *result;
}

}  // namespace

SpriteWidget::SpriteWidget(const BindingSource& source, const Json& look)
    : Widget("sprite"), source_(source) {
  SpriteWidget::set_json_value(look);
}

const SheetAsset* SpriteWidget::sheet() const {
  return source_.content != nullptr ? source_.content->sheet(sheet_) : nullptr;
}

void SpriteWidget::set_json_value(const Json& value) {
  if (source_.content == nullptr || value.is_null()) return;
  if (const Json* tinted = value.find("tinted")) tinted_ = is_truthy(*tinted);
  if (const Json* name = value.find("sheet")) {
    sheet_ = or_fault(find_sheet(*source_.content, *name))->name;
  }
  if (sheet() == nullptr) return;
  if (const Json* frame = value.is_object() ? value.find("frame") : &value) {
    frame_ = or_fault(find_frame(*sheet(), *frame));
  }
  if (const Json* name = value.find("clip")) {
    clip_ = Name::intern(or_fault(read_string(*name, "clip")));
    if (sheet()->clip(clip_) == nullptr) {
      throw Fault(error_at(*name, "ui.unknown_clip",
                           concat({"the sheet '", sheet_, "' has no clip '", clip_, "'"})));
    }
  }
  relayout();
  redraw();
}

Vec2 SpriteWidget::measure_content(float /*available_width*/) {
  const SheetAsset* asset = sheet();
  const auto index = static_cast<std::size_t>(frame_);
  return asset != nullptr && index < asset->frames.size() ? asset->frames[index].rect.size()
                                                          : Vec2{};
}

void SpriteWidget::paint(Painter& painter) {
  const SheetAsset* asset = sheet();
  if (asset == nullptr) return;
  const Clip* clip = asset->clip(clip_);
  const int frame =
      clip != nullptr ? clip->frame_at(static_cast<std::int64_t>(source_.ticks)) : frame_;
  if (static_cast<std::size_t>(frame) >= asset->frames.size()) return;
  const Color tint = tinted_ ? style().text.color : Color{};
  painter.canvas().stretch(sheet_, content_area(),
                           {.frame = frame,
                            .layer = painter.layer(),
                            .tint = tint.with_alpha(tint.a * painter.opacity)});
}

void CustomWidget::paint(Painter& painter) {
  if (source_.paint) source_.paint(painter_, painter.canvas(), area(), value_);
}

void number_frames(Json& value, const Content* content, Diagnostics& problems) {
  for (Json& item : value.items()) number_frames(item, content, problems);
  for (JsonMember& member : value.members()) {
    if (member.key != "command") number_frames(member.value, content, problems);
  }
  const Json* name = value.find("sheet");
  Json* frame = value.find("frame");
  if (name == nullptr || frame == nullptr || *name == Json("")) return;
  Result<int> number = 0;
  if (content != nullptr) {
    number = find_sheet(*content, *name).and_then([&](const SheetAsset* sheet) {
      return find_frame(*sheet, *frame);
    });
  }
  if (!number) problems.push_back(number.error());
  const JsonPosition position = frame->position();
  *frame = number.value_or(0);
  frame->set_position(position);
}

}  // namespace tw::ui
