#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <tickwork/state/containers.hpp>

namespace tw {

struct BinaryToken {
  enum class Kind : std::uint8_t {
    broken,  ///< See `BinaryCursor::problem`.
    null,
    boolean,
    unsigned_integer,
    negative_integer,
    real32,
    real64,
    text,
    begin_array,
    begin_object,  ///< Keys, which are texts, and values follow in turn.
    end,           ///< Of an array or an object.
  };

  Kind kind = Kind::broken;
  std::uint64_t bits = 0;  ///< Of a boolean, an integer or a real.
  std::string_view text;   ///< Points into the input.
};

/// Takes `BinaryWriter`'s bytes apart, one token at a time, with no tree and, during a tick, no
/// heap. It never reads outside the input. Whether the tokens nest is for the caller to check.
class BinaryCursor {
public:
  /// The bytes must outlive the cursor.
  explicit BinaryCursor(std::span<const std::byte> bytes) : bytes_(bytes) {}

  /// Once one token is broken, all the later ones are.
  [[nodiscard]] BinaryToken next();

  [[nodiscard]] bool at_end() const { return offset_ == bytes_.size(); }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  /// Why a token was broken; empty if none was.
  [[nodiscard]] std::string_view problem() const { return problem_; }

private:
  [[nodiscard]] BinaryToken read_token();
  [[nodiscard]] std::uint64_t take_varint();
  [[nodiscard]] std::uint64_t take_fixed(std::size_t size_bytes);
  [[nodiscard]] BinaryToken take_text(std::uint64_t size_bytes);
  [[nodiscard]] BinaryToken repeat_text(std::uint64_t number);
  BinaryToken refuse(std::string_view problem);

  std::span<const std::byte> bytes_;
  std::size_t offset_ = 0;
  std::string_view problem_;
  Vector<std::string_view> known_texts_;
};

}  // namespace tw
