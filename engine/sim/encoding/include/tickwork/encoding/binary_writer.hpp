#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <tickwork/state/describe.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw {

/// Streams one value into a compact form that holds just what its JSON would, and so can be read
/// without its type. A record's fields go in the order of their names, whatever `options.sorted`
/// says. The bytes are the same on every platform. During a tick they are in world memory.
class BinaryWriter final : public ValueWriter {
public:
  explicit BinaryWriter(WriteOptions options = {});

  void begin_object() override;
  void key(std::string_view name) override { text(name); }
  void end_object() override;
  void begin_array(bool compact) override;
  void end_array() override;
  void null() override;
  void boolean(bool value) override;
  void integer(std::int64_t value) override;
  void unsigned_integer(std::uint64_t value) override;
  void real32(float value) override;
  void real64(double value) override;
  void text(std::string_view value) override;

  /// Valid until the next write.
  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
  /// Starts a new value, keeping the buffers.
  void clear();

private:
  struct KnownText {
    std::size_t offset = 0;
    std::uint32_t size_bytes = 0;  ///< 0 in an unused place.
    std::uint32_t number = 0;
  };

  void put(std::uint8_t byte) { bytes_.push_back(std::byte{byte}); }
  void put_varint(std::uint64_t value);
  void put_fixed(std::uint64_t bits, std::size_t size_bytes);
  void put_new_text(std::string_view value);
  [[nodiscard]] std::string_view text_of(const KnownText& known) const;
  [[nodiscard]] KnownText& place_of(std::string_view value);
  void grow_known_texts();

  Vector<std::byte> bytes_;
  Vector<KnownText> known_texts_;  ///< A hash table.
  std::uint32_t known_text_count_ = 0;
};

}  // namespace tw
