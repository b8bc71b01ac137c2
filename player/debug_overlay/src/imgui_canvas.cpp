#include "imgui_canvas.hpp"

#include <cmath>

namespace tw {
namespace {

constexpr int imgui_layer = INT16_MAX;

Color color_of_vertex(const ImDrawVert& vertex) {
  const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
  return {color.x, color.y, color.z, color.w};
}

void draw_imgui_command(const ImDrawList& list, const ImDrawCmd& command, const Picture& font,
                        Canvas& canvas) {
  const auto vertex = [&](unsigned index) -> const ImDrawVert& {
    return list.VtxBuffer[list.IdxBuffer[static_cast<int>(command.IdxOffset + index)]];
  };
  const auto point = [&](ImVec2 pixel) { return Vec2{pixel.x, pixel.y} / canvas.scale(); };
  const auto texel = [&](ImVec2 share) {
    return Vec2{std::round(share.x * static_cast<float>(font.image()->width)),
                std::round(share.y * static_cast<float>(font.image()->height))};
  };
  const ImVec4& clip = command.ClipRect;
  canvas.push_clip(Rect::from_corners(point({clip.x, clip.y}), point({clip.z, clip.w})));
  for (unsigned index = 0; index + 2 < command.ElemCount; index += 3) {
    const ImDrawVert& first = vertex(index);
    const ImDrawVert& last = vertex(index + 2);
    if (first.uv.x == last.uv.x && first.uv.y == last.uv.y) {
      canvas.triangle(point(first.pos), point(vertex(index + 1).pos), point(last.pos),
                      {.color = color_of_vertex(first), .layer = imgui_layer});
      continue;
    }
    canvas.picture(font, Rect::from_corners(point(first.pos), point(last.pos)),
                   {.layer = imgui_layer, .tint = color_of_vertex(first)},
                   Rect::from_corners(texel(first.uv), texel(last.uv)));
    index += 3;  // The glyph's other half.
  }
  canvas.pop_clip();
}

}  // namespace

Picture make_imgui_font(float pixels) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.SizePixels = pixels;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  atlas.AddFontDefault(&config);
  ImageAsset image;
  unsigned char* texels = nullptr;
  atlas.GetTexDataAsRGBA32(&texels, &image.width, &image.height);
  image.pixels.assign(texels, texels + (std::size_t{4} * image.width * image.height));
  return Picture(std::move(image));
}

void draw_imgui(const ImDrawData& data, const Picture& font, Canvas& canvas) {
  for (const ImDrawList* list : data.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      draw_imgui_command(*list, command, font, canvas);
    }
  }
}

}  // namespace tw
