#include "reflection.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json.hpp>

#include "spirv.hpp"

namespace tw::slang {
namespace {

// Slang leaves out of its JSON whatever is zero or does not apply.

const Json& part(const Json& object, std::string_view key) {
  static const Json nothing;
  const Json* found = object.find(key);
  return found != nullptr ? *found : nothing;
}

std::uint32_t whole(const Json& value) {
  return value.fits_uint64() ? static_cast<std::uint32_t>(value.as_uint64()) : 0;
}

std::uint32_t number(const Json& object, std::string_view key) { return whole(part(object, key)); }

std::string text(const Json& object, std::string_view key) {
  return part(object, key).is_string() ? part(object, key).as_string() : "";
}

/// What a variable takes of one kind of storage. Null if it takes none.
const Json& binding_of(const Json& variable, std::string_view kind) {
  for (const Json& binding : part(variable, "bindings").items()) {
    if (text(binding, "kind") == kind) return binding;
  }
  return part(variable, text(part(variable, "binding"), "kind") == kind ? "binding" : "");
}

std::string spelling(const Json& type) {
  std::string kind = text(type, "kind");
  if (kind == "struct") return text(type, "name");
  if (kind == "pointer") return text(type, "valueType") + "*";
  if (kind == "scalar") {
    const std::string name = text(type, "scalarType");
    if (name == "float16") return "half";
    if (name == "float64") return "double";
    if (name.ends_with("32")) return name.substr(0, name.size() - 2);
    return name == "bool" ? name : name + "_t";
  }
  if (!type.contains("elementType")) return kind;
  const std::string element = spelling(part(type, "elementType"));
  if (kind == "array") return concat({element, "[", number(type, "elementCount"), "]"});
  if (kind == "vector") return concat({element, number(type, "elementCount")});
  return concat({element, number(type, "rowCount"), "x", number(type, "columnCount")});
}

void add_fields(ShaderResource& block, std::span<const Json> variables,
                const std::string& prefix = {}, std::uint32_t base_bytes = 0) {
  for (const Json& variable : variables) {
    const Json& place = binding_of(variable, "uniform");
    if (place.is_null()) continue;
    const Json& type = part(variable, "type");
    const ShaderField field{.name = prefix + text(variable, "name"),
                            .type = spelling(type),
                            .offset_bytes = base_bytes + number(place, "offset"),
                            .size_bytes = number(place, "size")};
    if (text(type, "kind") == "struct") {
      add_fields(block, part(type, "fields").items(), field.name + ".", field.offset_bytes);
      continue;
    }
    block.size_bytes = std::max(block.size_bytes, field.offset_bytes + field.size_bytes);
    block.fields.push_back(field);
  }
}

std::optional<ShaderResourceKind> kind_of_resource(const Json& type) {
  using enum ShaderResourceKind;
  const std::string kind = text(type, "kind");
  const std::string shape = text(type, "baseShape");
  const bool is_written = type.contains("access") && text(type, "access") != "read";
  if (kind == "samplerState") return sampler;
  if (kind == "shaderStorageBuffer") return storage_buffer;
  if (shape == "structuredBuffer" || shape == "byteAddressBuffer") return storage_buffer;
  if (shape == "accelerationStructure") return acceleration_structure;
  if (shape == "textureBuffer") return is_written ? storage_texel_buffer : texel_buffer;
  if (!shape.starts_with("texture")) return std::nullopt;
  if (is_written) return storage_image;
  return part(type, "combined") == Json(true) ? texture_and_sampler : texture;
}

Diagnostic unsupported(std::string message) {
  return {.code = "shader.unsupported",
          .message = std::move(message),
          .remedy = "docs/shaders.md lists the stages and resources that a shader may have."};
}

/// Flattens a shader's parameters into what Vulkan binds. A member's slot counts from its parent's.
class ResourceLister {
public:
  explicit ResourceLister(std::vector<ShaderResource>& resources) : resources_(resources) {}

  Result<> add_members(std::span<const Json> variables, const ShaderResource& parent) {
    for (const Json& variable : variables) {
      const Json& slot = binding_of(variable, "descriptorTableSlot");
      const Json& own_set = binding_of(variable, "subElementRegisterSpace");
      const bool is_pushed = !binding_of(variable, "pushConstantBuffer").is_null();
      if (slot.is_null() && own_set.is_null() && !is_pushed) continue;
      ShaderResource resource{
          .name = concat({parent.name, parent.name.empty() ? "" : ".", text(variable, "name")}),
          .set = parent.set + number(slot, "space"),
          .binding = parent.binding + number(slot, "index"),
          .count = parent.count};
      if (is_pushed) resource.kind = ShaderResourceKind::push_constants;
      const Json& type = part(variable, "type");
      if (text(type, "kind") == "parameterBlock" && !own_set.is_null()) {
        resource.set = parent.set + number(own_set, "index");
        resource.binding = 0;
      }
      if (Result<> added = add(std::move(resource), type); !added) return added;
    }
    return {};
  }

private:
  Result<> add(ShaderResource resource, const Json& type) {
    const std::string kind = text(type, "kind");
    const Json& element = part(type, "elementType");
    if (kind == "struct") return add_members(part(type, "fields").items(), resource);
    if (kind == "array") {
      resource.count *= number(type, "elementCount");
      return add(std::move(resource), element);
    }
    if (kind == "constantBuffer" || kind == "parameterBlock") return add_block(resource, type);
    const std::optional<ShaderResourceKind> known = kind_of_resource(type);
    if (!known)
      return failure(unsupported(concat({"the engine cannot bind '", resource.name, "'"})));
    resource.kind = *known;
    add_fields(resource, part(part(type, "resultType"), "fields").items());
    resources_.push_back(std::move(resource));
    return {};
  }

  Result<> add_block(ShaderResource block, const Json& type) {
    const Json& contents = part(type, "elementVarLayout");
    const Json& element = part(type, "elementType");
    ShaderResource inside = block;
    add_fields(block, part(element, "fields").items());
    if (text(element, "kind") != "struct") {
      block.size_bytes = number(binding_of(contents, "uniform"), "size");
    }
    if (block.size_bytes != 0) resources_.push_back(std::move(block));
    inside.kind = ShaderResourceKind::uniform_buffer;
    return add_members(part(element, "fields").items(), inside);
  }

  std::vector<ShaderResource>& resources_;
};

/// Slang gathers the uniforms that are in no block into one, whose slot its reflection omits.
void add_loose_uniforms(ShaderVariant& variant, std::span<const Json> parameters) {
  constexpr std::string_view name = "globalParams";
  const std::optional<DescriptorSlot> slot = slot_of_variable(variant.spirv, name);
  if (!slot) return;
  ShaderResource block{.name = std::string(name), .set = slot->set, .binding = slot->binding};
  add_fields(block, parameters);
  variant.resources.push_back(std::move(block));
}

Result<> add_entry_point(ShaderVariant& variant, const Json& reflected) {
  ShaderEntryPoint entry{.name = text(reflected, "name")};
  const std::string stage = text(reflected, "stage");
  const auto known = std::ranges::find(stage_names, stage);
  if (known == stage_names.end()) {
    return failure(
        unsupported(concat({"the engine cannot run '", entry.name, "', a ", stage, " shader"})));
  }
  entry.stage = static_cast<ShaderStage>(known - stage_names.begin());
  const std::span<const Json> group = part(reflected, "threadGroupSize").items();
  if (group.size() == 3) std::ranges::transform(group, entry.group_size.begin(), whole);

  ShaderResource pushed{.name = entry.name, .kind = ShaderResourceKind::push_constants};
  add_fields(pushed, part(reflected, "parameters").items());
  if (!pushed.fields.empty()) variant.resources.push_back(std::move(pushed));
  variant.entry_points.push_back(entry);
  return ResourceLister(variant.resources)
      .add_members(part(reflected, "parameters").items(), {.name = entry.name});
}

}  // namespace

Result<ShaderVariant> read_variant(std::string_view spirv, std::string_view reflection) {
  ShaderVariant variant{.spirv = spirv_words(spirv)};
  const Result<Json> reflected = parse_json(reflection, "reflection", {.max_depth = 256});
  if (variant.spirv.empty() || !reflected) {
    return failure({.code = "shader.bad_output",
                    .message = "the compiler wrote no SPIR-V, or no reflection, that can be read",
                    .remedy = "If slangc is on PATH, use version 2025.15 or later."});
  }
  const std::span<const Json> parameters = part(*reflected, "parameters").items();
  Result<> added = ResourceLister(variant.resources).add_members(parameters, {});
  add_loose_uniforms(variant, parameters);
  for (const Json& entry : part(*reflected, "entryPoints").items()) {
    if (added) added = add_entry_point(variant, entry);
  }
  if (!added) return failure(added.error());
  if (variant.entry_points.size() == 1) {
    rename_first_entry_point(variant.spirv, variant.entry_points.front().name);
  }
  return variant;
}

}  // namespace tw::slang
