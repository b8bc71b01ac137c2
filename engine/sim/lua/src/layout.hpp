// The types that scripts declare, described as C++ types are.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <tickwork/model/model.hpp>
#include <tickwork/process/process_base.hpp>
#include <tickwork/state/describe.hpp>

#include "value.hpp"

namespace tw::lua {

class Code;

enum class Shape : std::uint8_t { record, wrapper, process, model, tracked, list, optional, map };

struct FieldPlan {
  std::string_view name;  ///< It must last as long as the program.
  TypeRef type = nullptr;
  FieldUse use = FieldUse::normal;
  Value initial;  ///< On the heap. Empty for what its type starts as.
};

struct LayoutPlan {
  Shape shape = Shape::record;
  std::string_view name;
  /// Tells apart two declarations of one name, such as a message and a behaviour.
  std::string_view role;
  std::vector<FieldPlan> fields;
  TypeRef key = nullptr;
  TypeRef element = nullptr;
  std::vector<modelling::NodeTypeRef> nodes;  ///< Of a model's fields.
};

/// It is never freed, so what a reload has left behind stays safe to read and destroy.
struct Layout {
  LayoutPlan plan;
  Type type;
  TypeRef ref = nullptr;
  std::vector<Field> fields;
  std::vector<std::size_t> offsets;

  ProcessBase* (*construct_process)(void* place) = nullptr;
  modelling::NodeType node;
  modelling::NodeTypeRef node_ref = nullptr;
  modelling::RootType root;
};

// A value starts with one of these, so that one function can serve every layout.

struct RecordHead {
  const Layout* layout = nullptr;
};
struct ProcessHead final : ProcessBase {
  Code* first_code = nullptr;
  const Layout* layout = nullptr;
};
struct NodeHead : modelling::Node {
  const Layout* layout = nullptr;
};

/// Gives the same one for the same plan, so a reload makes only what has changed.
[[nodiscard]] const Layout& layout_for(LayoutPlan plan);
[[nodiscard]] const Layout& model_layout_for(std::string_view name, std::vector<FieldPlan> fields);

using RootRef = const modelling::RootType& (*)();
/// A function that gives the root, as a command's type needs.
[[nodiscard]] RootRef root_ref_for(const modelling::RootType& root);

/// Null if it is written in C++.
[[nodiscard]] const ProcessHead* as_script_process(const ProcessBase& process);

}  // namespace tw::lua
