#include "recorder.hpp"

#include "envelope.hpp"
#include "input_codec.hpp"
#include "replay_records.hpp"

namespace tw {

Result<std::unique_ptr<Recorder>> Recorder::open(FileSystem& files, std::string_view path,
                                                 const ReplayStart& start) {
  auto recorder = std::make_unique<Recorder>();
  std::string records;
  put_start(records, start);
  std::string opening = make_header(replay_file, 0);
  put_chunk(opening, records, recorder->chain_);
  if (const Result<> written = write_whole_file(files, path, opening); !written) {
    return failure(written.error());
  }
  Result<std::unique_ptr<FileWriter>> file = files.open(path, WriteMode::append);
  if (!file) return failure(file.error());
  recorder->file_ = std::move(*file);
  return recorder;
}

Result<> Recorder::write_input(const TickInput& input) {
  put_record(records_, Record::inputs);
  put_varint(records_, 1);
  put_input(records_, previous_, input);
  previous_.players = input.players;
  chunk_.clear();
  put_chunk(chunk_, records_, chain_);
  records_.clear();
  return file_->write(bytes_of(chunk_));
}

void Recorder::note_hash(std::uint32_t short_hash) { put_hashes(records_, {&short_hash, 1}); }

void Recorder::note_rewind(std::int64_t kept_ticks) {
  put_record(records_, Record::rewind);
  put_varint(records_, static_cast<std::uint64_t>(kept_ticks));
}

}  // namespace tw
