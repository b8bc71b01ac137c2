#include <tickwork/core/text.hpp>
#include <tickwork/editor_play/answers.hpp>
#include <tickwork/json/json_writer.hpp>

namespace tw::editor {
namespace {

constexpr std::size_t brief_bytes = 120;

void append_brief(std::string& text, const Json& value) {
  if (!value.is_array() && !value.is_object()) {
    text += to_string(value);
    return;
  }
  text += value.is_array() ? '[' : '{';
  for (std::size_t index = 0; index < value.size() && text.size() <= brief_bytes; ++index) {
    if (index > 0) text += ", ";
    if (value.is_object()) text.append(value.members()[index].key) += ": ";
    append_brief(text, value.is_array() ? value.items()[index] : value.members()[index].value);
  }
  text += value.is_array() ? ']' : '}';
}

}  // namespace

std::string brief(const Json* value) {
  if (value == nullptr) return "(none)";
  std::string text;
  append_brief(text, *value);
  if (text.size() <= brief_bytes) return text;
  std::size_t cut = brief_bytes;
  while ((static_cast<unsigned char>(text[cut]) & 0xc0U) == 0x80U) --cut;
  return text.substr(0, cut) + "…";
}

std::string text_of(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found != nullptr && found->is_string() ? found->as_string() : "";
}

std::int64_t number_of(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found != nullptr && found->fits_int64() ? found->as_int64() : 0;
}

std::span<const Json> items_of(const Json& object, std::string_view key) {
  const Json* found = object.find(key);
  return found != nullptr ? found->items() : std::span<const Json>();
}

}  // namespace tw::editor
