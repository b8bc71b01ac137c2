#include <tickwork/core/text.hpp>
#include <tickwork/project/common_values.hpp>

namespace tw {
namespace {

constexpr int current_format = 1;

Result<Name> to_name(std::string_view text, std::string_view what, const JsonPosition& position) {
  if (!text.empty() && text.find('\0') == std::string_view::npos) return Name::intern(text);
  return failure({.code = "project.bad_name",
                  .message = concat({"a name in '", what, "' is empty, or holds \\u0000"}),
                  .remedy = "Give it a name.",
                  .place = position.place()});
}

}  // namespace

bool read_format(ObjectReader& file, Diagnostics& problems) {
  const int format = file.integer("format", current_format, 1, INT32_MAX);
  if (format <= current_format) return true;
  problems.push_back(error_at(*file.optional("format"), "project.newer_format",
                              concat({"the file has format ", format,
                                      ", and this Tickwork reads formats up to ", current_format}),
                              "Use a newer Tickwork."));
  return false;
}

Result<> read_ints(const Json& value, std::string_view what, std::string_view shape, int min,
                   int max, std::span<int> numbers) {
  if (value.items().size() != numbers.size()) {
    return failure(wrong_type(value, what, concat({numbers.size(), " whole numbers, ", shape})));
  }
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const auto number = read_int(value.at(index), what, min, max);
    if (!number) return failure(number.error());
    numbers[index] = static_cast<int>(*number);
  }
  return {};
}

Result<Name> read_name(const Json& value, std::string_view what) {
  const auto text = read_string(value, what);
  return text ? to_name(*text, what, value.position()) : failure(text.error());
}

Result<Name> read_name(const JsonMember& member, std::string_view what) {
  return to_name(member.key, what, member.key_position);
}

}  // namespace tw
