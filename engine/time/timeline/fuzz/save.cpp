#include <cstdlib>

#include <tickwork/hash/hash.hpp>
#include <tickwork/timeline/save.hpp>

#include "../test/toy_game.hpp"
#include "envelope.hpp"

namespace {

void load_or_refuse(std::string_view bytes) {
  static const tw::Game game = toy::make_game();
  static tw::World world({.content = game.content});
  const std::uint64_t hash = world.hash();
  if (!tw::load_save(world, game.fingerprint, bytes, "fuzz") && world.hash() != hash) std::abort();
}

std::string with_checksum(const std::string& body) {
  std::string file = tw::make_header(tw::save_file, tw::header_bytes + 8 + body.size());
  tw::put_fixed(file, tw::hash_text(body), 8);
  return file + body;
}

}  // namespace

/// A fuzzer cannot forge a checksum, so the bytes are also tried inside sound saves.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  load_or_refuse(bytes);
  load_or_refuse(with_checksum(bytes));
  std::string opening;
  tw::put_fingerprint(opening, {.name = "Toy"});
  tw::put_varint(opening, 1);
  load_or_refuse(with_checksum(opening + bytes));
  load_or_refuse(R"({"tickwork_save":1,"checksum":"edited","game":{"name":"Toy"},"state":)" +
                 bytes + "}");
  return 0;
}
