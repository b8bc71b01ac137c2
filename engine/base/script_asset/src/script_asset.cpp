#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/script_asset/script_asset.hpp>

namespace tw {

Result<ScriptAsset> read_cooked_script(Name name, std::string_view bytes) {
  return ScriptAsset{.name = name,
                     .path = concat({name, ".lua"}),
                     .source = std::string(bytes),
                     .fingerprint = hash_text(bytes) | 1U};  // 0 would mean that it has none.
}

Result<ViewScriptAsset> read_cooked_view_script(Name name, std::string_view bytes) {
  return ViewScriptAsset{
      .name = name, .path = concat({name, ".lua"}), .source = std::string(bytes)};
}

}  // namespace tw
