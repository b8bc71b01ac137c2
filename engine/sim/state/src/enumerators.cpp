#include <cstddef>
#include <string_view>

#include <tickwork/state/type.hpp>

namespace tw {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// An item is "Scope::name", or "(Scope)3" when the value has no name.
std::string_view name_in_item(std::string_view item) {
  const std::size_t mark = item.find_last_of(":) ");
  std::string_view name = mark == std::string_view::npos ? item : item.substr(mark + 1);
  if (name.ends_with('_')) name.remove_suffix(1);  // So that a keyword can be a name in files.
  return name.empty() || is_digit(name.front()) || name.front() == '\'' ? std::string_view() : name;
}

}  // namespace

// The listing ends "Values = <A::x, (A)1>]" from Clang, and "Values = {A::x, (A)1}]" from GCC.
std::string_view enumerator_name(const Type& type, std::int64_t value) {
  if (type.enumerator_listing == nullptr || value < 0 || value >= named_enumerator_limit) return {};
  constexpr std::string_view opening = "Values = ";
  std::string_view listing = type.enumerator_listing();
  listing.remove_prefix(listing.find(opening) + opening.size() + 1);
  listing.remove_suffix(2);

  std::size_t item_begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at < listing.size(); ++at) {
    const char letter = listing[at];
    if (letter == '(' || letter == '<') ++depth;
    if (letter == ')' || letter == '>') --depth;
    if (letter != ',' || depth != 0) continue;
    if (value-- == 0) return name_in_item(listing.substr(item_begin, at - item_begin));
    item_begin = at + 1;
  }
  return name_in_item(listing.substr(item_begin));
}

}  // namespace tw
