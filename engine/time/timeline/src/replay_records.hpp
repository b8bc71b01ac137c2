#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <tickwork/timeline/replay.hpp>

// A replay's body is a chain of checksummed chunks, and a chunk holds records. A finished file has
// one chunk; a growing one gains a chunk with each tick.

namespace tw {

enum class Record : std::uint8_t { start = 1, inputs, hashes, rewind, final_hash, fault };

inline constexpr unsigned short_hash_bytes = 3;
inline constexpr unsigned chunk_check_bytes = 4;
/// In place of a one-byte size: four bytes of size follow.
inline constexpr std::uint64_t long_chunk = 0xff;

void put_record(std::string& out, Record record);
void put_start(std::string& out, const ReplayStart& start);
void put_hashes(std::string& out, std::span<const std::uint32_t> short_hashes);

/// `chain` starts at 0, and carries each chunk's checksum into the next.
void put_chunk(std::string& out, std::string_view records, std::uint64_t& chain);

}  // namespace tw
