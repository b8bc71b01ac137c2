#pragma once

#include <tickwork/text/fonts.hpp>

namespace tw {

/// Adds "sans" and "sans_bold" (Inter) and "mono" (DejaVu Sans Mono), which are compiled in. They
/// are for tools: a game that calls this grows by about a megabyte.
void add_desktop_fonts(Fonts& fonts);

/// A letter that no font has is then looked for in those installed on this machine, so the picture
/// may differ between machines. On Windows this does nothing.
void fall_back_on_system_fonts(Fonts& fonts);

}  // namespace tw
