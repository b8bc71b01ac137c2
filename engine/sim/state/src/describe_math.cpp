#include <array>
#include <optional>

#include <tickwork/json/json.hpp>
#include <tickwork/state/describe.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw::detail {
namespace {

template <class T>
void write_tuple(ValueWriter& writer, std::span<const T> numbers) {
  writer.begin_array(true);
  for (const T& number : numbers) writer.write(number);
  writer.end_array();
}

template <class T>
void read_tuple(ValueReader& reader, const Json& json, std::span<T> numbers) {
  if (!json.is_array() || json.size() != numbers.size()) {
    constexpr std::array forms{"a list of 2 numbers", "a list of 3 numbers", "a list of 4 numbers"};
    reader.wrong_type(json, forms.at(numbers.size() - 2));
    return;
  }
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    reader.read(json.at(index), numbers[index]);
  }
}

}  // namespace

void write_numbers(ValueWriter& writer, std::span<const float> numbers) {
  write_tuple(writer, numbers);
}

void write_numbers(ValueWriter& writer, std::span<const std::int32_t> numbers) {
  write_tuple(writer, numbers);
}

void read_numbers(ValueReader& reader, const Json& json, std::span<float> numbers) {
  read_tuple(reader, json, numbers);
}

void read_numbers(ValueReader& reader, const Json& json, std::span<std::int32_t> numbers) {
  read_tuple(reader, json, numbers);
}

void read_color(ValueReader& reader, const Json& json, void* color) {
  std::optional<Color> parsed;
  if (json.is_string()) parsed = parse_color(json.as_string());
  if (json.is_array() && (json.size() == 3 || json.size() == 4)) {
    std::array<float, 4> parts{1, 1, 1, 1};
    read_tuple(reader, json, std::span(parts).first(json.size()));
    parsed = std::bit_cast<Color>(parts);
  }
  if (parsed) {
    *static_cast<Color*>(color) = *parsed;
  } else {
    reader.wrong_type(json, "a colour, such as \"#ff8800\" or [1, 0.5, 0]");
  }
}

}  // namespace tw::detail
