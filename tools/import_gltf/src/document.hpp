#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "import_gltf.hpp"
#include "value.hpp"

namespace tw::gltf {

/// A glTF file in any of its packings: its JSON, and the bytes that it refers to.
class Document {
public:
  explicit Document(const GltfSource& source);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] Value operator[](std::string_view key) const { return Value(json_)[key]; }

  /// The bytes of the buffer view that `index` names. They last as long as the document.
  [[nodiscard]] std::string_view view_bytes(const Value& index);
  /// From a data URI, or a file beside the model.
  [[nodiscard]] std::string read_uri(const Value& uri) const;

  /// Counts memory that is about to be used, and refuses a model that unpacks to too much.
  void spend(const Value& cause, std::size_t size_bytes);
  void warn(const Value& at, std::string_view code, TextPieces problem, std::string_view remedy);
  Diagnostics warnings;

private:
  void check_version_and_extensions();
  [[nodiscard]] std::string_view buffer_range(const Value& view);
  [[nodiscard]] std::string decompress_view(const Value& compression);

  const GltfSource& source_;
  Json json_;
  std::string_view binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_views_;
  std::size_t spent_bytes_ = 0;
};

}  // namespace tw::gltf
