#include <tickwork/math/scalar.hpp>
#include <tickwork/texture_asset/srgb.hpp>

namespace tw {
namespace {

float light_of_byte(float byte) {
  const float value = byte / 255;
  return value <= 0.04045F ? value / 12.92F : tw::pow((value + 0.055F) / 1.055F, 2.4F);
}

SrgbTables make_srgb_tables() {
  SrgbTables tables;
  std::size_t step = 0;
  for (std::size_t byte = 0; byte < 256; ++byte) {
    tables.light[byte] = light_of_byte(static_cast<float>(byte));
    const float end = light_of_byte(static_cast<float>(byte) + 0.5F) * SrgbTables::light_steps;
    for (; step < tables.byte.size() && static_cast<float>(step) < end; ++step)
      tables.byte[step] = static_cast<std::uint8_t>(byte);
  }
  return tables;
}

}  // namespace

const SrgbTables& srgb_tables() {
  static const SrgbTables tables = make_srgb_tables();
  return tables;
}

}  // namespace tw
