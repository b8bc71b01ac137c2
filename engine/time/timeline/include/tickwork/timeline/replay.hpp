#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/files/file_system.hpp>
#include <tickwork/timeline/game.hpp>
#include <tickwork/timeline/input_log.hpp>

namespace tw {

inline constexpr std::uint32_t replay_format = 1;
inline constexpr std::size_t max_replay_bytes = std::size_t{128} << 20U;

/// What a replay keeps of each tick's hash: its low 24 bits.
[[nodiscard]] constexpr std::uint32_t short_hash(std::uint64_t hash) {
  return static_cast<std::uint32_t>(hash & 0xffffffU);
}

/// How a recorded world began.
struct ReplayStart {
  Fingerprint game;
  std::uint64_t seed = 0;
  std::string scene;
  std::string save;        ///< The bytes of the save that play began from, if it did.
  std::int64_t tick = 0;   ///< The first input is for the tick after this.
  std::uint64_t hash = 0;  ///< Of the world at `tick`.
};

struct Replay {
  ReplayStart start;
  InputLog inputs;
  /// One for each input. The last is missing if its tick faulted, or the recording was cut off.
  std::vector<std::uint32_t> short_hashes;
  std::optional<std::uint64_t>
      final_hash;        ///< All 64 bits, if the last tick is known to have ended.
  std::string fault;     ///< What stopped the last tick, if that is known.
  bool cut_off = false;  ///< The program that was recording never closed it.
  std::string path;      ///< Where it was read from, for messages.

  [[nodiscard]] std::int64_t last_tick() const { return start.tick + inputs.size(); }
  /// As `InputLog::at`.
  [[nodiscard]] const TickInput& input_of(std::int64_t tick) const {
    return inputs.at(tick - start.tick - 1);
  }
  /// Forgets every tick after `tick`.
  void end_at(std::int64_t tick);
};

/// A finished file.
[[nodiscard]] std::string encode_replay(const Replay& replay);
/// Reads a finished file, or a cut-off one as far as it goes. `path` is only a label.
[[nodiscard]] Result<Replay> decode_replay(std::string_view bytes, std::string_view path);
[[nodiscard]] Result<Replay> read_replay(FileSystem& files, std::string_view path);
/// Atomically, making the folder if need be.
[[nodiscard]] Result<> write_replay(FileSystem& files, std::string_view path, const Replay& replay);
[[nodiscard]] bool looks_like_replay(std::string_view bytes);

}  // namespace tw
