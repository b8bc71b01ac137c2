#pragma once

#include <tickwork/text/font.hpp>

namespace tw {

/// The built-in font. A glyph's number is its letter's.
[[nodiscard]] std::shared_ptr<const Font> pixel_font();

}  // namespace tw
