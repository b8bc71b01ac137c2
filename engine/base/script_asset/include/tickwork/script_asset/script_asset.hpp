#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <tickwork/core/result.hpp>
#include <tickwork/hash/name.hpp>

// A script is shipped as its text: UTF-8, with '\n' between lines and no byte-order mark. Lua's
// bytecode is not checked when it is loaded, so a damaged or forged one could do anything.

namespace tw {

inline constexpr std::size_t max_script_source_bytes = std::size_t{4} << 20U;

/// A .lua file in the project's src/ folder: gameplay.
struct ScriptAsset {
  static constexpr std::string_view kind = "script";

  Name name;         ///< "src/enemies/bat"
  std::string path;  ///< "src/enemies/bat.lua", the same on every machine.
  std::string source;
  std::uint64_t fingerprint = 0;
};

/// One in view/. It only draws, so no replay depends on it.
struct ViewScriptAsset {
  static constexpr std::string_view kind = "view_script";

  Name name;
  std::string path;
  std::string source;
};

[[nodiscard]] Result<ScriptAsset> read_cooked_script(Name name, std::string_view bytes);
[[nodiscard]] Result<ViewScriptAsset> read_cooked_view_script(Name name, std::string_view bytes);

}  // namespace tw
