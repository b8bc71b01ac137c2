#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mistake.hpp"
#include "value_path.hpp"

namespace tw::editing {

struct Finding {
  ValuePath path;
  Diagnostic diagnostic;
};

/// Goes through what a document says of an entity, with the game's schema in hand. It finds what is
/// wrong, and which texts are references.
class SchemaWalk {
public:
  /// `schema` is null if there is none. `declared_keys` is project.json's "keys", or null.
  SchemaWalk(const Json* schema, const Json* declared_keys)
      : schema_(schema), declared_keys_(declared_keys) {}

  /// `process_type` is the entity's once its prefabs are counted.
  void entity(Json& layer, const std::string& process_type);

  /// Each may change the text. A failure becomes a finding.
  std::function<Result<>(Json& id)> on_entity;
  std::function<Result<>(std::string_view kind, const std::string& name)> on_asset;
  std::vector<Finding> findings;

private:
  class Inside;

  void member(JsonMember& member, const std::string& process_type);
  void place(const std::string& key, Json& json);
  void process(Json& json, const std::string& inherited_type);
  void sprite(Json& json);
  void tags(Json& json);
  void named(std::string_view section, Json& json);
  void value(std::string_view type, Json& json);
  void container(std::string_view name, std::string_view inner_type, Json& json);
  void record(const Json& description, Json& json);
  void name(Json& json);

  /// Null, and reported, if the section has none of that name.
  const Json* listed(std::string_view section, std::string_view name);
  [[nodiscard]] std::string declared_type(const std::string& key) const;
  bool expect(bool holds, const Json& json, std::string_view expected);
  void report(std::string_view code, TextPieces message, std::string remedy = {});
  void report(const Result<>& outcome);

  const Json* schema_;
  const Json* declared_keys_;
  ValuePath path_;
};

/// Puts an entity's members in the order that files have them.
void sort_members(Json& layer);

}  // namespace tw::editing
