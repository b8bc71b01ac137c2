#pragma once

#include <string>
#include <string_view>

#include <tickwork/files/file_system.hpp>
#include <tickwork/timeline/replay.hpp>

namespace tw {

/// What a golden test did, or is expected to do.
struct GoldenRun {
  std::string trace;
  std::string state;  ///< Of the last tick, as readable JSON.
  Replay replay;      ///< For the hash of every tick.
};

/// `stem` is a path to which each file's extension is added.
[[nodiscard]] bool has_golden(FileSystem& files, const std::string& stem);
[[nodiscard]] Result<> write_golden(FileSystem& files, const std::string& stem,
                                    const GoldenRun& run);
/// The error shows the first difference in the trace, the first tick with another hash, and the
/// fields that differ at the end.
[[nodiscard]] Result<> compare_with_golden(FileSystem& files, const std::string& stem,
                                           const GoldenRun& run);

}  // namespace tw
