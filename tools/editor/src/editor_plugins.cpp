#include <tickwork/core/text.hpp>
#include <tickwork/editor/editor_program.hpp>
#include <tickwork/editor_core/editor.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/plugins/loading.hpp>

namespace tw::editor {

void add_plugins(Editor& editor) {
  for (const Diagnostic& problem : load_importer_plugins(editor.project()).problems)
    editor.report(problem);
  const LoadedPlugins loaded = load_plugins(editor.project(), PluginKind::editor);
  for (const LoadedPlugin& plugin : loaded.plugins) {
    try {
      reinterpret_cast<void (*)(Editor&)>(plugin.entry)(editor);
      editor.log("editor", concat({"Loaded the plugin ", plugin.file.name}));
    } catch (const std::exception& error) {
      editor.report(
          {.code = "plugin.failed",
           .message = concat({"the plugin '", plugin.file.name, "' failed: ", error.what()}),
           .place = {.file = plugin.file.path}});
    }
  }
  for (const Diagnostic& problem : loaded.problems) editor.report(problem);
}

}  // namespace tw::editor
