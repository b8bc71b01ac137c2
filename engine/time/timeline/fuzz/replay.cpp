#include <cstdlib>

#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/timeline/session.hpp>

#include "../test/toy_game.hpp"
#include "envelope.hpp"
#include "replay_records.hpp"

namespace {

void read_and_play(std::string_view bytes) {
  const tw::Result<tw::Replay> replay = tw::decode_replay(bytes, "fuzz");
  if (!replay) return;
  const std::string written = tw::encode_replay(*replay);
  if (tw::encode_replay(tw::decode_replay(written, "fuzz").value()) != written) std::abort();

  static const tw::Game game = toy::make_game();
  tw::MemoryFileSystem files;
  const auto session =
      tw::Session::replay(game, files, *replay, {.rewind_ticks = 50, .check_hashes = false});
  if (session && (*session)->seek((*session)->tick() + 100)) {
    if (!(*session)->seek((*session)->tick() - 3)) std::abort();
  }
}

}  // namespace

/// A fuzzer cannot forge a checksum, so the bytes are also tried as the records of a sound chunk.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::string header = tw::make_header(tw::replay_file, 0);
  read_and_play(bytes);
  read_and_play(header + std::string(bytes));

  std::string start;
  tw::put_start(start, {.game = {.name = "Toy"}});
  for (const std::string& records : {std::string(bytes), start + std::string(bytes)}) {
    std::string file = header;
    std::uint64_t chain = 0;
    tw::put_chunk(file, records, chain);
    read_and_play(file);
  }
  return 0;
}
