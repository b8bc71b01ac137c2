# OpenType shaping alone: stb_truetype reads the outlines, so FreeType is not needed.
tickwork_source_library(
  harfbuzz RECIPE harfbuzz
  SOURCES src/harfbuzz.cc
  INCLUDES src
  OPTIONS -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_LEAN -DHB_NO_AAT
          -DHB_NO_FALLBACK_SHAPE -DHB_NO_UCD_UNASSIGNED -DHB_NO_PRAGMA_GCC_DIAGNOSTIC)

tickwork_module(text USES core hash math PRIVATE_USES content harfbuzz PRIVATE_LINKS stb::stb
                TEST_USES desktop_fonts)
