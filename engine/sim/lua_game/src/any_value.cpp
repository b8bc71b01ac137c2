#include <tickwork/lua_game/lua_game.hpp>
#include <tickwork/state/value_writer.hpp>

namespace tw::lua {

void write_any_value(ValueWriter& writer, const Json& value) {
  if (value.is_object()) {
    writer.begin_object();
    for (const JsonMember& member : value.members()) {
      writer.key(member.key);
      write_any_value(writer, member.value);
    }
    writer.end_object();
  } else if (value.is_array()) {
    writer.begin_array(true);
    for (const Json& item : value.items()) write_any_value(writer, item);
    writer.end_array();
  } else if (value.is_string()) {
    writer.text(value.as_string());
  } else if (value.is_bool()) {
    writer.boolean(value.as_bool());
  } else if (value.fits_int64()) {
    writer.integer(value.as_int64());
  } else if (value.is_number()) {
    writer.real64(value.as_double());
  } else {
    writer.null();
  }
}

}  // namespace tw::lua
