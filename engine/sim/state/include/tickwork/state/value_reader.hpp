#pragma once

#include <cstdint>
#include <string_view>

#include <tickwork/core/diagnostic.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/state/describe_fwd.hpp>

namespace tw {

enum class UnknownFields : std::uint8_t {
  refuse,  ///< For what people type: a misspelt field is an error.
  ignore,  ///< For saves: the field has since been removed.
};

/// Reads declared state from JSON, and collects every problem with its place. A field that the JSON
/// leaves out keeps its value. It uses the heap only to report, so it is safe during a tick.
class ValueReader {
public:
  explicit ValueReader(UnknownFields unknown_fields = UnknownFields::refuse)
      : unknown_fields_(unknown_fields) {}
  /// Virtual so that a type's `tw_read` can look for a reader that knows more, such as a scene's.
  virtual ~ValueReader() = default;
  ValueReader(const ValueReader&) = delete;
  ValueReader& operator=(const ValueReader&) = delete;

  /// After a problem, the value is valid but only partly read. `label` names it in messages.
  void read(const Type& type, const Json& json, void* value, std::string_view label = {});

  template <class T>
  void read(const Json& json, T& value) {
    read(type_of<T>(), json, &value);
  }
  /// Reads the object's member, if it has one of that name.
  template <class T>
  void member(const Json& object, std::string_view name, T& value) {
    if (const Json* json = find(object, name)) read(type_of<T>(), *json, &value, name);
  }

  /// These two report it when the value is of another kind.
  [[nodiscard]] bool expect_object(const Json& json);
  [[nodiscard]] bool expect_array(const Json& json);
  void wrong_type(const Json& json, std::string_view expected);
  void error(const Json& at, std::string_view code, TextPieces message, TextPieces remedy = {});
  void report(Diagnostic diagnostic);

  [[nodiscard]] bool ok() const { return problems_.empty(); }
  /// The first hundred.
  [[nodiscard]] const Diagnostics& problems() const { return problems_; }
  [[nodiscard]] UnknownFields unknown_fields() const { return unknown_fields_; }
  /// What is being read: the nearest field's name.
  [[nodiscard]] std::string_view label() const { return label_; }

private:
  [[nodiscard]] static const Json* find(const Json& object, std::string_view name);

  UnknownFields unknown_fields_;
  std::string_view label_ = "value";
  Diagnostics problems_;
};

}  // namespace tw
