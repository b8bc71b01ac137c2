#include "keys.hpp"

#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include <tickwork/content/content.hpp>
#include <tickwork/core/heap_watch.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/entity/spatial.hpp>

namespace tw {

const Key<Transform> builtin::transform{detail::Builtin{}, "tw:transform"};
const Key<Transform3D> builtin::transform_3d{detail::Builtin{}, "tw:transform_3d"};
const Key<Sprite> builtin::sprite{detail::Builtin{}, "tw:sprite"};
const Key<Camera> builtin::camera{detail::Builtin{}, "tw:camera"};
const Key<Footprint> builtin::footprint{detail::Builtin{}, "tw:footprint"};
const Key<Sensor> builtin::sensor{detail::Builtin{}, "tw:sensor"};

namespace detail {

const RegisteredKey ends_with_process_tag{"builtin_key", "tw:ends_with_process", nullptr};
const Key<Label> label_key{Builtin{}, "tw:label"};
const Key<Placement> placement_key{Builtin{}, "tw:placement"};
const Key<Map<Name, Entity>> slots_key{Builtin{}, "tw:slots"};
const Key<Map<Name, Name>> proxies_key{Builtin{}, "tw:proxies"};

namespace {

// Written before `main`, and when scripts are loaded. Slot 0 means no key.
constinit std::array<const AnyKey*, 4096> program_keys{};
constinit std::uint32_t next_key_slot = 1;

const AnyKey* key_of(const CatalogueEntry* entry) {
  return entry != nullptr ? static_cast<const AnyKey*>(entry->details) : nullptr;
}

const ValueType* declared_value_type(std::string_view name) {
  if (name == "bool") return &value_type<bool>;
  if (name == "int") return &value_type<int>;
  if (name == "float") return &value_type<float>;
  if (name == "name") return &value_type<Name>;
  if (name == "vec2") return &value_type<Vec2>;
  if (name == "vec3") return &value_type<Vec3>;
  if (name == "ivec2") return &value_type<IVec2>;
  if (name == "rect") return &value_type<Rect>;
  if (name == "color") return &value_type<Color>;
  TW_ASSERT(name == "entity", "a key cannot have the type '", name, "'");
  return &value_type<Entity>;
}

}  // namespace

RegisteredKey::RegisteredKey(Name category, Name key_name, const ValueType* type) noexcept
    : AnyKey{.name = key_name, .value_type = type, .slot = next_key_slot++},
      entry_(category, key_name.text(), type != nullptr ? type->type : nullptr,
             static_cast<const AnyKey*>(this)) {
  if (slot >= program_keys.size()) {
    log(Severity::error,
        {"a game can declare at most ", program_keys.size() - 1, " keys and tags"});
    std::abort();
  }
  program_keys[slot] = this;
}

const AnyKey& key_in_slot(std::uint32_t slot) { return *program_keys[slot]; }

const AnyKey* find_program_key(std::string_view name) {
  return key_of(name.starts_with(builtin_prefix) ? find_in_catalogue("builtin_key", name)
                                                 : find_in_catalogue("key", name));
}

const AnyKey* find_tag(std::string_view name) { return key_of(find_in_catalogue("tag", name)); }

std::optional<AnyKey> find_key(const Content& content, std::string_view name) {
  if (const AnyKey* key = key_of(find_in_catalogue("key", name))) return *key;
  std::uint32_t slot = next_key_slot;
  for (const DeclaredKey& declared : content.keys()) {
    if (declared.name.text() == name) {
      return AnyKey{declared.name, declared_value_type(declared.type), slot};
    }
    ++slot;
  }
  return std::nullopt;
}

std::string suggest_key(const Content& content, std::string_view wrong) {
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (const CatalogueEntry* entry : list_catalogue("key")) names.push_back(entry->name);
  for (const DeclaredKey& declared : content.keys()) {
    if (find_program_key(declared.name.text()) == nullptr) names.push_back(declared.name.text());
  }
  return suggest_name(wrong, names);
}

}  // namespace detail

std::uint32_t erased::reserve_key_slots(std::uint32_t count) noexcept {
  return std::exchange(detail::next_key_slot, detail::next_key_slot + count);
}

void erased::place_key(const AnyKey& key) { detail::program_keys.at(key.slot) = &key; }

}  // namespace tw
