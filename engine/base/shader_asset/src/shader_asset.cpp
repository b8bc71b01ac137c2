#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>

namespace tw {
namespace {

template <class Items>
const auto* item_named(const Items& items, std::string_view name) {
  const auto found = std::ranges::find_if(items, [&](auto& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

/// Empty if the two agree.
std::string layout_difference(const ShaderResource& block, std::span<const HostField> fields) {
  for (const ShaderField& field : block.fields) {
    const HostField* host = item_named(fields, field.name);
    if (host == nullptr) return concat({"the shader has '", field.name, "' and C++ does not"});
    if (host->offset_bytes == field.offset_bytes && host->size_bytes == field.size_bytes) continue;
    return concat({"'", field.name, "' takes ", field.size_bytes, " bytes at offset ",
                   field.offset_bytes, " in the shader, but ", host->size_bytes, " at offset ",
                   host->offset_bytes, " in C++"});
  }
  for (const HostField& host : fields) {
    if (block.field(host.name) != nullptr) continue;
    return concat({"C++ has '", host.name, "' and the shader does not"});
  }
  return {};
}

}  // namespace

const ShaderField* ShaderResource::field(std::string_view field_name) const {
  return item_named(fields, field_name);
}

const ShaderEntryPoint* ShaderVariant::entry_point(std::string_view entry_name) const {
  return item_named(entry_points, entry_name);
}

const ShaderResource* ShaderVariant::resource(std::string_view resource_name) const {
  return item_named(resources, resource_name);
}

const ShaderVariant* ShaderAsset::variant(std::string_view variant_name) const {
  return item_named(variants, variant_name);
}

Result<> check_layout(const ShaderAsset& shader, std::string_view resource,
                      std::span<const HostField> fields) {
  bool found = false;
  std::vector<std::string_view> others;
  for (const ShaderVariant& variant : shader.variants) {
    for (const ShaderResource& each : variant.resources) others.push_back(each.name);
    const ShaderResource* block = variant.resource(resource);
    if (block == nullptr) continue;
    found = true;
    const std::string difference = layout_difference(*block, fields);
    if (difference.empty()) continue;
    const std::string which =
        variant.name.empty() ? "" : concat({", variant '", variant.name, "'"});
    return failure({.code = "shader.layout_differs",
                    .message = concat({"in '", resource, "' of the shader '", shader.name, "'",
                                       which, ", ", difference}),
                    .remedy = "Give both structs the same members in the same order. A float3 or "
                              "float4 starts on a multiple of 16 bytes, and a float2 of 8.",
                    .asset = std::string(shader.name.text())});
  }
  if (found) return {};
  return failure({.code = "shader.unknown_resource",
                  .message = concat({"the shader '", shader.name, "' has no '", resource, "'"}),
                  .remedy = suggest_name(resource, others),
                  .asset = std::string(shader.name.text())});
}

}  // namespace tw
