#include "uri.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <tickwork/core/base64.hpp>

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

  std::optional<std::string> bytes = from_base64(data);
  if (!bytes) uri.refuse("gltf.bad_uri", {"is not valid base64"});
  return *std::move(bytes);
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
