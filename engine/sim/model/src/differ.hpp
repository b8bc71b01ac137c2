#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <tickwork/model/change.hpp>

#include "list_plan.hpp"
#include "transaction.hpp"

namespace tw::modelling {

/// In a diff: the whole of something that was not there before.
inline constexpr std::string_view new_key = "$new";
/// In a dictionary's diff: a list of keys. A real key that starts with `$` gets a second one.
inline constexpr std::string_view remove_key = "$remove";

/// What the running command has really changed, among the fields that `options` takes in. It visits
/// only records, and is valid until the next write.
class Differ {
public:
  Differ(const Transaction& transaction, WriteOptions options);

  [[nodiscard]] bool changed(std::uint32_t record) const {
    return record != 0 && record <= findings_.size() && findings_[record - 1].changed;
  }
  /// Of a list or a dictionary.
  [[nodiscard]] std::span<const Edit> edits(std::uint32_t record) const;
  /// Whether `other` would find just the same.
  [[nodiscard]] bool serves_for(WriteOptions other) const;

  void write(ValueWriter& writer) const;
  /// 0 if nothing changed.
  [[nodiscard]] std::uint64_t hash(WriteOptions options) const;

private:
  struct Finding {
    bool changed = false;
    bool replaced = false;  ///< Of a slot, as opposed to changed inside.
    std::uint32_t first_edit = 0;
    std::uint32_t edit_count = 0;
  };

  void examine(std::uint32_t number);
  [[nodiscard]] bool examine_children(const Record& record);
  [[nodiscard]] bool takes_in(const Node& child);
  [[nodiscard]] bool value_differs(const Record& record);
  [[nodiscard]] bool slot_differs(const Record& record);
  void find_list_edits(const Record& record);
  void find_rearrangement(const Record& record);
  void find_dictionary_edits(const Record& record);

  void write_record(ValueWriter& writer, std::uint32_t number) const;
  void write_object(ValueWriter& writer, const Record& record) const;
  void write_slot(ValueWriter& writer, const Slot& slot, const NodeType& declared) const;
  void write_list(ValueWriter& writer, const Node& list) const;
  void write_dictionary(ValueWriter& writer, const Node& dictionary) const;

  const Transaction& transaction_;
  WriteOptions options_;
  /// Whether a field that some options leave out may have had a part in the findings.
  bool depends_on_options_ = false;
  Vector<Finding> findings_;
  Vector<Edit> edits_;
};

}  // namespace tw::modelling
