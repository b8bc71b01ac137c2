#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tw {

/// Little-endian.
inline void put_fixed(std::string& out, std::uint64_t value, unsigned size_bytes) {
  for (unsigned index = 0; index < size_bytes; ++index) {
    out.push_back(static_cast<char>(value >> (8U * index)));
  }
}

/// Seven bits a byte, lowest first.
inline void put_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80U; value >>= 7U) out.push_back(static_cast<char>(value | 0x80U));
  out.push_back(static_cast<char>(value));
}

inline void put_text(std::string& out, std::string_view text) {
  put_varint(out, text.size());
  out += text;
}

/// As it lies in memory, so `T` must have no padding and no pointer.
template <class T>
  requires std::is_trivially_copyable_v<T>
void put_plain(std::string& out, const T& value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

template <class T>
  requires std::is_trivially_copyable_v<T>
void put_array(std::string& out, const std::vector<T>& items) {
  put_varint(out, items.size());
  out.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
}

/// Reads what the `put_` functions wrote. After a failure it is at its end, and gives zeros.
class ByteCursor {
public:
  explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::uint64_t size_bytes) {
    if (size_bytes > rest_.size()) {
      refuse();
      return {};
    }
    const std::string_view taken = rest_.substr(0, size_bytes);
    rest_.remove_prefix(size_bytes);
    return taken;
  }

  std::uint64_t fixed(unsigned size_bytes) {
    std::uint64_t value = 0;
    unsigned shift = 0;
    for (const char byte : take(size_bytes)) {
      value |= std::uint64_t{static_cast<std::uint8_t>(byte)} << shift;
      shift += 8;
    }
    return value;
  }

  std::uint64_t varint(std::uint64_t max = UINT64_MAX) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (value > max) break;
      if (byte < 0x80U) return value;
    }
    refuse();
    return 0;
  }

  std::string_view text() { return take(varint()); }

  /// A count of items that each take at least `item_bytes`, so that a false one allocates nothing.
  std::size_t count(std::size_t item_bytes = 1) { return varint(rest_.size() / item_bytes); }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  T plain() {
    T value{};
    copy(&value, take(sizeof(T)));
    return value;
  }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  std::vector<T> array() {
    std::vector<T> items(count(sizeof(T)));
    copy(items.data(), take(items.size() * sizeof(T)));
    return items;
  }

  void refuse() {
    ok_ = false;
    rest_ = {};
  }
  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

private:
  static void copy(void* into, std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(into, bytes.data(), bytes.size());
  }

  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace tw
