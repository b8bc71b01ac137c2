#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/timeline/replay.hpp>

namespace tw {

/// Appends to a replay file as the game runs, with one write for each tick.
class Recorder {
public:
  /// The file is replaced in one step, so at every moment `path` holds a replay that plays.
  [[nodiscard]] static Result<std::unique_ptr<Recorder>> open(FileSystem& files,
                                                              std::string_view path,
                                                              const ReplayStart& start);

  /// Call before the tick runs, so that a crash in it leaves its input behind.
  [[nodiscard]] Result<> write_input(const TickInput& input);
  /// These two are written with the next input.
  void note_hash(std::uint32_t short_hash);
  void note_rewind(std::int64_t kept_ticks);

private:
  std::unique_ptr<FileWriter> file_;
  std::uint64_t chain_ = 0;
  TickInput previous_;
  std::string records_;
  std::string chunk_;
};

}  // namespace tw
