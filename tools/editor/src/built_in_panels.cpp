#include <tickwork/editor/editor_program.hpp>
#include <tickwork/editor_debugger/add_debugger.hpp>
#include <tickwork/editor_panels/standard_panels.hpp>
#include <tickwork/editor_viewport/viewport.hpp>

namespace tw::editor {

void add_built_in_panels(Editor& editor) {
  add_viewport(editor);
  add_standard_panels(editor);
  add_debugger(editor);
}

}  // namespace tw::editor
