#pragma once

#include <cstddef>
#include <cstdint>

// Each token starts with one of these tags. Varints hold 7 bits a byte, and like floats they put
// the low byte first. Saves and replays hold this form, so no value here may change.

namespace tw::binary_format {

inline constexpr std::uint8_t small_integer = 0x00;  ///< Plus a value below `small_integer_limit`.
inline constexpr std::uint8_t small_integer_limit = 0x60;
inline constexpr std::uint8_t short_text = 0x60;  ///< Plus a size below `short_text_limit`.
inline constexpr std::uint8_t short_text_limit = 0x20;
inline constexpr std::uint8_t early_repeat = 0x80;  ///< Plus a number below `early_repeat_limit`.
inline constexpr std::uint8_t early_repeat_limit = 0x70;

inline constexpr std::uint8_t null = 0xf0;
inline constexpr std::uint8_t no = 0xf1;
inline constexpr std::uint8_t yes = 0xf2;
inline constexpr std::uint8_t unsigned_integer = 0xf3;  ///< Then a varint.
inline constexpr std::uint8_t negative_integer = 0xf4;  ///< Then a varint of its complement.
inline constexpr std::uint8_t real32 = 0xf5;
inline constexpr std::uint8_t real64 = 0xf6;
inline constexpr std::uint8_t text = 0xf7;    ///< Then a varint of its size.
inline constexpr std::uint8_t repeat = 0xf8;  ///< Then a varint of a known text's number.
inline constexpr std::uint8_t begin_array = 0xf9;
inline constexpr std::uint8_t begin_object = 0xfa;
inline constexpr std::uint8_t end = 0xfb;
inline constexpr std::uint8_t zero_real32 = 0xfc;
inline constexpr std::uint8_t one_real32 = 0xfd;

inline constexpr std::uint32_t one_real32_bits = 0x3f800000;

/// Keys and texts are numbered as they first appear, so that a later one can repeat them.
constexpr bool becomes_known(std::size_t size_bytes, std::size_t known_count) {
  return size_bytes != 0 && size_bytes <= 64 && known_count < 65536;
}

}  // namespace tw::binary_format
