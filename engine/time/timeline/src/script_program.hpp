#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <tickwork/timeline/input_source.hpp>

namespace tw {

/// One step of an input script, with its names resolved.
struct ScriptInstruction {
  enum class Kind : std::uint8_t {
    hold,  ///< `first` is a mask of buttons, as in the next two.
    release,
    tap,
    axis,     ///< `first` is its index, and `second` its value.
    pointer,  ///< `first` and `second` are x and y, as in the next.
    motion,
    join,
    leave,
    command,
    wait,  ///< `first` is a number of ticks, as in the next.
    rewind,
    end_repeat,  ///< The instructions from `second` up to here run `first` times.
  };

  Kind kind = Kind::wait;
  std::uint8_t player = 0;
  std::int64_t first = 0;
  std::int64_t second = 0;
  std::vector<std::byte> command;
};

struct ScriptProgram {
  std::vector<ScriptInstruction> instructions;
  std::int64_t length = 0;
  int players = 1;
};

[[nodiscard]] std::unique_ptr<InputSource> play_script(ScriptProgram program);

}  // namespace tw
