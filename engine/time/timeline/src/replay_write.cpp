#include <algorithm>

#include <tickwork/hash/hash.hpp>

#include "envelope.hpp"
#include "input_codec.hpp"
#include "replay_records.hpp"

namespace tw {
namespace {

/// With its complement, so that a damaged size cannot pass for a chunk that was cut off.
void put_guarded(std::string& out, std::uint64_t value, unsigned size_bytes) {
  put_fixed(out, value, size_bytes);
  put_fixed(out, ~value, size_bytes);
}

void put_all_inputs(std::string& out, const InputLog& inputs) {
  put_record(out, Record::inputs);
  put_varint(out, static_cast<std::uint64_t>(inputs.size()));
  TickInput previous;
  for (std::int64_t index = 0; index < inputs.size(); ++index) {
    const TickInput& input = inputs.at(index);
    put_input(out, previous, input);
    previous.players = input.players;
  }
}

}  // namespace

void put_record(std::string& out, Record record) { out.push_back(static_cast<char>(record)); }

void put_start(std::string& out, const ReplayStart& start) {
  put_record(out, Record::start);
  put_fingerprint(out, start.game);
  put_fixed(out, start.seed, 8);
  put_text(out, start.scene);
  put_text(out, start.save);
  put_varint(out, static_cast<std::uint64_t>(start.tick));
  put_fixed(out, start.hash, 8);
}

void put_hashes(std::string& out, std::span<const std::uint32_t> short_hashes) {
  put_record(out, Record::hashes);
  put_varint(out, short_hashes.size());
  for (const std::uint32_t hash : short_hashes) put_fixed(out, hash, short_hash_bytes);
}

void put_chunk(std::string& out, std::string_view records, std::uint64_t& chain) {
  put_guarded(out, std::min<std::uint64_t>(records.size(), long_chunk), 1);
  if (records.size() >= long_chunk) put_guarded(out, records.size(), 4);
  out += records;
  chain = hash_text(records, chain);
  put_fixed(out, chain, chunk_check_bytes);
}

void Replay::end_at(std::int64_t tick) {
  if (tick >= last_tick()) return;
  inputs.truncate(tick - start.tick);
  short_hashes.resize(std::min(short_hashes.size(), static_cast<std::size_t>(inputs.size())));
  final_hash.reset();
  fault.clear();
}

std::string encode_replay(const Replay& replay) {
  std::string records;
  put_start(records, replay.start);
  put_all_inputs(records, replay.inputs);
  put_hashes(records, replay.short_hashes);
  if (replay.final_hash) {
    put_record(records, Record::final_hash);
    put_fixed(records, *replay.final_hash, 8);
  }
  if (!replay.fault.empty()) {
    put_record(records, Record::fault);
    put_text(records, replay.fault);
  }
  std::string body;
  std::uint64_t chain = 0;
  put_chunk(body, records, chain);
  return make_header(replay_file, header_bytes + body.size()) + body;
}

Result<> write_replay(FileSystem& files, std::string_view path, const Replay& replay) {
  return write_whole_file(files, path, encode_replay(replay));
}

}  // namespace tw
