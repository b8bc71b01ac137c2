#include "password_proof.hpp"

#include <algorithm>
#include <initializer_list>
#include <memory>

#include <core.h>
#include <crypto_core_ristretto255.h>
#include <crypto_generichash_blake2b.h>
#include <crypto_scalarmult_ristretto255.h>
#include <randombytes.h>
#include <utils.h>

#include <tickwork/core/bytes.hpp>
#include <tickwork/core/fault.hpp>

namespace tw {
namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  TW_ASSERT(started, "the system gives no random numbers");
}

const unsigned char* to_read(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(std::to_address(bytes.begin()));
}

unsigned char* to_write(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

/// Each part goes in with its size, so that no two lists give the same bytes.
std::string secure_hash(std::size_t size_bytes, std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) put_text(joined, part);
  std::string hash(size_bytes, '\0');
  crypto_generichash_blake2b(to_write(hash), size_bytes, to_read(joined), joined.size(), nullptr,
                             0);
  sodium_memzero(joined.data(), joined.size());
  return hash;
}

}  // namespace

std::string secret_random_bytes(std::size_t size_bytes) {
  start_sodium();
  std::string bytes(size_bytes, '\0');
  randombytes_buf(bytes.data(), size_bytes);
  return bytes;
}

PasswordProof::PasswordProof(std::string_view password, std::string_view context)
    : context_(context), share_(share_bytes, '\0') {
  start_sodium();
  const std::string seed =
      secure_hash(crypto_core_ristretto255_HASHBYTES, {"tickwork generator", password, context});
  std::array<unsigned char, crypto_core_ristretto255_BYTES> generator{};
  crypto_core_ristretto255_from_hash(generator.data(), to_read(seed));
  crypto_core_ristretto255_scalar_random(scalar_.data());
  const int failed =
      crypto_scalarmult_ristretto255(to_write(share_), scalar_.data(), generator.data());
  TW_ASSERT(failed == 0);
}

std::optional<PasswordProof::Tags> PasswordProof::finish(std::string_view other_share) const {
  std::string key(share_bytes, '\0');
  if (other_share.size() != share_bytes ||
      crypto_scalarmult_ristretto255(to_write(key), scalar_.data(), to_read(other_share)) != 0) {
    return std::nullopt;
  }
  const std::string_view low = std::min<std::string_view>(share_, other_share);
  const std::string_view high = std::max<std::string_view>(share_, other_share);
  return Tags{.of_caller = secure_hash(tag_bytes, {"caller", key, context_, low, high}),
              .of_listener = secure_hash(tag_bytes, {"listener", key, context_, low, high})};
}

bool PasswordProof::same_tag(std::string_view first, std::string_view second) {
  return first.size() == second.size() &&
         sodium_memcmp(to_read(first), to_read(second), first.size()) == 0;
}

}  // namespace tw
