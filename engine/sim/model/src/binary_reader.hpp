#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <tickwork/encoding/binary_cursor.hpp>
#include <tickwork/state/value_reader.hpp>

#include "tree.hpp"

namespace tw::modelling {

/// Reads a command's bytes straight into its fields, as there is no heap for a JSON tree in a tick.
/// It takes only the form that `BinaryWriter` gives the type, and stops at the first problem.
class BinaryReader {
public:
  static constexpr int max_depth = 32;
  static constexpr std::size_t max_memory_bytes = std::size_t{1} << 20U;
  static constexpr std::size_t max_name_bytes = 128;

  /// Checks that the bytes are one well-formed value.
  explicit BinaryReader(std::span<const std::byte> bytes);

  [[nodiscard]] BinaryToken next() { return cursor_.next(); }
  bool read(const Type& type, const BinaryToken& first, void* value);

  /// Returns false.
  bool refuse(TextPieces cause);
  [[nodiscard]] bool ok() const { return problems_.ok(); }
  [[nodiscard]] const Diagnostic& problem() const { return problems_.problems().front(); }

private:
  bool measure(BinaryCursor& cursor, const BinaryToken& first, int depth);
  bool expect(const BinaryToken& token, BinaryToken::Kind kind, std::string_view wanted);
  /// Gives the number of items.
  bool open_array(const BinaryToken& token, std::size_t& count);
  bool spend(std::size_t size_bytes);
  bool check_text(const BinaryToken& token, bool is_name);

  bool read_scalar(const Type& type, const BinaryToken& token, void* value);
  bool read_text(const Type& type, const BinaryToken& token, void* value);
  bool read_members(const Type& type, BinaryToken key, void* record);
  bool read_list(const Type& type, const BinaryToken& first, void* list);
  bool read_map(const Type& type, const BinaryToken& first, void* map);
  bool read_custom(const Type& type, const BinaryToken& first, void* value);
  bool read_tuple(const Type& type, const Type& number, const BinaryToken& first, void* value);
  bool read_model_container(const BinaryToken& first, Node& container);
  LooseNode read_model_node(const NodeType& declared, const BinaryToken& first);
  Json read_tree(const BinaryToken& first);

  BinaryCursor cursor_;
  ValueReader problems_;
  Vector<std::uint32_t> array_sizes_;  ///< In the order in which the arrays begin.
  std::size_t opened_array_count_ = 0;
  std::size_t spent_bytes_ = 0;
  std::string_view label_ = "the command";
};

}  // namespace tw::modelling
