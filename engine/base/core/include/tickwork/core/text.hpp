#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace tw {

/// One part of a message: text or a number. It allocates nothing, so gameplay can make one during a
/// tick. It borrows text, so keep it no longer than the expression that made it.
class TextPiece {
public:
  TextPiece(std::string_view text) : borrowed_(text) {}
  TextPiece(const char* text) : borrowed_(text) {}
  TextPiece(const std::string& text) : borrowed_(text) {}
  TextPiece(char letter) : digits_{letter}, digit_count_(1) {}
  TextPiece(bool value) : borrowed_(value ? "true" : "false") {}
  TextPiece(float value);
  TextPiece(double value);
  template <std::signed_integral T>
  TextPiece(T value) {
    set(std::int64_t{value});
  }
  template <std::unsigned_integral T>
  TextPiece(T value) {
    set(std::uint64_t{value});
  }
  template <class T>
    requires requires(const T& value) { std::string_view{value.text()}; }
  TextPiece(const T& value) : borrowed_(value.text()) {}

  [[nodiscard]] std::string_view view() const {
    return digit_count_ != 0 ? std::string_view(digits_.data(), digit_count_) : borrowed_;
  }

private:
  void set(std::int64_t value);
  void set(std::uint64_t value);

  std::string_view borrowed_;
  std::array<char, 31> digits_{};
  std::uint8_t digit_count_ = 0;
};

using TextPieces = std::initializer_list<TextPiece>;

/// Joins the pieces. Numbers take the shortest form that reads back to the same bits.
[[nodiscard]] std::string concat(TextPieces pieces);

/// Sixteen lower-case hexadecimal digits.
[[nodiscard]] std::string to_hex(std::uint64_t value);

/// The candidate that `wrong` most likely misspells, or empty text when none is close.
[[nodiscard]] std::string_view nearest_name(std::string_view wrong,
                                            std::span<const std::string_view> candidates);

/// A remedy for an unknown name: "Did you mean 'x'?", or else a short list of what is allowed.
[[nodiscard]] std::string suggest_name(std::string_view wrong,
                                       std::span<const std::string_view> candidates);

}  // namespace tw
