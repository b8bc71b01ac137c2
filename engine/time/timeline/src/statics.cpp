#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "static_memory.hpp"
#include "stretch_observer.hpp"

namespace tw {
namespace {

std::string_view take_until(std::string_view& text, char separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return taken;
}

/// 0 if the text is no number.
std::size_t listed_number(std::string_view text, int base) {
  if (text.starts_with("0x")) text.remove_prefix(2);
  std::size_t value = 0;
  const char* const first = std::to_address(text.begin());
  std::from_chars(first, first + text.size(), value, base);
  return value;
}

/// Empty for a size that no integer has.
std::optional<std::int64_t> as_integer(std::span<const std::byte> bytes) {
  const auto load = [bytes](auto value) {
    std::memcpy(&value, bytes.data(), sizeof(value));
    return std::int64_t{value};
  };
  if (bytes.size() == 1) return load(std::uint8_t{});
  if (bytes.size() == 2) return load(std::int16_t{});
  if (bytes.size() == 4) return load(std::int32_t{});
  if (bytes.size() == 8) return load(std::int64_t{});
  return std::nullopt;
}

bool is_plain(std::span<const std::byte> bytes) {
  constexpr std::int64_t below_any_address = 1 << 16;
  const std::optional<std::int64_t> value = as_integer(bytes);
  return value && (bytes.size() < sizeof(void*) || *value < below_any_address);
}

/// The type is not known, so large values, which may be floats, are shown as their bits.
std::string show_static(std::span<const std::byte> bytes) {
  constexpr std::int64_t largest_shown = 1 << 24;
  const std::optional<std::int64_t> value = as_integer(bytes);
  if (!value) return {};
  if (*value > -largest_shown && *value < largest_shown) return concat({*value});
  return "0x" + to_hex(static_cast<std::uint64_t>(*value)).substr(16 - (2 * bytes.size()));
}

class StaticWriterFinder final : public StretchObserver {
public:
  explicit StaticWriterFinder(std::span<const GameplayStatic> statics)
      : statics_(statics), writers_(statics.size()) {}

  void on_tick_begin(std::int64_t /*tick*/) override { copy_statics(statics_, seen_); }
  [[nodiscard]] const std::string& writer(std::size_t index) const { return writers_[index]; }

private:
  void on_stretch_end(std::string_view runner, bool /*last*/) override {
    std::span<std::byte> rest = seen_;
    for (std::size_t index = 0; index < statics_.size(); ++index) {
      const std::span<std::byte> bytes = statics_[index].bytes;
      if (!std::ranges::equal(bytes, rest.first(bytes.size()))) {
        std::ranges::copy(bytes, rest.begin());
        writers_[index] = runner;
      }
      rest = rest.subspan(bytes.size());
    }
  }

  std::span<const GameplayStatic> statics_;
  std::vector<std::string> writers_;
  std::vector<std::byte> seen_;
};

}  // namespace

std::vector<GameplayStatic> parse_statics(std::string_view listing, const std::byte* image,
                                          std::span<std::byte> writable) {
  const auto writable_offset = static_cast<std::size_t>(writable.data() - image);
  std::vector<GameplayStatic> statics;
  while (!listing.empty()) {
    std::string_view line = take_until(listing, '\n');
    const std::size_t offset = listed_number(take_until(line, '\t'), 16) - writable_offset;
    const std::size_t size_bytes = listed_number(take_until(line, '\t'), 10);
    const std::string_view name = take_until(line, '\t');
    if (offset >= writable.size() || size_bytes == 0 || size_bytes > writable.size() - offset ||
        name.empty() || name.starts_with("guard variable")) {
      continue;
    }
    statics.push_back({.name = std::string(name),
                       .file = std::string(line),
                       .bytes = writable.subspan(offset, size_bytes)});
  }
  return statics;
}

void copy_statics(std::span<const GameplayStatic> statics, std::vector<std::byte>& image) {
  image.clear();
  for (const GameplayStatic& each : statics) {
    image.insert(image.end(), each.bytes.begin(), each.bytes.end());
  }
}

void put_back_plain_statics(std::span<const GameplayStatic> statics,
                            std::span<const std::byte> image) {
  for (const GameplayStatic& each : statics) {
    const std::span<const std::byte> kept = image.first(each.bytes.size());
    if (is_plain(kept) && is_plain(each.bytes)) std::ranges::copy(kept, each.bytes.begin());
    image = image.subspan(kept.size());
  }
}

std::vector<StaticChange> explain_static_changes(std::span<const GameplayStatic> statics,
                                                 std::span<const std::byte> before,
                                                 std::span<const std::byte> after, World& world,
                                                 const std::function<Result<>()>& run_tick) {
  if (std::ranges::equal(before, after)) return {};
  StaticWriterFinder finder(statics);
  {
    const ObserveWith observing(world, &finder);
    [[maybe_unused]] const Result<> outcome = run_tick();
  }
  std::vector<StaticChange> changes;
  std::size_t offset = 0;
  for (std::size_t index = 0; index < statics.size(); ++index) {
    const GameplayStatic& each = statics[index];
    const std::span<const std::byte> old_bytes = before.subspan(offset, each.bytes.size());
    const std::span<const std::byte> new_bytes = after.subspan(offset, each.bytes.size());
    offset += each.bytes.size();
    if (std::ranges::equal(old_bytes, new_bytes)) continue;
    changes.push_back({.name = each.name,
                       .file = each.file,
                       .before = show_static(old_bytes),
                       .after = show_static(new_bytes),
                       .writer = finder.writer(index)});
  }
  return changes;
}

}  // namespace tw
