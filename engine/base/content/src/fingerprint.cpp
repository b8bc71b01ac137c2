#include <bit>
#include <initializer_list>

#include <tickwork/content/content.hpp>
#include <tickwork/hash/hash.hpp>

namespace tw {
namespace {

class Fingerprint {
public:
  void add(Name name) { add(name.id()); }
  void add(float value) { add(std::bit_cast<std::uint32_t>(value)); }
  template <std::integral T>
  void add(T value) {
    hash_ = hash_combine(hash_, static_cast<std::uint64_t>(value));
  }
  void add(Vec2 value) { add_all(value.x, value.y); }
  void add(const Action& action) { add_all(action.name, action.kind == ActionKind::axis); }
  void add(const DeclaredKey& key) { add_all(key.name, name_id(key.type)); }
  void add(const SheetFrame& frame) {
    add_all(frame.name, frame.rect.min(), frame.rect.size(), frame.pivot);
  }
  void add(const ClipStep& step) { add_all(step.frame, step.ticks); }
  void add(const Clip& clip) { add_all(clip.name, clip.loops, clip.steps); }
  void add(const SheetAsset& sheet) { add_all(sheet.name, sheet.frames, sheet.clips); }
  void add(const JsonAsset& asset) { add_all(asset.name, hash_json(asset.json)); }
  void add(const PoolAsset& pool) { add_all(pool.name, pool.cycle); }
  template <class T>
  void add(const std::vector<T>& items) {
    add(items.size());
    for (const T& item : items) add(item);
  }
  template <class... T>
  void add_all(const T&... values) {
    (add(values), ...);
  }

  [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
  std::uint64_t hash_ = 0;
};

}  // namespace

std::uint64_t Content::fingerprint() const {
  Fingerprint print;
  print.add_all(settings.tick_rate, settings.start_scene, settings.max_players,
                settings.view_size.x, settings.view_size.y);
  print.add_all(actions_, keys_, sheets_, scenes_, prefabs_, data_files_, pools_);
  for (const StoredAsset& asset : stored_) {
    if (asset.fingerprint != 0) print.add_all(name_id(asset.kind), asset.name, asset.fingerprint);
  }
  return print.hash();
}

}  // namespace tw
