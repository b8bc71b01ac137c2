#pragma once

#include <imgui.h>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/picture.hpp>

namespace tw {

/// Builds the current context's font, at that height in pixels.
[[nodiscard]] Picture make_imgui_font(float pixels);

/// Draws ImGui's triangles as the canvas's own shapes, so the renderer needs no pass for them. It
/// takes flat colours and upright glyphs, which is all there is with anti-aliasing off.
void draw_imgui(const ImDrawData& data, const Picture& font, Canvas& canvas);

}  // namespace tw
