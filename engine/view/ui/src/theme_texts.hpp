#pragma once

// The files of themes/, which the build compiles in.

namespace tw::ui {

const char* dark_theme_text();
const char* icons_theme_text();
const char* pixel_theme_text();

}  // namespace tw::ui
