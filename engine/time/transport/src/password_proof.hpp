#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tw {

[[nodiscard]] std::string secret_random_bytes(std::size_t size_bytes);

/// One side of a password-authenticated key exchange, in the manner of CPace: Diffie-Hellman on
/// Ristretto255, from a generator that is a hash of the password. A share tells nothing of the
/// password, so each guess costs a guesser one whole exchange.
class PasswordProof {
public:
  static constexpr std::size_t share_bytes = 32;
  static constexpr std::size_t tag_bytes = 32;

  /// What each side sends to show that it reached the same key.
  struct Tags {
    std::string of_caller;
    std::string of_listener;
  };

  /// `context` is what the two have said so far, with a fresh number from each.
  PasswordProof(std::string_view password, std::string_view context);

  [[nodiscard]] const std::string& share() const { return share_; }
  /// Empty if the other side's share is not a proper one.
  [[nodiscard]] std::optional<Tags> finish(std::string_view other_share) const;

  /// Takes the same time wherever the two differ.
  [[nodiscard]] static bool same_tag(std::string_view first, std::string_view second);

private:
  std::array<unsigned char, 32> scalar_{};
  std::string context_;
  std::string share_;
};

}  // namespace tw
