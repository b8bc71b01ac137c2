#include <climits>
#include <cmath>

#include <tickwork/files/path.hpp>
#include <tickwork/pack/cooked.hpp>

#include "malformed.hpp"

namespace tw {
namespace {

constexpr int max_cooked_json_depth = 256;

enum class JsonTag : std::uint8_t { null, no, yes, whole, negative, real, string, array, object };

void put_position(std::string& out, const JsonPosition& position) {
  put_varint(out, static_cast<std::uint64_t>(position.line));
  put_varint(out, static_cast<std::uint64_t>(position.column));
}

void put_json(std::string& out, const Json& value) {
  const auto tag = [&out](JsonTag which) { out.push_back(static_cast<char>(which)); };
  put_position(out, value.position());
  if (value.is_null()) {
    tag(JsonTag::null);
  } else if (value.is_bool()) {
    tag(value.as_bool() ? JsonTag::yes : JsonTag::no);
  } else if (value.is_integer() && value.fits_uint64()) {
    tag(JsonTag::whole);
    put_varint(out, value.as_uint64());
  } else if (value.is_integer()) {
    tag(JsonTag::negative);
    put_varint(out, ~static_cast<std::uint64_t>(value.as_int64()));
  } else if (value.is_number()) {
    tag(JsonTag::real);
    put_plain(out, value.as_double());
  } else if (value.is_string()) {
    tag(JsonTag::string);
    put_text(out, value.as_string());
  } else {
    tag(value.is_array() ? JsonTag::array : JsonTag::object);
    put_varint(out, value.size());
    for (const Json& item : value.items()) put_json(out, item);
    for (const JsonMember& member : value.members()) {
      put_text(out, member.key);
      put_position(out, member.key_position);
      put_json(out, member.value);
    }
  }
}

class CookedJsonReader {
public:
  CookedJsonReader(ByteCursor& cursor, std::string_view folder)
      : cursor_(cursor), file_(Name::intern(join_path(folder, cursor.text())).text().data()) {}

  Json read(int depth) {
    const JsonPosition position = read_position();
    Json value = read_value(depth);
    value.set_position(position);
    return value;
  }

private:
  JsonPosition read_position() {
    return {.file = file_,
            .line = static_cast<int>(cursor_.varint(INT_MAX)),
            .column = static_cast<int>(cursor_.varint(INT_MAX))};
  }

  Json read_value(int depth) {
    if (depth > max_cooked_json_depth) cursor_.refuse();
    switch (static_cast<JsonTag>(cursor_.varint(static_cast<unsigned>(JsonTag::object)))) {
      case JsonTag::null:
        break;
      case JsonTag::no:
        return false;
      case JsonTag::yes:
        return true;
      case JsonTag::whole:
        return cursor_.varint();
      case JsonTag::negative:
        return static_cast<std::int64_t>(~cursor_.varint(INT64_MAX));
      case JsonTag::real:
        return read_real();
      case JsonTag::string:
        return cursor_.text();
      case JsonTag::array:
        return read_array(depth);
      case JsonTag::object:
        return read_object(depth);
    }
    return nullptr;
  }

  Json read_real() {
    const auto number = cursor_.plain<double>();
    if (std::isfinite(number)) return number;
    cursor_.refuse();
    return nullptr;
  }

  Json read_array(int depth) {
    Json array = Json::array();
    for (std::size_t left = cursor_.count(); left != 0 && cursor_.ok(); --left) {
      array.push_back(read(depth + 1));
    }
    return array;
  }

  Json read_object(int depth) {
    Json object = Json::object();
    for (std::size_t left = cursor_.count(); left != 0 && cursor_.ok(); --left) {
      JsonMember member{.key = std::string(cursor_.text()), .key_position = read_position()};
      member.value = read(depth + 1);
      object.append(std::move(member));
    }
    return object;
  }

  ByteCursor& cursor_;
  const char* file_;
};

}  // namespace

std::string write_cooked_json(const Json& json, std::string_view file) {
  std::string out;
  put_text(out, file);
  put_json(out, json);
  return out;
}

Result<Json> read_cooked_json(std::string_view bytes, std::string_view folder) {
  ByteCursor cursor(bytes);
  Json json = CookedJsonReader(cursor, folder).read(0);
  return if_read_whole(cursor, "scene, prefab or data file", std::move(json));
}

}  // namespace tw
