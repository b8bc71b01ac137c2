#include "items.hpp"

#include <algorithm>
#include <cstring>

#include <tickwork/state/describe.hpp>

namespace tw::lua {

std::int64_t integer_at(const Type& type, const void* value) {
  if (type.kind == TypeKind::enumeration) return integer_at(type.element(), value);
  std::uint64_t bits = 0;
  std::memcpy(&bits, value, type.size_bytes);
  if (type.kind != TypeKind::signed_integer) return static_cast<std::int64_t>(bits);
  const auto unused_bits = static_cast<unsigned>(64 - (8 * type.size_bytes));
  return static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
}

bool key_is_less(const Type& type, const void* left, const void* right) {
  if (type.kind == TypeKind::text) {
    return *static_cast<const String*>(left) < *static_cast<const String*>(right);
  }
  if (type.kind == TypeKind::name) {
    return *static_cast<const Name*>(left) < *static_cast<const Name*>(right);
  }
  if (type.size_bytes > sizeof(std::int64_t)) return std::memcmp(left, right, type.size_bytes) < 0;
  return integer_at(type, left) < integer_at(type, right);
}

const ListAccess Items::list_access{
    .size = [](const void* list) { return static_cast<const Items*>(list)->blocks_.size(); },
    .at = [](void* list, std::size_t index) -> void* {
      return static_cast<Items*>(list)->blocks_[index];
    },
    .reset =
        [](void* list, std::size_t size) {
          static_cast<Items*>(list)->resize(0);
          static_cast<Items*>(list)->resize(size);
          return true;
        }};

const MapAccess Items::map_access{
    .size = [](const void* map) { return static_cast<const Items*>(map)->blocks_.size(); },
    .for_each =
        [](const void* map, MapAccess::Visitor visitor, void* context) {
          const auto& items = *static_cast<const Items*>(map);
          for (std::byte* block : items.blocks_) visitor(context, block, block + items.key_bytes());
        },
    .insert = [](void* map, const void* key) { return static_cast<Items*>(map)->insert(key); },
    .clear = [](void* map) { static_cast<Items*>(map)->resize(0); }};

void Items::describe(Type& type) {
  type.size_bytes = sizeof(Items);
  type.list = type.key == nullptr ? &list_access : nullptr;
  type.map = type.key != nullptr ? &map_access : nullptr;
  type.destroy = [](void* items) { static_cast<Items*>(items)->~Items(); };
  type.assign = [](void* items, const void* source) {
    static_cast<Items*>(items)->assign(*static_cast<const Items*>(source));
  };
  type.hash = [](StateHasher& hasher, const void* erased) {
    const auto& items = *static_cast<const Items*>(erased);
    hasher.add(static_cast<std::uint32_t>(items.blocks_.size()));
    for (const std::byte* block : items.blocks_) {
      if (items.type_->key != nullptr) items.type_->key().hash(hasher, block);
      items.type_->element().hash(hasher, block + items.key_bytes());
    }
  };
}

Items* Items::at(const Type& type, void* container) {
  const bool is_ours = type.list == &list_access || type.map == &map_access;
  return is_ours ? static_cast<Items*>(container) : nullptr;
}

std::size_t Items::key_bytes() const {
  return type_->key != nullptr ? (type_->key().size_bytes + 15) / 16 * 16 : 0;
}

std::byte* Items::make_block() {
  const Type& element = type_->element();
  auto* block =
      static_cast<std::byte*>(detail::allocate_near(this, key_bytes() + element.size_bytes));
  if (type_->key != nullptr) type_->key().construct(block);
  element.construct(block + key_bytes());
  return block;
}

void Items::free_block(std::byte* block) const {
  const Type& element = type_->element();
  if (type_->key != nullptr) type_->key().destroy(block);
  element.destroy(block + key_bytes());
  detail::free_anywhere(block, key_bytes() + element.size_bytes);
}

void Items::resize(std::size_t size) {
  for (; blocks_.size() > size; blocks_.pop_back()) free_block(blocks_.back());
  while (blocks_.size() < size) blocks_.push_back(make_block());
}

Vector<std::byte*>::const_iterator Items::place_of(const void* key) const {
  return std::ranges::partition_point(
      blocks_, [&](const std::byte* block) { return key_is_less(type_->key(), block, key); });
}

void* Items::find(const void* key) const {
  const auto place = place_of(key);
  if (place == blocks_.end() || key_is_less(type_->key(), key, *place)) return nullptr;
  return *place + key_bytes();
}

void* Items::insert(const void* key) {
  if (void* found = find(key)) return found;
  std::byte* block = make_block();
  type_->key().assign(block, key);
  blocks_.insert(place_of(key), block);
  return block + key_bytes();
}

void Items::erase(const void* key) {
  if (find(key) == nullptr) return;
  const auto place = place_of(key);
  free_block(*place);
  blocks_.erase(place);
}

void Items::assign(const Items& source) {
  resize(source.blocks_.size());
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    if (type_->key != nullptr) type_->key().assign(blocks_[index], source.blocks_[index]);
    type_->element().assign(blocks_[index] + key_bytes(), source.blocks_[index] + key_bytes());
  }
}

}  // namespace tw::lua
