#include <limits>
#include <utility>

#include <tickwork/state/json_form.hpp>

namespace tw {
namespace {

template <class Real>
Json real_as_json(Real value) {
  if (value > std::numeric_limits<Real>::max()) return "inf";
  if (value < std::numeric_limits<Real>::lowest()) return "-inf";
  if (__builtin_isnan(value)) return "nan";
  return value;
}

}  // namespace

Json& JsonTreeWriter::add(Json value) {
  if (open_.empty()) return root_ = std::move(value);
  Json& parent = *open_.back();
  if (parent.is_array()) return parent.push_back(std::move(value));
  parent.append({.key = std::move(key_), .value = std::move(value)});
  return parent.members().back().value;
}

void JsonTreeWriter::begin_object() { open_.push_back(&add(Json::object())); }

void JsonTreeWriter::begin_array(bool /*compact*/) { open_.push_back(&add(Json::array())); }

void JsonTreeWriter::real32(float value) { add(real_as_json(value)); }

void JsonTreeWriter::real64(double value) { add(real_as_json(value)); }

Json to_json(const Type& type, const void* value, WriteOptions options) {
  JsonTreeWriter writer(options);
  writer.write(type, value);
  return writer.take();
}

}  // namespace tw
