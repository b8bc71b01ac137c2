#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tw {

/// The ID of a name: FNV-1a, which a compiler can work out. Empty text gives 0.
[[nodiscard]] constexpr std::uint64_t name_id(std::string_view text) {
  if (text.empty()) return 0;
  std::uint64_t id = 0xcbf29ce484222325ULL;
  for (const char letter : text) id = (id ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3ULL;
  return id;
}

/// Text that compares and hashes as one integer: the name of an asset, clip, action or key. A
/// literal becomes one at compile time. Its text lasts as long as the program.
class Name {
public:
  constexpr Name() = default;
  consteval Name(const char* literal) : id_(name_id(literal)), text_(literal) {}

  /// A name from text known only at run time. The text is kept for good, once for each spelling.
  [[nodiscard]] static Name intern(std::string_view text);

  [[nodiscard]] constexpr std::uint64_t id() const { return id_; }
  [[nodiscard]] constexpr std::string_view text() const { return text_; }
  [[nodiscard]] constexpr bool empty() const { return id_ == 0; }

  friend constexpr bool operator==(Name left, Name right) { return left.id_ == right.id_; }
  /// By ID: the same on every machine, but not alphabetical.
  friend constexpr auto operator<=>(Name left, Name right) { return left.id_ <=> right.id_; }

private:
  constexpr Name(std::uint64_t id, const char* text) : id_(id), text_(text) {}

  std::uint64_t id_ = 0;
  const char* text_ = "";
};

}  // namespace tw
