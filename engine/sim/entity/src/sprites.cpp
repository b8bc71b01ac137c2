#include <climits>
#include <vector>

#include <tickwork/content/content.hpp>

#include "sheets.hpp"
#include "store.hpp"

namespace tw {
namespace {

template <class Named>
std::string suggest_among(const std::vector<Named>& items, std::string_view wrong) {
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const Named& item : items) {
    if (!item.name.empty()) names.push_back(item.name.text());
  }
  return names.empty() ? "Name it in the sheet's .sheet.json file." : suggest_name(wrong, names);
}

const SheetAsset& require_sheet(const Content& content, Entity entity, Name name) {
  const SheetAsset* sheet = content.sheet(name);
  if (sheet == nullptr) {
    fail("sprite.unknown_sheet",
         {to_string(entity), " shows the sheet '", name, "', which the project lacks"},
         {content.suggest(AssetKind::sheet, name.text())});
  }
  return *sheet;
}

const Clip& require_clip(const Content& content, Entity entity, Name sheet_name, Name clip_name) {
  const SheetAsset& sheet = require_sheet(content, entity, sheet_name);
  const Clip* clip = sheet.clip(clip_name);
  if (clip == nullptr) {
    fail("sprite.unknown_clip",
         {to_string(entity), " plays '", clip_name, "', but '", sheet_name, "' has no such clip"},
         {detail::suggest_clip(sheet, clip_name.text())});
  }
  return *clip;
}

}  // namespace

std::string detail::suggest_clip(const SheetAsset& sheet, std::string_view wrong) {
  return suggest_among(sheet.clips, wrong);
}

std::string detail::suggest_frame(const SheetAsset& sheet, std::string_view wrong) {
  return suggest_among(sheet.frames, wrong);
}

void detail::animate_sprites(const EntityStore& store, const Content& content, Mask blocking) {
  const Clip* clip = nullptr;
  Name clip_sheet;
  store.for_each(builtin::sprite, [&](Entity entity, Sprite& sprite) {
    if (sprite.clip.empty() || store.is_paused(entity, blocking)) return;
    if (clip == nullptr || clip->name != sprite.clip || clip_sheet != sprite.sheet) {
      clip = &require_clip(content, entity, sprite.sheet, sprite.clip);
      clip_sheet = sprite.sheet;
    }
    sprite.frame = clip->frame_at(sprite.age_ticks);
    if (sprite.age_ticks != INT_MAX) ++sprite.age_ticks;
  });
}

Playing Entity::play(Name clip) const {
  if (sprite().clip != clip) restart(clip);
  return {*this, clip};
}

int Entity::restart(Name clip) const {
  Sprite& shown = sprite();
  const Clip& found = require_clip(world().content(), *this, shown.sheet, clip);
  shown.clip = clip;
  shown.age_ticks = 0;
  shown.frame = found.frame_at(0);
  return found.length_ticks();
}

void Entity::show_frame(Name frame) const {
  Sprite& shown = sprite();
  const SheetAsset& sheet = require_sheet(world().content(), *this, shown.sheet);
  const int index = sheet.frame_index(frame);
  if (index < 0) {
    fail("sprite.unknown_frame", {"'", sheet.name, "' has no frame '", frame, "'"},
         {detail::suggest_frame(sheet, frame.text())});
  }
  shown.clip = {};
  shown.age_ticks = 0;
  shown.frame = index;
}

bool Entity::clip_finished() const {
  const Sprite& shown = read(builtin::sprite);
  if (shown.clip.empty()) return true;
  const Clip& clip = require_clip(viewed_world().content(), *this, shown.sheet, shown.clip);
  return shown.age_ticks >= clip.length_ticks();
}

}  // namespace tw
