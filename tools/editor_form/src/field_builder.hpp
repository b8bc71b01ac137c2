#pragma once

#include <string>
#include <string_view>

#include <tickwork/editor_form/form.hpp>

namespace tw::editor {

/// What each layer says of one value. Any may be null.
struct ValueLayers {
  const Json* own = nullptr;
  const Json* effective = nullptr;
  const Json* preset = nullptr;

  [[nodiscard]] ValueLayers member(std::string_view key) const;
  [[nodiscard]] const Json* written() const { return effective != nullptr ? effective : own; }
};

/// Makes fields from types as the schema spells them. A field's description may also give `help`,
/// `min`, `max`, `asset` and `angle`, and a type's may give `blank`, or `is` for another type's
/// controls. The type "any" is guessed from the value.
class FieldBuilder {
public:
  FieldBuilder(const Json& types, bool is_instance) : types_(types), is_instance_(is_instance) {}

  [[nodiscard]] FormField build(std::string_view parent_path, std::string_view key,
                                std::string_view type, const ValueLayers& layers,
                                const Json& description = {}) const;
  /// A field of this kind, with all but what depends on its type.
  [[nodiscard]] FormField start(FieldKind kind, std::string_view parent_path, std::string_view key,
                                const ValueLayers& layers) const;
  /// The value that a new one of this type starts with.
  [[nodiscard]] Json blank_of(std::string_view type) const;

private:
  void fill(FormField& field, std::string_view type, const ValueLayers& layers) const;
  void fill_record(FormField& field, const Json& record, ValueLayers layers) const;
  void fill_list(FormField& field, std::string_view item_type) const;
  void fill_map(FormField& field, std::string_view value_type, const ValueLayers& layers) const;

  const Json& types_;
  bool is_instance_;
};

}  // namespace tw::editor
