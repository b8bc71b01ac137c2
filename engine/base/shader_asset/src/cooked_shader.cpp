#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>

namespace tw {
namespace {

constexpr std::uint64_t shader_format = 1;
constexpr std::uint32_t spirv_magic = 0x07230203;
constexpr std::size_t spirv_header_words = 5;

void put_item(std::string& out, const ShaderField& field) {
  put_text(out, field.name);
  put_text(out, field.type);
  put_plain(out, field.offset_bytes);
  put_plain(out, field.size_bytes);
}

void put_item(std::string& out, const ShaderEntryPoint& entry) {
  put_text(out, entry.name);
  put_varint(out, static_cast<std::uint64_t>(entry.stage));
  put_plain(out, entry.group_size);
}

void put_item(std::string& out, const ShaderResource& resource) {
  put_text(out, resource.name);
  put_varint(out, static_cast<std::uint64_t>(resource.kind));
  for (const auto word : {resource.set, resource.binding, resource.count, resource.size_bytes}) {
    put_plain(out, word);
  }
  put_varint(out, resource.fields.size());
  for (const ShaderField& field : resource.fields) put_item(out, field);
}

template <class Enum>
Enum take_enum(ByteCursor& in, Enum last) {
  return static_cast<Enum>(in.varint(static_cast<std::uint64_t>(last)));
}

/// Grows as it reads, so that a false count allocates nothing.
template <class Take>
auto take_list(ByteCursor& in, Take take) {
  std::vector<decltype(take(in))> items;
  for (std::size_t left = in.count(); left > 0 && in.ok(); --left) items.push_back(take(in));
  return items;
}

ShaderField take_field(ByteCursor& in) {
  return {.name = std::string(in.text()),
          .type = std::string(in.text()),
          .offset_bytes = in.plain<std::uint32_t>(),
          .size_bytes = in.plain<std::uint32_t>()};
}

ShaderEntryPoint take_entry_point(ByteCursor& in) {
  return {.name = std::string(in.text()),
          .stage = take_enum(in, ShaderStage::mesh),
          .group_size = in.plain<std::array<std::uint32_t, 3>>()};
}

ShaderResource take_resource(ByteCursor& in) {
  ShaderResource resource{.name = std::string(in.text()),
                          .kind = take_enum(in, ShaderResourceKind::acceleration_structure),
                          .set = in.plain<std::uint32_t>(),
                          .binding = in.plain<std::uint32_t>(),
                          .count = in.plain<std::uint32_t>(),
                          .size_bytes = in.plain<std::uint32_t>(),
                          .fields = take_list(in, take_field)};
  for (const ShaderField& field : resource.fields) {
    if (std::uint64_t{field.offset_bytes} + field.size_bytes > resource.size_bytes) in.refuse();
  }
  return resource;
}

ShaderVariant take_variant(ByteCursor& in) {
  ShaderVariant variant{.name = std::string(in.text()),
                        .spirv = in.array<std::uint32_t>(),
                        .entry_points = take_list(in, take_entry_point),
                        .resources = take_list(in, take_resource)};
  if (variant.spirv.size() < spirv_header_words || variant.spirv[0] != spirv_magic) in.refuse();
  return variant;
}

}  // namespace

std::string write_cooked(const ShaderAsset& shader) {
  std::string out;
  put_varint(out, shader_format);
  put_varint(out, shader.variants.size());
  for (const ShaderVariant& variant : shader.variants) {
    put_text(out, variant.name);
    put_array(out, variant.spirv);
    put_varint(out, variant.entry_points.size());
    for (const ShaderEntryPoint& entry : variant.entry_points) put_item(out, entry);
    put_varint(out, variant.resources.size());
    for (const ShaderResource& resource : variant.resources) put_item(out, resource);
  }
  return out;
}

Result<ShaderAsset> read_cooked_shader(Name name, std::string_view bytes) {
  ByteCursor in(bytes);
  if (in.varint() != shader_format) in.refuse();
  ShaderAsset shader{.name = name, .variants = take_list(in, take_variant)};
  const bool has_plain_variant = !shader.variants.empty() && shader.variants.front().name.empty();
  if (in.ok() && in.rest().empty() && has_plain_variant) return shader;
  return failure({.code = "shader.damaged",
                  .message = concat({"the cooked shader '", name,
                                     "' is damaged, or is of another version of the engine"}),
                  .remedy = "Build the game again.",
                  .asset = std::string(name.text())});
}

}  // namespace tw
