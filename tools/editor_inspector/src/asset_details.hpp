#pragma once

#include <string>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/ui/controls.hpp>

#include "form_source.hpp"

namespace tw::editor {

/// What the inspector shows of an asset, above and below its form.
class AssetDetails {
public:
  AssetDetails(Editor& editor, ui::Widget& above, ui::Widget& below)
      : editor_(editor), above_(above), below_(below) {}

  /// Gives what the form should edit. With an empty path, it hides.
  [[nodiscard]] FormTarget show(const std::string& path);
  /// Asks the service why the shown asset is shipped.
  void explain();

private:
  void add_heading(const Asset& asset, std::string_view form_title);
  void show_reasons(const Json& result);

  Editor& editor_;
  ui::Widget& above_;
  ui::Widget& below_;
  Asset shown_;
  ui::Widget* reasons_ = nullptr;
  std::uint64_t latest_question_ = 0;
};

}  // namespace tw::editor
