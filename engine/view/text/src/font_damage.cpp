#include "font_damage.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include <tickwork/core/text.hpp>

namespace tw {
namespace {

using FontBytes = std::span<const std::byte>;
using FontTables = std::map<std::string, FontBytes>;

std::uint64_t big_endian(FontBytes bytes, std::size_t offset, std::size_t count) {
  std::uint64_t value = 0;
  for (const std::byte each : bytes.subspan(offset, count)) {
    value = (value << 8U) | std::to_integer<unsigned>(each);
  }
  return value;
}

/// Empty if any table reaches past the end of the file.
std::optional<FontTables> read_tables(FontBytes file, std::size_t font_offset) {
  const std::size_t header_bytes = font_offset + 12;
  constexpr std::size_t record_bytes = 16;
  const std::size_t count = big_endian(file, font_offset + 4, 2);
  if (header_bytes + (count * record_bytes) > file.size()) return std::nullopt;
  FontTables tables;
  for (std::size_t index = 0; index < count; ++index) {
    const FontBytes record = file.subspan(header_bytes + (index * record_bytes), record_bytes);
    const std::uint64_t start = big_endian(record, 8, 4);
    const std::uint64_t size = big_endian(record, 12, 4);
    if (start + size > file.size()) return std::nullopt;
    tables.emplace(std::string(reinterpret_cast<const char*>(record.data()), 4),
                   file.subspan(start, size));
  }
  return tables;
}

/// The tag of a table that is too short for what the others say of it, or empty text.
std::string_view find_short_table(FontTables tables) {
  constexpr std::array<std::pair<const char*, std::size_t>, 4> fixed_sizes{
      {{"head", 54}, {"hhea", 36}, {"maxp", 6}, {"cmap", 12}}};
  for (const auto& [tag, size] : fixed_sizes) {
    if (tables[tag].size() < size) return tag;
  }
  const std::size_t glyph_count = big_endian(tables["maxp"], 4, 2);
  const std::size_t metric_count = big_endian(tables["hhea"], 34, 2);
  if (metric_count == 0 || tables["hmtx"].size() < 4 * metric_count) return "hmtx";
  if (tables.contains("CFF ") && !tables.contains("glyf")) return {};

  const bool long_offsets = big_endian(tables["head"], 50, 2) != 0;
  const std::size_t offset_bytes = long_offsets ? 4 : 2;
  const FontBytes offsets = tables["loca"];
  const std::size_t outline_bytes = tables["glyf"].size();
  if (offsets.size() < (glyph_count + 1) * offset_bytes) return "loca";
  for (std::size_t glyph = 0; glyph <= glyph_count; ++glyph) {
    const std::uint64_t offset = big_endian(offsets, glyph * offset_bytes, offset_bytes);
    if (offset * (long_offsets ? 1 : 2) > outline_bytes) return "glyf";
  }
  return {};
}

}  // namespace

std::size_t first_font_offset(std::span<const std::byte> file) {
  constexpr std::uint64_t collection = 0x74746366;
  return file.size() >= 16 && big_endian(file, 0, 4) == collection ? big_endian(file, 12, 4) : 0;
}

std::optional<std::string> find_font_damage(std::span<const std::byte> file) {
  constexpr std::array<std::uint64_t, 3> signatures{0x00010000, 0x4f54544f, 0x74727565};
  const std::size_t start = first_font_offset(file);
  if (file.size() < start + 6 || std::ranges::count(signatures, big_endian(file, start, 4)) == 0) {
    return "it is not a TrueType or OpenType file";
  }
  std::optional<FontTables> tables = read_tables(file, start);
  if (!tables) return "it is cut short";
  const std::string_view tag = find_short_table(std::move(*tables));
  if (tag.empty()) return std::nullopt;
  return concat({"its '", tag, "' table is missing or too short"});
}

}  // namespace tw
