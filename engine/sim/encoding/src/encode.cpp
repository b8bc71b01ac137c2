#include <bit>

#include <tickwork/encoding/binary.hpp>

namespace tw {
namespace {

void write_json_real(ValueWriter& writer, const Json& value) {
  const float narrow = value.as_float();
  const bool fits =
      __builtin_isfinite(narrow) != 0 && std::bit_cast<std::uint64_t>(Json(narrow).as_double()) ==
                                             std::bit_cast<std::uint64_t>(value.as_double());
  fits ? writer.real32(narrow) : writer.real64(value.as_double());
}

}  // namespace

void write_json(ValueWriter& writer, const Json& value) {
  switch (value.kind()) {
    case Json::Kind::null:
      writer.null();
      break;
    case Json::Kind::boolean:
      writer.boolean(value.as_bool());
      break;
    case Json::Kind::integer:
      value.fits_int64() ? writer.integer(value.as_int64())
                         : writer.unsigned_integer(value.as_uint64());
      break;
    case Json::Kind::real:
      write_json_real(writer, value);
      break;
    case Json::Kind::string:
      writer.text(value.as_string());
      break;
    case Json::Kind::array:
      writer.begin_array(false);
      for (const Json& item : value.items()) write_json(writer, item);
      writer.end_array();
      break;
    case Json::Kind::object:
      writer.begin_object();
      for (const JsonMember& member : value.members()) {
        writer.key(member.key);
        write_json(writer, member.value);
      }
      writer.end_object();
      break;
  }
}

std::vector<std::byte> encode_binary(const Json& value) {
  BinaryWriter writer;
  write_json(writer, value);
  return {writer.bytes().begin(), writer.bytes().end()};
}

}  // namespace tw
