#include <cstdlib>

#include <tickwork/timeline/input_script.hpp>

#include "../test/toy_game.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto encode = [](std::string_view, const tw::Json&) { return std::vector<std::byte>(1); };
  const tw::ParsedScript script =
      tw::parse_input_script({reinterpret_cast<const char*>(data), size}, "fuzz", toy::content(),
                             {.encode_command = encode});
  if ((script.input == nullptr) == script.problems.empty()) std::abort();
  static const tw::World world;
  for (int step = 0; script.input != nullptr && step < 200; ++step) {
    static_cast<void>(script.input->next(world));
  }
  return 0;
}
