#include <tickwork/import_data/importers.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/ui_binding/bound_layout.hpp>

#include "json_references.hpp"

namespace tw {
namespace {

constexpr std::string_view layout_extensions[] = {".ui.json"};
constexpr std::string_view theme_extensions[] = {".theme.json"};
constexpr std::string_view strings_extensions[] = {".strings.json"};

/// The keys are named after the kinds of asset that they must find.
void refer_to_looks(Import& import, const Json& value) {
  for (const Json& item : value.items()) refer_to_looks(import, item);
  for (const auto& [key, inner, position] : value.members()) {
    if (key == "command" || key == "args" || key == "class_if" || key == "bind_style") continue;
    refer_to_looks(import, inner);
    if ((key == "sheet" || key == "font" || key == "theme") && inner.is_string() &&
        !inner.as_string().empty()) {
      import.refer_to({.kind = key, .name = inner.as_string(), .place = inner.place()});
    }
  }
}

void add_ui_file(Import& import, std::string_view kind, const Json& file,
                 const Diagnostics& problems) {
  for (const Diagnostic& problem : problems) import.report(problem);
  import.add_output(kind, write_cooked_json(file, import.path()));
}

// Each is read by the player's own code, so that what is cooked can be shown.

void import_layout(Import& import) {
  const std::optional<Json> file = read_with_names(import);
  if (!file) return;
  refer_to_looks(import, *file);
  const ui::BindingSource nothing;
  add_ui_file(import, "layout", *file, ui::BoundLayout(nothing).load_bound(*file));
}

void import_theme(Import& import) {
  const std::optional<Json> file = read_with_names(import);
  if (!file) return;
  refer_to_looks(import, *file);
  Diagnostics problems;
  static_cast<void>(ui::read_game_theme(*file, nullptr, problems));
  add_ui_file(import, "theme", *file, problems);
}

void import_strings(Import& import) {
  if (const std::optional<Json> file = import.read_source_json()) {
    add_ui_file(import, "strings", *file, ui::Strings().add(*file));
  }
}

}  // namespace

const Importer layout_importer{
    .name = "layout", .extensions = layout_extensions, .run = import_layout, .scan = import_layout};
const Importer theme_importer{
    .name = "theme", .extensions = theme_extensions, .run = import_theme, .scan = import_theme};
const Importer strings_importer{.name = "strings",
                                .extensions = strings_extensions,
                                .run = import_strings,
                                .scan = import_strings};

}  // namespace tw
