#include "differ.hpp"

#include <algorithm>

#include "fingerprint.hpp"
#include "keys.hpp"

namespace tw::modelling {
namespace {

/// Plain values that never left a list can stand in for equal ones too, but finding that out takes
/// a hash of each, which is worth it only when few have shifted.
constexpr std::size_t shifted_value_limit = 1024;

bool has_no_fields(const Node& value) {
  return described_type(value).element().kind <= TypeKind::enumeration;
}

}  // namespace

Differ::Differ(const Transaction& transaction, WriteOptions options)
    : transaction_(transaction), options_(options), findings_(transaction.record_count()) {
  if (!findings_.empty()) examine(1);
}

std::span<const Edit> Differ::edits(std::uint32_t record) const {
  const Finding& finding = findings_[record - 1];
  return std::span(edits_).subspan(finding.first_edit, finding.edit_count);
}

bool Differ::serves_for(WriteOptions other) const {
  return !depends_on_options_ ||
         (other.cosmetic == options_.cosmetic && other.unverified == options_.unverified);
}

void Differ::examine(std::uint32_t number) {
  const Record& record = transaction_.record(number);
  Finding& finding = findings_[number - 1];
  finding.changed = examine_children(record);
  const NodeKind kind = kind_of(*record.node);
  if (kind == NodeKind::list || kind == NodeKind::map) {
    finding.first_edit = static_cast<std::uint32_t>(edits_.size());
    kind == NodeKind::list ? find_list_edits(record) : find_dictionary_edits(record);
    finding.edit_count = static_cast<std::uint32_t>(edits_.size()) - finding.first_edit;
    finding.changed = finding.edit_count != 0;
  } else if (record.saved && kind == NodeKind::value) {
    finding.changed = value_differs(record);
  } else if (record.saved) {
    finding.replaced = slot_differs(record);
    finding.changed = finding.replaced;
  }
}

bool Differ::examine_children(const Record& record) {
  bool any_changed = false;
  for (std::uint32_t number = record.first_child; number != 0;) {
    const Record& child = transaction_.record(number);
    if (child.node->tw_parent == record.node && takes_in(*child.node)) examine(number);
    any_changed = any_changed || changed(number);
    number = child.next_sibling;
  }
  return any_changed;
}

bool Differ::takes_in(const Node& child) {
  if (kind_of(*child.tw_parent) != NodeKind::object) return true;
  const FieldUse use = declaration_of(child).use;
  if (use == FieldUse::normal) return true;
  depends_on_options_ = true;
  return use == FieldUse::cosmetic ? options_.cosmetic : options_.unverified;
}

bool Differ::value_differs(const Record& record) {
  if (!has_no_fields(*record.node)) depends_on_options_ = true;
  return !same_value(*record.old_value.get(), *record.node, options_);
}

bool Differ::slot_differs(const Record& record) {
  const Node* child = static_cast<const Slot*>(record.node)->child;
  if (child == nullptr || record.old_child == nullptr) return child != record.old_child;
  depends_on_options_ = true;
  return fingerprint(*record.old_child, options_) != fingerprint(*child, options_);
}

void Differ::find_list_edits(const Record& record) {
  if (record.saved) find_rearrangement(record);
  const auto first_change = static_cast<std::ptrdiff_t>(edits_.size());
  for (std::uint32_t number = record.first_child; number != 0;) {
    const Record& child = transaction_.record(number);
    if (changed(number)) edits_.push_back({.index = child.node->tw_index, .item = child.node});
    number = child.next_sibling;
  }
  std::ranges::sort(edits_.begin() + first_change, edits_.end(), {}, &Edit::index);
}

void Differ::find_rearrangement(const Record& record) {
  const auto& list = static_cast<const List&>(*record.node);
  std::span<const ListItem> old_reversed = record.old_tail;
  std::span<const ListItem> current = std::span(list.items).subspan(record.kept_count);
  std::size_t offset = record.kept_count;
  while (!old_reversed.empty() && !current.empty() && old_reversed.back().id == current[0].id) {
    old_reversed = old_reversed.first(old_reversed.size() - 1);
    current = current.subspan(1);
    ++offset;
  }
  while (!old_reversed.empty() && !current.empty() && old_reversed[0].id == current.back().id) {
    old_reversed = old_reversed.subspan(1);
    current = current.first(current.size() - 1);
  }

  const bool can_pair = !old_reversed.empty() && !current.empty();
  const bool all_by_value =
      list.tw_type->element().kind == NodeKind::value && current.size() <= shifted_value_limit;
  if (can_pair) depends_on_options_ = true;
  const auto plan_item = [&](const ListItem& item) {
    const bool survives = item.node->tw_parent == &list && item.id <= record.old_last_item_id;
    const bool by_value = !survives || (all_by_value && !changed(item.node->tw_record));
    return PlanItem{.key = can_pair && by_value ? fingerprint(*item.node, options_) : item.id,
                    .id = item.id,
                    .node = item.node};
  };
  Vector<PlanItem> before(old_reversed.size());
  Vector<PlanItem> after(current.size());
  std::ranges::transform(old_reversed, before.rbegin(), plan_item);
  std::ranges::transform(current, after.begin(), plan_item);
  plan_list(before, after, offset, edits_);
}

void Differ::find_dictionary_edits(const Record& record) {
  const auto first = static_cast<std::ptrdiff_t>(edits_.size());
  for (std::uint32_t number = record.first_child; number != 0;) {
    const Record& child = transaction_.record(number);
    const auto* entry = static_cast<const Entry*>(child.node);
    Edit edit{.item = entry->child, .entry = entry};
    if (child.saved && child.old_child == nullptr) edit.kind = Edit::Kind::added;
    if (entry->child == nullptr) {
      edit = {.kind = Edit::Kind::removed, .item = child.old_child, .entry = entry};
    }
    if (changed(number)) edits_.push_back(edit);
    number = child.next_sibling;
  }
  std::sort(edits_.begin() + first, edits_.end(), [](const Edit& left, const Edit& right) {
    if (left.kind != right.kind) return left.kind < right.kind;
    return key_less(left.entry->key(), right.entry->key());
  });
}

}  // namespace tw::modelling
