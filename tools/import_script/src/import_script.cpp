#include <array>

#include <tickwork/import_script/import_script.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/lua/scripts.hpp>
#include <tickwork/script_asset/script_asset.hpp>
#include <tickwork/script_asset/script_file.hpp>

#include "lua_literals.hpp"

namespace tw {
namespace {

void import_script(Import& import) {
  const std::string& path = import.path();
  // Asked for by a name that it had before it was moved, it would be run twice.
  if (path != import.name() + ".lua") return;
  if (!path.starts_with("src/") && !path.starts_with("view/")) {
    import.report({.severity = Severity::warning,
                   .code = "script.misplaced",
                   .message = "this script is never run, as it is in neither src/ nor view/",
                   .remedy = "Move it, or add it to 'ignore' in project.json."});
    return;
  }
  ObjectReader(import.settings(), "the import settings of a script", import.problems())
      .refuse_unknown_keys();
  const std::optional<std::string> bytes = import.read_source();
  if (!bytes) return;
  Result<std::string> text = read_script_file(*bytes, path);
  const Result<> compiled =
      text.and_then([&](const std::string& source) { return lua::check_syntax({path, source}); });
  if (!compiled) {
    import.report(compiled.error());
    return;
  }
  for (AssetReference& literal : lua_literals(*text, path)) import.refer_to(std::move(literal));
  import.add_output(path.starts_with("src/") ? ScriptAsset::kind : ViewScriptAsset::kind,
                    *std::move(text));
}

constexpr std::array<std::string_view, 1> script_extensions{".lua"};

}  // namespace

const Importer script_importer{
    .name = "script", .extensions = script_extensions, .run = import_script, .scan = import_script};

}  // namespace tw
