#include <algorithm>
#include <iterator>

#include <tickwork/hash/hash.hpp>

#include "envelope.hpp"
#include "input_codec.hpp"
#include "replay_records.hpp"

namespace tw {
namespace {

constexpr std::uint64_t max_start_tick = std::uint64_t{1} << 60U;

enum class ChunkState : std::uint8_t { whole, cut, damaged };

struct Chunk {
  ChunkState state;
  std::string_view records;
};

/// Empty if the value and its complement disagree.
std::optional<std::uint64_t> take_guarded(ByteCursor& in, unsigned size_bytes) {
  const std::uint64_t value = in.fixed(size_bytes);
  const std::uint64_t all_ones = (std::uint64_t{1} << (8U * size_bytes)) - 1;
  return (value ^ in.fixed(size_bytes)) == all_ones ? std::optional(value) : std::nullopt;
}

Chunk take_chunk(ByteCursor& in, std::uint64_t& chain) {
  // After a power cut, some file systems leave zeros where the last writes should be.
  if (in.rest().find_first_not_of('\0') == std::string_view::npos) return {ChunkState::cut};
  std::optional<std::uint64_t> size_bytes = take_guarded(in, 1);
  if (size_bytes == long_chunk) size_bytes = take_guarded(in, 4);
  if (!size_bytes) return {in.ok() ? ChunkState::damaged : ChunkState::cut};
  const std::string_view records = in.take(*size_bytes);
  const std::uint64_t check = in.fixed(chunk_check_bytes);
  if (!in.ok()) return {ChunkState::cut};
  chain = hash_text(records, chain);
  if (check != static_cast<std::uint32_t>(chain)) return {ChunkState::damaged};
  return {ChunkState::whole, records};
}

/// Applies records to a replay. It refuses the cursor at the first that makes no sense.
class RecordReader {
public:
  explicit RecordReader(Replay& replay) : replay_(replay) {}

  [[nodiscard]] bool read(std::string_view records) {
    ByteCursor in(records);
    while (!in.rest().empty()) read_record(in);
    return in.ok() && started_ && unhashed_ticks() <= 1;
  }

  [[nodiscard]] bool started() const { return started_; }

private:
  [[nodiscard]] std::uint64_t unhashed_ticks() const {
    return static_cast<std::uint64_t>(replay_.inputs.size()) - replay_.short_hashes.size();
  }

  void read_record(ByteCursor& in) {
    const std::uint64_t kind = in.fixed(1);
    const auto is = [kind](Record record) { return kind == static_cast<std::uint64_t>(record); };
    if (!started_ && is(Record::start)) {
      read_start(in);
    } else if (!started_ || !read_later_record(in, is)) {
      in.refuse();
    }
  }

  bool read_later_record(ByteCursor& in, const auto& is) {
    if (is(Record::inputs)) {
      read_inputs(in);
    } else if (is(Record::hashes)) {
      read_hashes(in);
    } else if (is(Record::rewind)) {
      read_rewind(in);
    } else if (is(Record::final_hash)) {
      replay_.final_hash = in.fixed(8);
    } else if (is(Record::fault)) {
      replay_.fault = in.text();
    } else {
      return false;
    }
    return true;
  }

  void read_start(ByteCursor& in) {
    ReplayStart& start = replay_.start;
    start.game = take_fingerprint(in);
    start.seed = in.fixed(8);
    start.scene = in.text();
    start.save = in.text();
    start.tick = static_cast<std::int64_t>(in.varint(max_start_tick));
    start.hash = in.fixed(8);
    started_ = true;
  }

  void read_inputs(ByteCursor& in) {
    // Each tick but one needs a hash further on in the chunk, which bounds memory by file size.
    const std::uint64_t room = (in.rest().size() / short_hash_bytes) + 1;
    for (std::uint64_t left = in.varint(room - std::min(room, unhashed_ticks())); left > 0;
         --left) {
      take_input(in, input_);
      if (!in.ok()) return;
      replay_.inputs.push_back(input_);
    }
  }

  void read_hashes(ByteCursor& in) {
    for (std::uint64_t left = in.varint(unhashed_ticks()); left > 0 && in.ok(); --left) {
      replay_.short_hashes.push_back(static_cast<std::uint32_t>(in.fixed(short_hash_bytes)));
    }
  }

  void read_rewind(ByteCursor& in) {
    const auto kept_ticks = static_cast<std::int64_t>(in.varint(replay_.short_hashes.size()));
    replay_.end_at(replay_.start.tick + kept_ticks);
  }

  Replay& replay_;
  TickInput input_;
  bool started_ = false;
};

}  // namespace

bool looks_like_replay(std::string_view bytes) { return bytes.starts_with(replay_file.magic); }

Result<Replay> decode_replay(std::string_view bytes, std::string_view path) {
  const Result<Envelope> envelope = open_envelope(replay_file, bytes, path);
  if (!envelope) return failure(envelope.error());

  Replay replay{.cut_off = !envelope->finished, .path = std::string(path)};
  RecordReader reader(replay);
  ByteCursor in(envelope->body);
  std::uint64_t chain = 0;
  while (!in.rest().empty()) {
    const std::size_t offset = bytes.size() - in.rest().size();
    const auto damaged = [&](std::string_view cause) {
      return failure(damaged_file(replay_file, path, concat({"the part at byte ", offset, cause})));
    };
    const Chunk chunk = take_chunk(in, chain);
    if (chunk.state == ChunkState::cut && replay.cut_off) break;
    if (chunk.state != ChunkState::whole) return damaged(" does not match its checksum");
    if (!reader.read(chunk.records)) return damaged(" holds a record that makes no sense");
  }
  if (!reader.started()) {
    return failure(damaged_file(replay_file, path, "it ends before saying how the game began"));
  }
  return replay;
}

Result<Replay> read_replay(FileSystem& files, std::string_view path) {
  const Result<std::string> bytes = files.read(path, max_replay_bytes);
  if (!bytes) return failure(bytes.error());
  return decode_replay(*bytes, path);
}

}  // namespace tw
