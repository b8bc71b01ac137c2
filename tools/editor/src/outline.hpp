#pragma once

#include <cstdint>
#include <string>

#include <tickwork/ui/ui.hpp>

namespace tw::editor {

/// Lists each widget in sight that has an ID, text or tooltip, with its area in pixels, so that a
/// script can find what to click.
void write_outline(ui::Ui& ui, std::uint64_t frame, const std::string& path);

}  // namespace tw::editor
