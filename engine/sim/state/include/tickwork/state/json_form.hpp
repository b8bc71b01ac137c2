#pragma once

#include <string>
#include <vector>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/state/describe.hpp>
#include <tickwork/state/value_reader.hpp>
#include <tickwork/state/value_writer.hpp>

// Declared state as JSON. All of this uses the heap: it is for tools, tests and views.

namespace tw {

/// Streams values into JSON text.
class JsonTextWriter final : public ValueWriter {
public:
  explicit JsonTextWriter(JsonWriter& out, WriteOptions options = {})
      : ValueWriter(options), out_(out) {}

  void begin_object() override { out_.begin_object(); }
  void key(std::string_view name) override { out_.key(name); }
  void end_object() override { out_.end_object(); }
  void begin_array(bool compact) override { out_.begin_array(compact); }
  void end_array() override { out_.end_array(); }
  void null() override { out_.null(); }
  void boolean(bool value) override { out_.value(value); }
  void integer(std::int64_t value) override { out_.value(value); }
  void unsigned_integer(std::uint64_t value) override { out_.value(value); }
  void real32(float value) override { out_.value(value); }
  void real64(double value) override { out_.value(value); }
  void text(std::string_view value) override { out_.value(value); }

private:
  JsonWriter& out_;
};

/// Builds the tree that parsing `JsonTextWriter`'s text would give.
class JsonTreeWriter final : public ValueWriter {
public:
  explicit JsonTreeWriter(WriteOptions options = {}) : ValueWriter(options) {}

  void begin_object() override;
  void key(std::string_view name) override { key_ = name; }
  void end_object() override { open_.pop_back(); }
  void begin_array(bool compact) override;
  void end_array() override { open_.pop_back(); }
  void null() override { add(nullptr); }
  void boolean(bool value) override { add(value); }
  void integer(std::int64_t value) override { add(value); }
  void unsigned_integer(std::uint64_t value) override { add(value); }
  void real32(float value) override;
  void real64(double value) override;
  void text(std::string_view value) override { add(value); }

  [[nodiscard]] Json take() { return std::move(root_); }

private:
  Json& add(Json value);

  Json root_;
  std::vector<Json*> open_;
  std::string key_;
};

[[nodiscard]] Json to_json(const Type& type, const void* value, WriteOptions options = {});

template <class T>
[[nodiscard]] Json to_json(const T& value, WriteOptions options = {}) {
  return to_json(type_of<T>(), &value, options);
}

/// Gives the first problem, if there is any.
template <class T>
[[nodiscard]] Result<T> from_json(const Json& json,
                                  UnknownFields unknown_fields = UnknownFields::refuse) {
  ValueReader reader(unknown_fields);
  T value{};
  reader.read(json, value);
  if (!reader.ok()) return failure(reader.problems().front());
  return value;
}

}  // namespace tw
