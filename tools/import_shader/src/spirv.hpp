#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace tw::slang {

/// Empty unless `bytes` is a SPIR-V module made of whole instructions.
[[nodiscard]] std::vector<std::uint32_t> spirv_words(std::string_view bytes);

/// Slang calls an entry point "main" when it is the only one.
void rename_first_entry_point(std::vector<std::uint32_t>& spirv, std::string_view name);

struct DescriptorSlot {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
};

/// Nothing if the module has no such variable.
[[nodiscard]] std::optional<DescriptorSlot> slot_of_variable(std::span<const std::uint32_t> spirv,
                                                             std::string_view name);

}  // namespace tw::slang
