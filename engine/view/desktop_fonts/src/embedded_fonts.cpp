#include <cstddef>
#include <cstdint>

#include <tickwork/desktop_fonts/desktop_fonts.hpp>
#include <tickwork/text/font.hpp>

#ifdef _WIN32
#define TW_CONSTANTS_SECTION ".section .rdata,\"dr\"\n"
#else
#define TW_CONSTANTS_SECTION ".section .rodata\n"
#endif

// The assembler copies a file in at once, where an array of its bytes takes seconds to compile.
#define TW_EMBED(name, path)                                                                 \
  asm(TW_CONSTANTS_SECTION ".balign 8\n" #name ":\n.incbin \"" path "\"\n" #name             \
                           "_end:\n.balign 8\n" #name "_size:\n.quad " #name "_end - " #name \
                           "\n.text\n");                                                     \
  extern "C" const std::byte name[];                                                         \
  extern "C" const std::uint64_t name##_size;

TW_EMBED(tw_sans_font, TICKWORK_SANS_FONT)
TW_EMBED(tw_sans_bold_font, TICKWORK_SANS_BOLD_FONT)
TW_EMBED(tw_mono_font, TICKWORK_MONO_FONT)

namespace tw {

void add_desktop_fonts(Fonts& fonts) {
  static const auto sans = open_font("sans", {tw_sans_font, tw_sans_font_size}).value();
  static const auto bold =
      open_font("sans_bold", {tw_sans_bold_font, tw_sans_bold_font_size}).value();
  static const auto mono = open_font("mono", {tw_mono_font, tw_mono_font_size}).value();
  fonts.add("sans", sans);
  fonts.add("sans_bold", bold);
  fonts.add("mono", mono);
  fonts.add_fallback(sans);
  fonts.add_fallback(mono);
}

}  // namespace tw
