#include "document.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include <tickwork/core/bytes.hpp>

#include "uri.hpp"

namespace tw::gltf {
namespace {

constexpr std::size_t max_unpacked_bytes = std::size_t{2} << 30U;

constexpr std::array<std::string_view, 6> supported_extensions{
    "EXT_meshopt_compression", "KHR_lights_punctual",   "KHR_materials_emissive_strength",
    "KHR_materials_unlit",     "KHR_mesh_quantization", "KHR_texture_transform"};

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Chunks split_container(const GltfSource& source) {
  const auto refusal = [&](std::string_view code, TextPieces message, std::string_view remedy) {
    return Refusal{{.code = std::string(code),
                    .message = concat(message),
                    .remedy = std::string(remedy),
                    .place = {.file = std::string(source.file)}}};
  };
  if (source.bytes.starts_with("version https://git-lfs")) {
    throw refusal("gltf.bad_container", {"the file is a Git LFS pointer, and not the model"},
                  "Run `git lfs pull`.");
  }
  if (!source.bytes.starts_with("glTF")) return {.json = source.bytes};

  ByteCursor header(source.bytes.substr(4));
  const std::uint64_t version = header.fixed(4);
  const std::uint64_t length = header.fixed(4);
  if (header.ok() && version != 2) {
    throw refusal("gltf.version", {"the file is binary glTF of version ", version},
                  "Export it as glTF 2.0.");
  }
  ByteCursor body(header.take(length - 12));
  Chunks chunks;
  for (int index = 0; !body.rest().empty(); ++index) {
    const std::uint64_t size_bytes = body.fixed(4);
    const std::string_view type = body.take(4);
    const std::string_view bytes = body.take(size_bytes);
    if (index == 0 && type == "JSON") chunks.json = bytes;
    if (index == 1 && type == std::string_view("BIN\0", 4)) chunks.binary = bytes;
  }
  if (!body.ok() || chunks.json.empty()) {
    throw refusal("gltf.bad_container", {"the file is cut short, or its chunks are damaged"},
                  "Copy or export the model again.");
  }
  // Some exporters pad with zeros, where the specification asks for spaces.
  while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);
  return chunks;
}

}  // namespace

Document::Document(const GltfSource& source) : source_(source) {
  const Chunks chunks = split_container(source);
  binary_chunk_ = chunks.binary;
  Result<Json> parsed = parse_json(
      chunks.json, source.file,
      {.max_size_bytes = max_unpacked_bytes, .max_depth = 256, .allows_repeated_keys = true});
  if (!parsed) throw Refusal{parsed.error()};
  json_ = std::move(*parsed);
  check_version_and_extensions();
}

void Document::check_version_and_extensions() {
  const Value version = (*this)["asset"]["version"];
  const Value least = (*this)["asset"]["minVersion"];
  if (!version.text().starts_with("2.")) {
    version.refuse("gltf.version", {"is ", version.text()}, "Export it as glTF 2.0.");
  }
  if (least && least.text() != "2.0") {
    least.refuse("gltf.version", {"is ", least.text()}, "Export it as glTF 2.0.");
  }
  const auto supported = [](const Value& name) {
    return std::ranges::count(supported_extensions, name.text()) != 0;
  };
  for (const Value& name : (*this)["extensionsRequired"].items()) {
    if (supported(name)) continue;
    name.refuse("gltf.unsupported_extension", {"is ", name.text(), ", which is not supported"},
                concat({"Export the model without ", name.text(), "."}));
  }
  for (const Value& name : (*this)["extensionsUsed"].items()) {
    if (supported(name)) continue;
    warn(name, "gltf.ignored_extension", {"is ", name.text(), ", which is ignored"},
         "The model is drawn without it. Export it without that extension to see the same.");
  }
}

std::string Document::read_uri(const Value& uri) const {
  if (is_data_uri(uri.text())) return decode_data_uri(uri);
  const std::string path = relative_path_of(uri);
  Result<std::string> bytes = source_.read_beside(path);
  if (bytes) return std::move(*bytes);
  uri.refuse("gltf.missing_file",
             {"names '", path, "', which cannot be read: ", bytes.error().message},
             bytes.error().remedy.empty() ? "Put the file there, or export the model as one .glb."
                                          : std::string_view(bytes.error().remedy));
}

std::string_view Document::buffer_range(const Value& view) {
  const std::size_t index = view["buffer"].index_in((*this)["buffers"]);
  const Value buffer = (*this)["buffers"].at(index);
  std::string_view bytes = binary_chunk_;
  if (buffer["uri"] || index != 0 || binary_chunk_.empty()) {
    if (!buffers_.contains(index)) {
      buffers_[index] = read_uri(buffer["uri"]);
      spend(buffer, buffers_[index].size());
    }
    bytes = buffers_[index];
  }
  const std::size_t declared = buffer["byteLength"].whole();
  if (bytes.size() < declared) {
    buffer.refuse("gltf.bad_range", {"should have ", declared, " bytes, but has ", bytes.size()});
  }
  const std::size_t offset = view["byteOffset"].whole(0);
  const std::size_t length = view["byteLength"].whole();
  if (offset + length > declared) {
    view.refuse("gltf.bad_range", {"ends at byte ", offset + length, " of a buffer of ", declared});
  }
  return bytes.substr(offset, length);
}

std::string Document::decompress_view(const Value& compression) {
  const std::string_view packed = buffer_range(compression);
  const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
  const std::size_t count = compression["count"].whole();
  const std::size_t stride = compression["byteStride"].whole();
  const std::size_t mode = compression["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
  const Value named = compression["filter"];
  const std::size_t filter =
      named ? named.choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"}) : 0;
  const bool fits_mode = mode == 0 ? stride % 4 == 0 && stride != 0 && stride <= 256
                                   : (stride == 2 || stride == 4) && filter == 0;
  const bool fits_filter = (filter != 1 || stride <= 8) && (filter != 2 || stride == 8);
  if (!fits_mode || !fits_filter || (mode == 1 && count % 3 != 0)) {
    compression.refuse("gltf.bad_value", {"has a count, stride or filter that its mode forbids"});
  }
  spend(compression, count * stride);
  std::string bytes(count * stride, '\0');
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  constexpr std::array<Decoder, 3> decoders{&meshopt_decodeVertexBuffer, &meshopt_decodeIndexBuffer,
                                            &meshopt_decodeIndexSequence};
  if (decoders[mode](bytes.data(), count, stride, from, packed.size()) != 0) {
    compression.refuse("gltf.bad_value", {"has damaged data"});
  }
  constexpr std::array filters{&meshopt_decodeFilterOct, &meshopt_decodeFilterQuat,
                               &meshopt_decodeFilterExp};
  if (filter != 0) filters[filter - 1](bytes.data(), count, stride);
  return bytes;
}

std::string_view Document::view_bytes(const Value& index) {
  const Value view = index.item_of((*this)["bufferViews"]);
  const Value compression = view["extensions"]["EXT_meshopt_compression"];
  if (!compression) return buffer_range(view);
  const auto [bytes, is_new] = decompressed_views_.try_emplace(index.whole());
  if (is_new) bytes->second = decompress_view(compression);
  return bytes->second;
}

void Document::spend(const Value& cause, std::size_t size_bytes) {
  spent_bytes_ += size_bytes;
  if (spent_bytes_ <= max_unpacked_bytes) return;
  cause.refuse("gltf.too_large", {"takes the unpacked model past the limit of 2 GiB"},
               "Split the model into several files, or simplify it.");
}

void Document::warn(const Value& at, std::string_view code, TextPieces problem,
                    std::string_view remedy) {
  const auto is_same_kind = [&](const Diagnostic& earlier) { return earlier.code == code; };
  if (std::ranges::count_if(warnings, is_same_kind) >= 8) return;
  warnings.push_back(at.diagnostic(code, problem, remedy));
  warnings.back().severity = Severity::warning;
}

}  // namespace tw::gltf
