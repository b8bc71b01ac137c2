#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/state/diff.hpp>

namespace tw {
namespace {

bool is_short_number_list(const Json& value) {
  return value.is_array() && value.size() != 0 && value.size() <= 4 &&
         std::ranges::all_of(value.items(), &Json::is_number);
}

// Unlike `==`, this tells 0 from -0, as the hash does.
bool same_leaf(const Json& left, const Json& right) {
  if (left.is_array() && right.is_array()) {
    return std::ranges::equal(left.items(), right.items(), same_leaf);
  }
  if (!(left == right)) return false;
  return !left.is_number() || std::bit_cast<std::uint64_t>(left.as_double()) ==
                                  std::bit_cast<std::uint64_t>(right.as_double());
}

Json keys_of(const Json& object) {
  Json keys = Json::array();
  for (const JsonMember& member : object.members()) keys.push_back(member.key);
  return keys;
}

class Differ {
public:
  explicit Differ(std::size_t limit) : limit_(limit) {}

  void compare(const Json* before, const Json* after) {
    if (found_.size() >= limit_) return;
    const bool both = before != nullptr && after != nullptr;
    if (both && before->is_object() && after->is_object()) {
      compare_objects(*before, *after);
    } else if (both && before->is_array() && after->is_array() &&
               !(is_short_number_list(*before) && is_short_number_list(*after))) {
      compare_lists(before->items(), after->items());
    } else if (!both || !same_leaf(*before, *after)) {
      note(before, after);
    }
  }

  std::vector<FieldDifference> take() { return std::move(found_); }

private:
  void note(const Json* before, const Json* after) {
    FieldDifference& difference = found_.emplace_back(FieldDifference{.path = path_});
    if (before != nullptr) difference.before = *before;
    if (after != nullptr) difference.after = *after;
  }

  void compare_members(std::string_view key, const Json* before, const Json* after) {
    const std::size_t length = path_.size();
    append_key(path_, key);
    compare(before, after);
    path_.resize(length);
  }

  void compare_objects(const Json& before, const Json& after) {
    if (std::ranges::equal(before.members(), after.members(), {}, &JsonMember::key,
                           &JsonMember::key)) {
      for (std::size_t index = 0; index < before.size(); ++index) {
        const JsonMember& member = before.members()[index];
        compare_members(member.key, &member.value, &after.members()[index].value);
      }
      return;
    }
    const std::size_t found_count = found_.size();
    std::unordered_map<std::string_view, const Json*> unmatched;
    for (const JsonMember& member : after.members()) unmatched[member.key] = &member.value;
    for (const JsonMember& member : before.members()) {
      const auto match = unmatched.extract(member.key);
      compare_members(member.key, &member.value, match.empty() ? nullptr : match.mapped());
    }
    for (const JsonMember& member : after.members()) {
      if (unmatched.contains(member.key)) compare_members(member.key, nullptr, &member.value);
    }
    if (found_.size() == found_count) {
      found_.push_back({.path = path_, .before = keys_of(before), .after = keys_of(after)});
    }
  }

  void compare_lists(std::span<const Json> before, std::span<const Json> after) {
    const std::size_t length = path_.size();
    for (std::size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
      path_ += concat({'[', index, ']'});
      compare(index < before.size() ? &before[index] : nullptr,
              index < after.size() ? &after[index] : nullptr);
      path_.resize(length);
    }
  }

  std::size_t limit_;
  std::string path_;
  std::vector<FieldDifference> found_;
};

std::string brief(const std::optional<Json>& value) {
  if (!value) return "(absent)";
  std::string text = to_string(*value);
  std::size_t length = 160;
  if (text.size() <= length) return text;
  const auto continues_character = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
  };
  while (continues_character(text[length])) --length;
  return text.substr(0, length) + "...";
}

}  // namespace

std::vector<FieldDifference> diff_states(const Json& before, const Json& after, std::size_t limit) {
  Differ differ(limit);
  differ.compare(&before, &after);
  return differ.take();
}

std::string to_string(const FieldDifference& difference) {
  return concat({difference.path, ": ", brief(difference.before), " -> ", brief(difference.after)});
}

}  // namespace tw
