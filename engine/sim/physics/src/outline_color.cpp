#include <array>

#include <tickwork/physics/common.hpp>

namespace tw {

Color color_of(OutlineKind kind) {
  constexpr std::array<std::uint32_t, 7> colors{0x7fe07f, 0x6fa8ff, 0xffb060, 0x9a9a9a,
                                                0xfff060, 0xff70d0, 0x60f0f0};
  return Color::rgb(colors.at(static_cast<std::size_t>(kind)));
}

}  // namespace tw
