#pragma once

#include <string>
#include <vector>

#include <tickwork/editor_core/editor.hpp>
#include <tickwork/ui/fields.hpp>

namespace tw::editor {

/// Above the form: the entity's name, its prefab, and what the service finds wrong with it.
class EntityHeader {
public:
  EntityHeader(Editor& editor, ui::Widget& parent);

  /// With no entities, it hides.
  void show(const std::vector<std::string>& entities);

private:
  void add_name_field();
  void show_instance();
  void show_problems_soon();

  Editor& editor_;
  ui::Widget& root_;
  ui::Widget& name_row_;
  ui::Widget& instance_;
  ui::Widget& problems_;
  std::string document_;
  std::vector<std::string> entities_;
  std::uint64_t latest_check_ = 0;
};

/// "entity.open_prefab", "entity.apply_overrides" and "entity.revert_overrides".
void add_instance_commands(Editor& editor);

}  // namespace tw::editor
