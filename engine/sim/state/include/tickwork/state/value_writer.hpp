#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/state/describe_fwd.hpp>

namespace tw {

struct WriteOptions {
  bool cosmetic = true;    ///< Write the fields marked `cosmetic`.
  bool unverified = true;  ///< Write the fields marked `unverified`.
  /// Write a record's fields in the order of their names, not of their declaration.
  bool sorted = false;
};

/// Receives declared state as a stream of JSON-like values. Each format derives from it.
class ValueWriter {
public:
  explicit ValueWriter(WriteOptions options = {}) : options_(options) {}
  virtual ~ValueWriter() = default;
  ValueWriter(const ValueWriter&) = delete;
  ValueWriter& operator=(const ValueWriter&) = delete;

  virtual void begin_object() = 0;
  virtual void key(std::string_view name) = 0;
  virtual void end_object() = 0;
  /// `compact` hints that the list is best shown on one line.
  virtual void begin_array(bool compact) = 0;
  virtual void end_array() = 0;
  virtual void null() = 0;
  virtual void boolean(bool value) = 0;
  virtual void integer(std::int64_t value) = 0;
  virtual void unsigned_integer(std::uint64_t value) = 0;
  virtual void real32(float value) = 0;
  virtual void real64(double value) = 0;
  virtual void text(std::string_view value) = 0;

  void write(const Type& type, const void* value);
  /// A record's fields as members of the object that is open.
  void write_fields(const Type& type, const void* record);

  template <class T>
  void write(const T& value) {
    write(type_of<T>(), &value);
  }
  template <class T>
  void member(std::string_view name, const T& value) {
    key(name);
    write(value);
  }

  [[nodiscard]] const WriteOptions& options() const { return options_; }

private:
  WriteOptions options_;
};

}  // namespace tw
