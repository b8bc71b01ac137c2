#include <cstddef>
#include <cstdint>
#include <span>

#include <tickwork/core/fault.hpp>
#include <tickwork/encoding/binary.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const tw::BinaryLimits limits{.max_memory_bytes = std::size_t{16} << 20U};
  const auto decoded = tw::decode_binary(std::as_bytes(std::span(data, size)), limits);
  if (!decoded) return 0;
  const auto again = tw::decode_binary(tw::encode_binary(*decoded), limits);
  TW_ASSERT(again && *again == *decoded, "what was decoded does not survive being encoded");
  return 0;
}
