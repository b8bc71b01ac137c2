#include "tiled_cells.hpp"

#include <charconv>
#include <cstring>
#include <span>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <tickwork/core/base64.hpp>

namespace tw::maps {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Takes zlib and gzip alike. False unless it fills `into` exactly.
bool inflate_exactly(std::string_view packed, std::span<std::byte> into) {
  constexpr int either_header = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) return false;
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(into.data());
  stream.avail_out = static_cast<uInt>(into.size());
  const bool filled = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return filled;
}

std::vector<std::uint32_t> binary_cells(Node compression, Node data, std::size_t count) {
  const std::string packed = decode_base64(data);
  std::vector<std::uint32_t> cells(count);
  const std::span<std::byte> into = std::as_writable_bytes(std::span(cells));
  bool filled = packed.size() == into.size();
  if (compression.text().empty()) {
    if (filled) std::memcpy(into.data(), packed.data(), into.size());
  } else if (compression.choice({"zlib", "gzip", "zstd"}) == 2) {
    filled = ZSTD_decompress(into.data(), into.size(), packed.data(), packed.size()) == into.size();
  } else {
    filled = inflate_exactly(packed, into);
  }
  if (!filled)
    data.refuse("map.bad_cells", {"this data is damaged, or is not of ", count, " cells"});
  return cells;
}

std::vector<std::uint32_t> csv_cells(Node data) {
  std::vector<std::uint32_t> cells;
  const std::string_view text = data.text();
  const char* const end = text.data() + text.size();
  for (const char* at = end - text.size(); at != end;) {
    if (*at == ',' || blanks.find(*at) != std::string_view::npos) {
      ++at;
      continue;
    }
    const auto [next, error] = std::from_chars(at, end, cells.emplace_back());
    if (error != std::errc())
      data.refuse("map.bad_cells", {"cell ", cells.size(), " is not a tile's number"});
    at = next;
  }
  return cells;
}

}  // namespace

std::string decode_base64(Node text) {
  std::optional<std::string> bytes = from_base64(text.text());
  if (!bytes) text.refuse("map.bad_cells", {"this data is not Base64"});
  return *std::move(bytes);
}

std::vector<std::uint32_t> read_cells(Node layer, Node data, std::size_t count) {
  std::vector<std::uint32_t> cells;
  if (data.json().is_array()) {
    for (const Node& item : data.items())
      cells.push_back(static_cast<std::uint32_t>(item.whole(0, UINT32_MAX)));
  } else if (data.text().find_first_not_of(blanks) == std::string_view::npos) {
    return {};  // As an infinite map's layer with nothing in it is written.
  } else if (layer["encoding"].choice({"csv", "base64"}) == 1) {
    return binary_cells(layer["compression"], data, count);
  } else {
    cells = csv_cells(data);
  }
  if (cells.size() != count)
    data.refuse("map.bad_cells",
                {"this data has ", cells.size(), " cells, and should have ", count});
  return cells;
}

}  // namespace tw::maps
