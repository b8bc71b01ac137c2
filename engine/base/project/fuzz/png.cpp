#include <cstdint>
#include <cstdlib>
#include <tuple>

#include <tickwork/project/png.hpp>

#include "../test/make_png.hpp"

// Random bytes would never pass the checksums, so the input is a header's fields and then a stream.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  std::ignore = tw::decode_png(tw::bytes_of(input), "raw.png");
  constexpr std::size_t header_size = 5;
  if (size <= header_size) return 0;
  const std::string rest(input.substr(header_size));
  const std::string palette =
      tw::test::png_chunk("PLTE", rest.substr(0, rest.size() / 3 % 256 * 3));
  const std::string png =
      tw::test::make_png({.width = data[0],
                          .height = data[1],
                          .bit_depth = input[2],
                          .color_type = input[3],
                          .chunks = input[3] == 3 ? palette : "",
                          .stream = data[4] % 2 == 0 ? rest : tw::test::stored(rest)});
  const auto image = tw::decode_png(tw::bytes_of(png), "fuzz.png");
  if (image && image->pixels.size() != std::size_t{4} * data[0] * data[1]) std::abort();
  return 0;
}
