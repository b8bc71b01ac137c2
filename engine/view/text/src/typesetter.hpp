#pragma once

#include <functional>
#include <string_view>

#include <tickwork/text/font.hpp>
#include <tickwork/text/text_format.hpp>
#include <tickwork/text/text_layout.hpp>

namespace tw {

/// Gives the font for the letters of one grapheme.
using FontChooser = std::function<std::shared_ptr<const Font>(std::u32string_view letters)>;

[[nodiscard]] TextLayout typeset(std::string_view text, const TextFormat& format,
                                 const FontChooser& choose_font);

}  // namespace tw
