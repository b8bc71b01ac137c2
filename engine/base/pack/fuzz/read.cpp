// A pack's checksum stops chance damage, and no more: every reader must stand any bytes.

#include <cstdlib>
#include <utility>

#include <tickwork/hash/hash.hpp>
#include <tickwork/pack/kinds.hpp>
#include <tickwork/pack/pack_file.hpp>

namespace {

/// With a header that is right, so that the fuzzer gets past it.
std::string sealed_as(std::string file, std::string_view body) {
  file.resize(8);
  for (unsigned shift = 0; shift < 64; shift += 8) {
    file += static_cast<char>(tw::hash_text(body) >> shift);
  }
  return file.append(body);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  static_cast<void>(tw::read_pack(bytes, ""));
  static_cast<void>(tw::read_content_index(sealed_as(tw::write_content_index({}), bytes), ""));

  const std::string pack = sealed_as(tw::write_pack({}), bytes);
  const auto entries = tw::read_pack(pack, "");
  if (!entries) return 0;
  if (!tw::read_pack(tw::write_pack(*entries), "")) std::abort();
  tw::Content content;
  for (const tw::PackEntry& entry : *entries) {
    static_cast<void>(tw::add_cooked(content, entry.kind, "asset", entry.bytes));
  }
  static_cast<void>(content.fingerprint());
  for (const tw::SheetAsset& sheet : content.sheets()) {
    for (const tw::Clip& clip : sheet.clips) {
      if (std::cmp_greater_equal(clip.frame_at(7), sheet.frames.size())) std::abort();
    }
  }
  return 0;
}
