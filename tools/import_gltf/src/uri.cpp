#include "uri.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace tw::gltf {
namespace {

/// A percent sign that starts no escape stands for itself, as exporters leave it in "100%.png".
std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escape = text[at] == '%' && at + 2 < text.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escape ? static_cast<char>(byte) : text[at];
    if (escape) at += 2;
  }
  return decoded;
}

constexpr auto base64_values = [] {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int, 256> values{};
  values.fill(-1);
  int next = 0;
  for (const char digit : digits) values[static_cast<unsigned char>(digit)] = next++;
  return values;
}();

}  // namespace

bool is_data_uri(std::string_view uri) {
  return uri.starts_with("data:") || uri.starts_with("DATA:");
}

std::string decode_data_uri(const Value& uri) {
  const std::string_view text = uri.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.refuse("gltf.bad_uri", {"has no data"});
  std::string data = decode_percents(text.substr(comma + 1));
  if (!text.substr(0, comma).ends_with(";base64")) return data;

  while (data.ends_with('=')) data.pop_back();
  std::size_t size_bytes = 0;
  unsigned bits = 0;
  unsigned bit_count = 0;
  for (const char digit : data) {
    const int value = base64_values[static_cast<unsigned char>(digit)];
    if (value < 0) uri.refuse("gltf.bad_uri", {"is not valid base64"});
    bits = (bits << 6U) | static_cast<unsigned>(value);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    data[size_bytes++] = static_cast<char>(bits >> bit_count);
  }
  data.resize(size_bytes);
  return data;
}

std::string relative_path_of(const Value& uri) {
  std::string path = decode_percents(uri.text());
  std::ranges::replace(path, '\\', '/');
  if (path.empty() || path.starts_with('/') || path.find(':') < path.find('/') ||
      path.find('\0') != std::string::npos) {
    uri.refuse("gltf.bad_uri", {"is '", uri.text(), "', which is not a relative path"},
               "Put that file in the project, and export the model with relative paths.");
  }
  return path;
}

}  // namespace tw::gltf
