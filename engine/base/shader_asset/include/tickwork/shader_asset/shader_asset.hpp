#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>

namespace tw {

enum class ShaderStage : std::uint8_t { vertex, fragment, compute, task, mesh };

struct ShaderEntryPoint {
  std::string name;  ///< The same in the source and in the SPIR-V.
  ShaderStage stage = ShaderStage::vertex;
  std::array<std::uint32_t, 3> group_size{};  ///< Threads. Zeros for a stage that has no groups.

  bool operator==(const ShaderEntryPoint&) const = default;
};

/// A value in a block. Structs are flattened ("fog.color"); an array is one field.
struct ShaderField {
  std::string name;
  std::string type;  ///< As Slang spells it: "uint", "float4", "float4x4", "float2[8]", "Light[4]".
  std::uint32_t offset_bytes = 0;
  std::uint32_t size_bytes = 0;

  bool operator==(const ShaderField&) const = default;
};

enum class ShaderResourceKind : std::uint8_t {
  push_constants,
  uniform_buffer,
  storage_buffer,
  texture,
  sampler,
  texture_and_sampler,
  storage_image,
  texel_buffer,
  storage_texel_buffer,
  acceleration_structure,
};

/// A global parameter of a shader.
struct ShaderResource {
  std::string name;
  ShaderResourceKind kind = ShaderResourceKind::uniform_buffer;
  std::uint32_t set = 0;  ///< This and `binding` are 0 for push constants.
  std::uint32_t binding = 0;
  std::uint32_t count = 1;  ///< Of an array of resources; 0 if it has no bound.
  /// Where the last field ends, in the block or in one item of a storage buffer.
  std::uint32_t size_bytes = 0;
  std::vector<ShaderField> fields;

  /// Null if there is none.
  [[nodiscard]] const ShaderField* field(std::string_view field_name) const;
  bool operator==(const ShaderResource&) const = default;
};

/// A shader compiled with one set of defines: one SPIR-V module that holds every entry point.
struct ShaderVariant {
  std::string name;
  std::vector<std::uint32_t> spirv;
  std::vector<ShaderEntryPoint> entry_points;
  std::vector<ShaderResource> resources;

  /// These give null if there is none.
  [[nodiscard]] const ShaderEntryPoint* entry_point(std::string_view entry_name) const;
  [[nodiscard]] const ShaderResource* resource(std::string_view resource_name) const;
  bool operator==(const ShaderVariant&) const = default;
};

struct ShaderAsset {
  static constexpr std::string_view kind = "shader";

  Name name;
  /// Never empty. The first has the empty name and the shader's own defines alone.
  std::vector<ShaderVariant> variants;

  /// Null if there is none.
  [[nodiscard]] const ShaderVariant* variant(std::string_view variant_name = {}) const;
  bool operator==(const ShaderAsset&) const = default;
};

[[nodiscard]] std::string write_cooked(const ShaderAsset& shader);
[[nodiscard]] Result<ShaderAsset> read_cooked_shader(Name name, std::string_view bytes);

/// A member of the C++ struct that fills a block.
struct HostField {
  std::string_view name;
  std::size_t offset_bytes = 0;
  std::size_t size_bytes = 0;
};

/// `TW_HOST_FIELD(Water, speed)`, or `TW_HOST_FIELD(Water, fog.color)` in a nested struct.
#define TW_HOST_FIELD(Struct, member)                                                \
  ::tw::HostField {                                                                  \
    #member, offsetof(Struct, member), sizeof(static_cast<Struct*>(nullptr)->member) \
  }

/// Fails, naming the first field that differs, unless in every variant that has the resource each
/// of its fields has the name, offset and size of one of `fields`, and the reverse. Some variant
/// must have it. Leave the C++ struct's padding out of `fields`.
[[nodiscard]] Result<> check_layout(const ShaderAsset& shader, std::string_view resource,
                                    std::span<const HostField> fields);

}  // namespace tw
