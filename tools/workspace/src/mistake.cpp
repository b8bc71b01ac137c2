#include "mistake.hpp"

namespace tw::editing {

void reject(std::string_view code, TextPieces message, std::string remedy) {
  throw Mistake{
      {.code = std::string(code), .message = concat(message), .remedy = std::move(remedy)}};
}

std::string choose_from(std::string_view wrong, std::span<const std::string_view> choices) {
  constexpr std::size_t max_listed = 40;
  if (choices.empty()) return "There are none.";
  const std::string_view nearest = nearest_name(wrong, choices);
  std::string text = nearest.empty() ? "" : concat({"Did you mean '", nearest, "'? "});
  for (std::size_t at = 0; at < std::min(choices.size(), max_listed); ++at) {
    text += concat({at == 0 ? "Allowed: " : ", ", choices[at]});
  }
  return text + (choices.size() > max_listed
                     ? concat({", and ", choices.size() - max_listed, " more."})
                     : ".");
}

std::vector<std::string_view> keys_of(const Json& object) {
  std::vector<std::string_view> keys;
  for (const JsonMember& member : object.members()) keys.emplace_back(member.key);
  return keys;
}

}  // namespace tw::editing
