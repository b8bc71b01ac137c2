#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tickwork/content/assets.hpp>
#include <tickwork/content/settings.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

enum class AssetKind : std::uint8_t { image, sheet, font, scene, prefab, data, pool, action };

/// An asset of a kind that another module defines: a struct with a `Name name` and a
/// `static constexpr std::string_view kind`. If gameplay can read it, it also has a
/// `std::uint64_t fingerprint` of the parts that gameplay reads.
struct StoredAsset {
  std::string_view kind;
  Name name;
  std::uint64_t fingerprint = 0;
  std::shared_ptr<const void> asset;
};

/// A game's settings and assets. A world is given one as `const`, and it must outlive the world.
/// `load_content` fills it from its packs; a test fills it by hand:
///
///     tw::Content content;
///     content.add_action({.name = "fire"});
///     content.add_scene("main", *tw::parse_json(text, "main.scene.json"));
///
/// A lookup allocates nothing, and gives null for an unknown name. Lists of assets are in the order
/// of their names' IDs. Adding an asset replaces one of the same kind and name, and invalidates
/// pointers to that kind.
class Content {
public:
  Settings settings;

  [[nodiscard]] const Action* action(Name name) const;
  [[nodiscard]] const ImageAsset* image(Name name) const;
  [[nodiscard]] const SheetAsset* sheet(Name name) const;
  [[nodiscard]] const FontAsset* font(Name name) const;
  [[nodiscard]] const Json* scene(Name name) const;
  [[nodiscard]] const Json* prefab(Name name) const;
  [[nodiscard]] const Json* data(Name name) const;
  [[nodiscard]] const PoolAsset* pool(Name name) const;

  /// For the kinds that other modules define: `content.find<ModelAsset>("art/fox")`.
  template <class Asset>
  [[nodiscard]] const Asset* find(Name name) const {
    return static_cast<const Asset*>(find_stored(Asset::kind, name));
  }
  [[nodiscard]] std::span<const StoredAsset> stored(std::string_view kind) const;

  /// These two are in the project's order.
  [[nodiscard]] std::span<const Action> actions() const { return actions_; }
  [[nodiscard]] std::span<const DeclaredKey> keys() const { return keys_; }
  [[nodiscard]] std::span<const ImageAsset> images() const { return images_; }
  [[nodiscard]] std::span<const SheetAsset> sheets() const { return sheets_; }
  [[nodiscard]] std::span<const FontAsset> fonts() const { return fonts_; }
  [[nodiscard]] std::span<const JsonAsset> scenes() const { return scenes_; }
  [[nodiscard]] std::span<const JsonAsset> prefabs() const { return prefabs_; }
  [[nodiscard]] std::span<const JsonAsset> data_files() const { return data_files_; }
  [[nodiscard]] std::span<const PoolAsset> pools() const { return pools_; }

  /// The remedy for an unknown name: "Did you mean 'scenes/main'?". Safe during a tick, as an
  /// argument to `tw::fail`.
  [[nodiscard]] std::string suggest(AssetKind kind, std::string_view unknown) const;
  [[nodiscard]] std::string suggest(std::string_view kind, std::string_view unknown) const;

  /// A hash of all that gameplay can read. Spacing, line endings, pixels, fonts, bindings and the
  /// look of the window do not count. It walks every scene, so keep the result.
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// Gives the action the next index of its kind, and returns that. Its name must be new.
  int add_action(Action action);
  void add_key(DeclaredKey key);
  /// Also adds a sheet of one frame, unless a sheet has this name already.
  void add_image(ImageAsset image);
  void add_sheet(SheetAsset sheet);
  void add_font(FontAsset font);
  void add_scene(Name name, Json json);
  void add_prefab(Name name, Json json);
  void add_data(Name name, Json json);
  void add_pool(PoolAsset pool);
  template <class Asset>
  void add(Asset asset) {
    StoredAsset entry{.kind = Asset::kind, .name = asset.name};
    if constexpr (requires { asset.fingerprint; }) entry.fingerprint = asset.fingerprint;
    entry.asset = std::make_shared<const Asset>(std::move(asset));
    add_stored(std::move(entry));
  }
  void add_stored(StoredAsset entry);

private:
  [[nodiscard]] const void* find_stored(std::string_view kind, Name name) const;

  std::vector<StoredAsset> stored_;  ///< By kind, then by name.
  std::vector<Action> actions_;
  std::vector<DeclaredKey> keys_;
  std::vector<ImageAsset> images_;
  std::vector<SheetAsset> sheets_;
  std::vector<FontAsset> fonts_;
  std::vector<JsonAsset> scenes_;
  std::vector<JsonAsset> prefabs_;
  std::vector<JsonAsset> data_files_;
  std::vector<PoolAsset> pools_;
};

}  // namespace tw
