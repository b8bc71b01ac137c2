#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <tickwork/json/json.hpp>

// What an inspector shows and what its controls do, with no widget in it. A form changes nothing:
// it gives operations for the authoring service.

namespace tw::editor {

enum class FieldKind : std::uint8_t {
  flag,
  integer,
  layers,  ///< A mask of 32 bits.
  number,
  numbers,  ///< A vector, a rectangle or a quaternion.
  color,
  text,
  choice,   ///< One of `choices`.
  names,    ///< Any of `choices`.
  entity,   ///< An ID, or null.
  asset,    ///< The name of an asset of `asset_kind`.
  record,   ///< Has `children`, like the next two.
  list,     ///< Grows by `blank`.
  map,      ///< Grows by `blank`, under a name.
  absent,   ///< An optional value that is not there. `blank` makes it.
  json,     ///< No control fits what is written, so it is edited as JSON.
  unknown,  ///< The schema does not know it. It is kept, and can only be removed.
  dropped,  ///< The prefab has it, and this instance does not.
};

enum class FieldOrigin : std::uint8_t {
  unset,       ///< No file says, so it is the type's default.
  inherited,   ///< From a prefab.
  own,         ///< Written here.
  overriding,  ///< Written on an instance, where it can be applied or reverted.
};

struct FormField {
  FieldKind kind = FieldKind::json;
  std::string label;
  std::string key;   ///< In its parent. An item of a list has none.
  std::string path;  ///< As operations spell it.
  std::string type;
  std::string help;
  Json value;
  FieldOrigin origin = FieldOrigin::unset;
  /// Bit N: the selection differs in number or layer N. Any other kind of value uses bit 0.
  unsigned mixed = 0;
  bool is_removable = false;
  bool is_required = false;  ///< For `asset`: the scene does not load while it is empty.
  bool is_angle = false;     ///< Stored in radians, and shown in degrees.
  bool is_whole = false;     ///< For `numbers`.
  double minimum = -std::numeric_limits<double>::infinity();
  double maximum = std::numeric_limits<double>::infinity();
  std::vector<std::string> choices;
  std::string asset_kind;
  Json blank;
  std::vector<FormField> children;
};

/// Something that an entity does not have yet.
struct FormAddition {
  std::string group;  ///< "Members", "Installers", "Behaviours", "Values", "Processes", "Proxies".
  std::string label;
  std::string path;
  Json value;
};

/// An entity, or a plain document, as the service's `read` gives it.
struct FormSubject {
  std::string document;
  std::string entity;  ///< Empty for a prefab's root, and for a plain document.
  Json own = Json::object();
  Json effective;         ///< Null unless it comes from a prefab.
  bool exists = true;     ///< False for a settings file that the first edit must create.
  bool is_in_3d = false;  ///< How to show a place that nothing in the entity decides.
};

class Form {
public:
  /// `schema` is null if the game has never compiled. `declared_keys` is project.json's "keys".
  [[nodiscard]] static Form of_entity(FormSubject subject, const Json& schema,
                                      const Json& declared_keys);
  /// project.json, import settings, a sheet or other JSON. `importer` is that of the asset that
  /// the document is, or whose settings it holds.
  [[nodiscard]] static Form of_document(FormSubject subject, std::string_view importer);

  [[nodiscard]] const FormSubject& subject() const { return subject_; }
  [[nodiscard]] const std::vector<FormField>& fields() const { return fields_; }
  [[nodiscard]] const std::vector<FormAddition>& additions() const { return additions_; }
  /// Null if there is none.
  [[nodiscard]] const FormField* find(std::string_view path) const;

  /// Keeps only the fields that `other` has too, and marks those whose values differ.
  void intersect(const Form& other);

  /// These give one operation, or null if there is nothing to do.
  [[nodiscard]] Json set(std::string_view path, Json value) const;
  [[nodiscard]] Json change(std::string_view path, const std::function<void(Json&)>& how) const;
  /// Puts a name in a field of the kind `names`, or takes it out.
  [[nodiscard]] Json include_name(std::string_view path, const std::string& name,
                                  bool is_included) const;
  /// Adds `blank` to a list, or to a map under `key`.
  [[nodiscard]] Json grow(std::string_view path, std::string_view key = {}) const;
  [[nodiscard]] Json add(const FormAddition& addition) const;
  [[nodiscard]] Json remove(std::string_view path) const;
  /// Back to the prefab's value, or else the default. With no path, all of an instance's overrides.
  [[nodiscard]] Json reset(std::string_view path) const;
  /// Moves an override into the prefab. With no path, all of them.
  [[nodiscard]] Json apply(std::string_view path) const;

private:
  using Chain = std::vector<const FormField*>;

  explicit Form(FormSubject subject) : subject_(std::move(subject)) {}

  /// From a top field down to this one. Empty if there is none.
  [[nodiscard]] Chain chain_to(std::string_view path) const;
  [[nodiscard]] Json operation(std::string_view name, std::string_view path) const;
  [[nodiscard]] Json write(const Chain& chain, Json value) const;

  FormSubject subject_;
  std::vector<FormField> fields_;
  std::vector<FormAddition> additions_;
};

/// `path`, one key further.
[[nodiscard]] std::string path_with(std::string path, std::string_view key);
/// "max_speed" becomes "Max speed".
[[nodiscard]] std::string label_of(std::string_view key);
/// Whether the assets of this importer are JSON that `Form::of_document` can edit.
[[nodiscard]] bool is_edited_as_form(std::string_view importer);
[[nodiscard]] bool has_import_settings(std::string_view importer);

}  // namespace tw::editor
