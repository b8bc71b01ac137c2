#include <algorithm>
#include <utility>

#include <tickwork/content/content.hpp>
#include <tickwork/content/packed_marker.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/core/heap_watch.hpp>

namespace tw {
namespace {

template <class Asset>
const Asset* find_sorted(const std::vector<Asset>& assets, Name name) {
  const auto found =
      std::lower_bound(assets.begin(), assets.end(), name.id(),
                       [](const Asset& asset, std::uint64_t id) { return asset.name.id() < id; });
  return found != assets.end() && found->name == name ? &*found : nullptr;
}

template <class Asset>
void put_sorted(std::vector<Asset>& assets, Asset asset) {
  const auto spot = std::ranges::lower_bound(assets, asset.name, {}, &Asset::name);
  if (spot != assets.end() && spot->name == asset.name) {
    *spot = std::move(asset);
  } else {
    assets.insert(spot, std::move(asset));
  }
}

const Json* find_json(const std::vector<JsonAsset>& assets, Name name) {
  const JsonAsset* asset = find_sorted(assets, name);
  return asset != nullptr ? &asset->json : nullptr;
}

/// Packs hold only what a root reaches, so there a name that is unknown may still be a file's.
std::string_view shipping_hint(const Content& content) {
  if (content.stored(packed_marker_kind).empty()) return {};
  return " If its file is in the project, it is not shipped: add it to content.sets in "
         "project.json.";
}

template <class Assets>
std::string suggest_among(const Assets& assets, std::string_view unknown, std::string_view hint) {
  std::vector<std::string_view> names;
  names.reserve(assets.size());
  for (const auto& asset : assets) names.push_back(asset.name.text());
  if (names.empty()) return concat({"The project has none of this kind.", hint});
  std::ranges::sort(names);
  // The folder left off, or the extension left on, is too far for a spelling match.
  const std::string_view stem = unknown.substr(0, unknown.find('.', unknown.rfind('/') + 1));
  for (const std::string_view name : names) {
    if (name == stem || name.ends_with(concat({"/", stem}))) {
      return concat({"Did you mean '", name, "'?"});
    }
  }
  return concat({suggest_name(unknown, names), hint});
}

}  // namespace

const Action* Content::action(Name name) const {
  for (const Action& candidate : actions_) {
    if (candidate.name == name) return &candidate;
  }
  return nullptr;
}

const ImageAsset* Content::image(Name name) const { return find_sorted(images_, name); }
const SheetAsset* Content::sheet(Name name) const { return find_sorted(sheets_, name); }
const FontAsset* Content::font(Name name) const { return find_sorted(fonts_, name); }
const Json* Content::scene(Name name) const { return find_json(scenes_, name); }
const Json* Content::prefab(Name name) const { return find_json(prefabs_, name); }
const Json* Content::data(Name name) const { return find_json(data_files_, name); }
const PoolAsset* Content::pool(Name name) const { return find_sorted(pools_, name); }

std::string Content::suggest(AssetKind kind, std::string_view unknown) const {
  const AllowHeap for_the_message;
  const std::string_view hint = shipping_hint(*this);
  switch (kind) {
    case AssetKind::image:
      return suggest_among(images_, unknown, hint);
    case AssetKind::sheet:
      return suggest_among(sheets_, unknown, hint);
    case AssetKind::font:
      return suggest_among(fonts_, unknown, hint);
    case AssetKind::scene:
      return suggest_among(scenes_, unknown, hint);
    case AssetKind::prefab:
      return suggest_among(prefabs_, unknown, hint);
    case AssetKind::data:
      return suggest_among(data_files_, unknown, hint);
    case AssetKind::pool:
      return suggest_among(pools_, unknown, hint);
    case AssetKind::action:
      return suggest_among(actions_, unknown, "");
  }
  return {};
}

std::string Content::suggest(std::string_view kind, std::string_view unknown) const {
  const AllowHeap for_the_message;
  return suggest_among(stored(kind), unknown, shipping_hint(*this));
}

std::span<const StoredAsset> Content::stored(std::string_view kind) const {
  const auto first = std::ranges::lower_bound(stored_, kind, {}, &StoredAsset::kind);
  return {first, std::ranges::upper_bound(stored_, kind, {}, &StoredAsset::kind)};
}

const void* Content::find_stored(std::string_view kind, Name name) const {
  const std::span<const StoredAsset> assets = stored(kind);
  const auto found = std::ranges::lower_bound(assets, name, {}, &StoredAsset::name);
  return found != assets.end() && found->name == name ? found->asset.get() : nullptr;
}

void Content::add_stored(StoredAsset entry) {
  const auto order = [](const StoredAsset& each) { return std::pair(each.kind, each.name.id()); };
  const auto spot = std::ranges::lower_bound(stored_, order(entry), {}, order);
  if (spot != stored_.end() && order(*spot) == order(entry)) {
    *spot = std::move(entry);
  } else {
    stored_.insert(spot, std::move(entry));
  }
}

int Content::add_action(Action action) {
  TW_ASSERT(this->action(action.name) == nullptr, "action '", action.name, "' is added twice");
  action.index = static_cast<int>(std::ranges::count(actions_, action.kind, &Action::kind));
  return actions_.emplace_back(std::move(action)).index;
}

void Content::add_key(DeclaredKey key) { keys_.push_back(std::move(key)); }

void Content::add_image(ImageAsset image) {
  if (sheet(image.name) == nullptr) {
    const Vec2 size = to_vec2({image.width, image.height});
    add_sheet({.name = image.name,
               .image = image.name,
               .frames = {{.rect = {0, 0, size.x, size.y}, .pivot = size / 2}}});
  }
  put_sorted(images_, std::move(image));
}

void Content::add_sheet(SheetAsset sheet) { put_sorted(sheets_, std::move(sheet)); }
void Content::add_font(FontAsset font) { put_sorted(fonts_, std::move(font)); }
void Content::add_scene(Name name, Json json) { put_sorted(scenes_, {name, std::move(json)}); }
void Content::add_prefab(Name name, Json json) { put_sorted(prefabs_, {name, std::move(json)}); }
void Content::add_data(Name name, Json json) { put_sorted(data_files_, {name, std::move(json)}); }

void Content::add_pool(PoolAsset pool) {
  TW_ASSERT(!pool.cycle.empty(), "pool '", pool.name, "' has nothing to deal");
  put_sorted(pools_, std::move(pool));
}

}  // namespace tw
