#include "scene_sprite.hpp"

#include <algorithm>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json_reader.hpp>

#include "sheets.hpp"

namespace tw::detail {

void SpriteDescription::read(const Json& layer, Sprite& sprite) {
  if (!layer.is_object()) {
    const AllowHeap allow;
    return reader_.report(
        wrong_type(layer, "sprite", "an object such as {\"sheet\": \"art/hero\"}"));
  }
  whole_ = &layer;
  const Type& type = type_of<Sprite>();
  for (const JsonMember& member : layer.members()) {
    const auto field = std::ranges::find(type.fields, member.key, &Field::name);
    if (member.key == "frame") {
      frame_ = &member.value;
      if (!layer.contains("clip")) sprite.clip = {};
    } else if (member.key == "clip" && member.value.is_null()) {
      sprite.clip = {};
    } else if (field != type.fields.end()) {
      if (member.key == "sheet") sheet_ = &member.value;
      if (member.key == "clip") clip_ = &member.value;
      const auto index = static_cast<std::size_t>(field - type.fields.begin());
      reader_.read(field->type(), member.value, type.field(&sprite, index), member.key);
    } else {
      const AllowHeap allow;
      std::vector<std::string_view> names;
      for (const Field& known : type.fields) names.push_back(known.name);
      reader_.report(unknown_key(member, "a sprite", names));
    }
  }
}

void SpriteDescription::finish(const Content& content, Sprite& sprite) {
  if (whole_ == nullptr || (sheet_ != nullptr && !sheet_->is_string())) return;
  if (sheet_ == nullptr) {
    return reader_.error(*whole_, "scene.unknown_sheet", {"the sprite names no sheet"},
                         {"Add \"sheet\", with the image's path less its extension."});
  }
  const SheetAsset* sheet = content.sheet(sprite.sheet);
  if (sheet == nullptr) {
    return reader_.error(*sheet_, "scene.unknown_sheet",
                         {"the project has no image or sheet '", sprite.sheet, "'"},
                         {content.suggest(AssetKind::sheet, sprite.sheet.text())});
  }
  if (frame_ != nullptr) choose_frame(*sheet, sprite);
  if (sprite.clip.empty()) return;
  if (const Clip* clip = sheet->clip(sprite.clip)) {
    sprite.frame = clip->frame_at(sprite.age_ticks);
  } else {
    reader_.error(*clip_, "scene.unknown_clip",
                  {"'", sheet->name, "' has no clip '", sprite.clip, "'"},
                  {suggest_clip(*sheet, sprite.clip.text())});
  }
}

void SpriteDescription::choose_frame(const SheetAsset& sheet, Sprite& sprite) {
  if (frame_->is_string()) {
    sprite.frame = sheet.frame_index(Name::intern(frame_->as_string()));
    if (sprite.frame >= 0) return;
    return reader_.error(*frame_, "scene.unknown_frame",
                         {"'", sheet.name, "' has no frame '", frame_->as_string(), "'"},
                         {suggest_frame(sheet, frame_->as_string())});
  }
  reader_.read(type_of<int>(), *frame_, &sprite.frame, "frame");
  if (sprite.frame >= 0 && static_cast<std::size_t>(sprite.frame) < sheet.frames.size()) return;
  reader_.error(*frame_, "scene.unknown_frame", {"'", sheet.name, "' has no frame ", sprite.frame},
                {"It has ", sheet.frames.size(), ", numbered from 0."});
}

}  // namespace tw::detail
