#include "outline.hpp"

#include <tickwork/core/log.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw::editor {
namespace {

void list_widgets(const ui::Widget& widget, std::string inside, float scale, Json& rows) {
  if (!widget.visible()) return;
  const std::string text = widget.text();
  const Rect area = widget.area();
  if (area.width > 0 && (!widget.id().empty() || !text.empty() || !widget.tooltip().empty())) {
    rows.push_back(
        Json::object({{"type", widget.type()},
                      {"id", widget.id()},
                      {"text", text},
                      {"tooltip", widget.tooltip()},
                      {"inside", inside},
                      {"enabled", widget.enabled()},
                      {"area", Json::array({area.x * scale, area.y * scale, area.width * scale,
                                            area.height * scale})}}));
  }
  if (!widget.id().empty()) inside += "/" + widget.id();
  for (const auto& child : widget.children()) list_widgets(*child, inside, scale, rows);
}

}  // namespace

void write_outline(ui::Ui& ui, std::uint64_t frame, const std::string& path) {
  Json outline = Json::object({{"format", 1}, {"frame", frame}});
  list_widgets(ui.everything(), "", ui.scale(), outline.set("widgets", Json::array()));
  const Result<> written = real_file_system().write_atomically(path, to_string(outline));
  if (!written) log(Severity::warning, {to_string(written.error())});
}

}  // namespace tw::editor
