#include "picture.hpp"

#include <algorithm>
#include <string>

#include <tickwork/core/base64.hpp>

namespace tw::inspection {

Json describe_picture(const ImageAsset& image, int width) {
  constexpr std::size_t channels = 4;
  const auto factor =
      static_cast<std::size_t>(std::max(std::min(image.width / width, image.height), 1));
  const std::size_t stride = static_cast<std::size_t>(image.width) * channels;
  const std::size_t columns = static_cast<std::size_t>(image.width) / factor;
  const std::size_t rows = static_cast<std::size_t>(image.height) / factor;
  std::string pixels(columns * rows * channels, '\0');
  char* out = pixels.data();
  for (std::size_t index = 0; index < columns * rows; ++index) {
    const std::uint8_t* corner =
        image.pixels.data() +
        (((index / columns * stride) + (index % columns * channels)) * factor);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      std::size_t sum = 0;
      for (std::size_t y = 0; y < factor; ++y) {
        for (std::size_t x = 0; x < factor; ++x)
          sum += corner[(y * stride) + (x * channels) + channel];
      }
      *out++ = static_cast<char>(sum / (factor * factor));
    }
  }
  Json answer = Json::object({{"width", columns}, {"height", rows}});
  answer.set("rgba", to_base64(pixels));
  return answer;
}

}  // namespace tw::inspection
