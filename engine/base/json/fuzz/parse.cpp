#include <cstdint>
#include <cstdlib>

#include <tickwork/json/json.hpp>
#include <tickwork/json/json_writer.hpp>

// What is accepted must survive being written and read, and what is refused must have a place.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto json = tw::parse_json({reinterpret_cast<const char*>(data), size}, "fuzz.json");
  if (!json) {
    if (json.error().place.line < 1) std::abort();
    return 0;
  }
  const std::string text = to_string(*json, tw::JsonStyle::readable);
  const auto again = tw::parse_json(text, "again.json");
  if (!again || *again != *json) std::abort();
  return 0;
}
