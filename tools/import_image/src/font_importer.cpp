#include <array>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/import_image/importers.hpp>
#include <tickwork/json/json_reader.hpp>

namespace tw {
namespace {

void import_font(Import& import) {
  ObjectReader(import.settings(), "a font's import settings", import.problems())
      .refuse_unknown_keys();
  std::optional<std::string> file = import.read_source();
  if (!file) return;
  // The player's own check, so that what is cooked can be drawn.
  const auto bytes = std::as_bytes(std::span(*file));
  Content content;
  content.add_font({Name::intern(import.name()), {bytes.begin(), bytes.end()}});
  for (Diagnostic& problem : check_fonts(content)) {
    problem.place = {};
    import.report(std::move(problem));
  }
  import.set_fact("size_bytes", file->size());
  import.add_output("font", *std::move(file));
}

constexpr std::array<std::string_view, 2> font_extensions{".ttf", ".otf"};

}  // namespace

const Importer font_importer{.name = "font", .extensions = font_extensions, .run = import_font};

}  // namespace tw
