#pragma once

#include <span>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>

#include "sources.hpp"

namespace tw::slang {

/// Slang's errors and warnings, each at its place in the real file.
[[nodiscard]] Diagnostics read_compiler_log(std::string_view log,
                                            std::span<const SourceFile> files);

}  // namespace tw::slang
