#include "layout.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <string>

#include <tickwork/json/json.hpp>
#include <tickwork/state/json_form.hpp>

#include "items.hpp"
#include "thunks.hpp"

namespace tw::lua {
namespace {

constexpr std::size_t max_type_count = 2048;
constexpr std::size_t max_process_type_count = 512;
constexpr std::size_t max_model_field_count = 256;
constexpr std::size_t max_model_count = 64;

template <class Head>
struct Headed {
  static const Layout& layout_of(const void* value) {
    return *static_cast<const Head*>(value)->layout;
  }
  static void* field(void* value, std::size_t index) {
    return static_cast<std::byte*>(value) + layout_of(value).offsets[index];
  }
  static const void* field(const void* value, std::size_t index) {
    return field(const_cast<void*>(value), index);
  }

  static Head* construct(const Layout& layout, void* place) {
    Head* head = ::new (place) Head();
    head->layout = &layout;
    for (std::size_t index = 0; index < layout.fields.size(); ++index) {
      const Type& type = layout.fields[index].type();
      type.construct(field(place, index));
      const void* initial = layout.plan.fields[index].initial.get();
      if (initial != nullptr) type.assign(field(place, index), initial);
    }
    return head;
  }
  static void destroy(void* value) {
    std::size_t index = 0;
    for (const Field& each : layout_of(value).fields) each.type().destroy(field(value, index++));
    static_cast<Head*>(value)->~Head();
  }
  static void assign(void* value, const void* source) {
    const std::vector<Field>& fields = layout_of(value).fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      fields[index].type().assign(field(value, index), field(source, index));
    }
  }
  static void hash(StateHasher& hasher, const void* value) {
    const std::vector<Field>& fields = layout_of(value).fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      const FieldUse use = fields[index].use;
      if (use == FieldUse::normal || (use == FieldUse::unverified && !hasher.verified_only())) {
        fields[index].type().hash(hasher, field(value, index));
      }
    }
  }

  /// Places the widest fields first, so that none is padded.
  static void describe(Layout& layout) {
    const auto alignment_of = [&](std::size_t index) {
      const std::size_t size_bytes = layout.fields[index].type().size_bytes;
      const bool is_plain = layout.plan.role == "message" && layout.plan.shape == Shape::record;
      return std::min<std::size_t>(size_bytes & (~size_bytes + 1), is_plain ? 8 : 16);
    };
    std::vector<std::size_t> order(layout.fields.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), alignment_of);

    const std::size_t widest = std::max<std::size_t>(order.empty() ? 1 : alignment_of(order[0]), 8);
    const auto aligned = [&](std::size_t bytes) { return (bytes + widest - 1) / widest * widest; };
    std::size_t end = aligned(sizeof(Head));
    layout.offsets.resize(order.size());
    for (const std::size_t index : order) {
      layout.offsets[index] = std::exchange(end, end + layout.fields[index].type().size_bytes);
    }
    layout.type.size_bytes = aligned(end);
    layout.type.destroy = &destroy;
    layout.type.assign = &assign;
    layout.type.hash = &hash;
    layout.type.fields = layout.fields;
    layout.type.field_address = &field;
  }

  static void stand_for_field(Layout& layout) {
    layout.type.kind = TypeKind::wrapper;
    layout.type.fields = {};
    layout.type.element = layout.fields[0].type;
    layout.type.unwrap = [](void* value) { return field(value, 0); };
  }
};

const Type& type_in(const Layout& layout) { return layout.type; }
const modelling::NodeType& node_in(const Layout& layout) { return layout.node; }
// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a root lasts as long as the program.
const modelling::RootType& same_root(const modelling::RootType& root) { return root; }

ProcessBase* make_process(const Layout& layout, void* place) {
  return Headed<ProcessHead>::construct(layout, place);
}

void make_value(const Layout& layout, void* place) {
  if (layout.plan.shape <= Shape::wrapper) {
    Headed<RecordHead>::construct(layout, place);
  } else if (layout.plan.shape == Shape::process) {
    make_process(layout, place);
  } else if (layout.node_ref != nullptr) {
    Headed<NodeHead>::construct(layout, place)->tw_type = &layout.node;
  } else {
    ::new (place) Items(layout.type);
  }
}

modelling::Node* make_node(const Layout& layout) {
  return static_cast<NodeHead*>(Value(layout.type).release());
}

struct ScriptModel final : modelling::ModelBase {
  ScriptModel(const Layout& layout, World* world)
      : ModelBase(layout.root, modelling::LooseNode(make_node(layout)), world) {}
};

modelling::ModelBase* make_model(const Layout& layout, World* world) {
  return world_new<ScriptModel>(layout, world);
}

void describe_node(Layout& layout) {
  using modelling::Node;
  Headed<NodeHead>::describe(layout);
  layout.node_ref = Thunks<&node_in, max_model_field_count>::bind(layout, "fields of models");
  modelling::NodeType& node = layout.node;
  node.type = layout.ref;
  node.create = Thunks<&make_node, max_model_field_count>::bind(layout, "fields of models");
  node.self = [](Node* each) -> void* { return static_cast<NodeHead*>(each); };
  node.node = [](void* self) -> Node* { return static_cast<NodeHead*>(self); };
  node.clone = [](const Node& original) -> Node* {
    const auto& head = static_cast<const NodeHead&>(original);
    Value copy(head.layout->type);
    Headed<NodeHead>::assign(copy.get(), &head);
    return static_cast<NodeHead*>(copy.release());
  };
  node.destroy = [](Node* each) {
    auto* head = static_cast<NodeHead*>(each);
    const std::size_t size_bytes = head->layout->type.size_bytes;
    Headed<NodeHead>::destroy(head);
    detail::free_anywhere(head, size_bytes);
  };
}

void describe_tracked(Layout& layout) {
  using modelling::Node;
  describe_node(layout);
  Headed<NodeHead>::stand_for_field(layout);
  layout.node.kind = modelling::NodeKind::value;
  layout.node.swap = [](Node& left, Node& right) {
    const modelling::LooseNode held = modelling::clone_node(&left);
    Headed<NodeHead>::assign(static_cast<NodeHead*>(&left), static_cast<NodeHead*>(&right));
    Headed<NodeHead>::assign(static_cast<NodeHead*>(&right), static_cast<NodeHead*>(held.get()));
  };
}

void describe_model(Layout& layout) {
  describe_node(layout);
  layout.node.kind = modelling::NodeKind::object;
  layout.node.fields = layout.plan.nodes;
  layout.root = {.root = layout.node_ref,
                 .create = Thunks<&make_model, max_model_count>::bind(layout, "models"),
                 .destroy = [](modelling::ModelBase* model) {
                   world_delete(static_cast<ScriptModel*>(model));
                 }};
}

void describe_layout(Layout& layout) {
  const LayoutPlan& plan = layout.plan;
  for (const FieldPlan& field : plan.fields) {
    layout.fields.push_back({.name = field.name, .type = field.type, .use = field.use});
  }
  layout.type.name = Name::intern(plan.name).text();
  layout.plan.name = layout.type.name;
  layout.plan.role = Name::intern(plan.role).text();
  layout.ref = Thunks<&type_in, max_type_count>::bind(layout, "types");
  layout.type.construct = Thunks<&make_value, max_type_count>::bind(layout, "types");
  if (plan.shape == Shape::record) {
    Headed<RecordHead>::describe(layout);
  } else if (plan.shape == Shape::wrapper) {
    Headed<RecordHead>::describe(layout);
    Headed<RecordHead>::stand_for_field(layout);
  } else if (plan.shape == Shape::process) {
    Headed<ProcessHead>::describe(layout);
    layout.construct_process =
        Thunks<&make_process, max_process_type_count>::bind(layout, "processes");
  } else if (plan.shape == Shape::model) {
    describe_model(layout);
  } else if (plan.shape == Shape::tracked) {
    describe_tracked(layout);
  } else {
    layout.type.key = plan.key;
    layout.type.element = plan.element;
    layout.type.kind = plan.shape == Shape::list ? TypeKind::list : TypeKind::optional;
    if (plan.shape == Shape::map) layout.type.kind = TypeKind::map;
    Items::describe(layout.type);
  }
}

std::string signature_of(const LayoutPlan& plan) {
  const auto identity = [](TypeRef type) {
    return reinterpret_cast<std::uintptr_t>(type != nullptr ? &type() : nullptr);
  };
  std::string signature = concat({static_cast<int>(plan.shape), ' ', plan.role, ' ', plan.name, ' ',
                                  identity(plan.key), ' ', identity(plan.element)});
  for (const FieldPlan& field : plan.fields) {
    const void* initial = field.initial.get();
    signature += concat({' ', name_id(field.name), ' ', identity(field.type), ' ',
                         static_cast<int>(field.use), ' ',
                         initial != nullptr ? hash_json(to_json(field.type(), initial)) : 0});
  }
  return signature;
}

}  // namespace

const Layout& layout_for(LayoutPlan plan) {
  static auto* const layouts = new std::map<std::string, std::unique_ptr<Layout>>;
  const std::string signature = signature_of(plan);
  if (const auto known = layouts->find(signature); known != layouts->end()) return *known->second;

  auto layout = std::make_unique<Layout>();
  layout->plan = std::move(plan);
  describe_layout(*layout);
  return *layouts->emplace(signature, std::move(layout)).first->second;
}

const Layout& model_layout_for(std::string_view name, std::vector<FieldPlan> fields) {
  LayoutPlan root{.shape = Shape::model, .name = name};
  for (FieldPlan& field : fields) {
    LayoutPlan tracked{.shape = Shape::tracked, .name = "Tracked"};
    tracked.fields.push_back(
        {.name = "value", .type = field.type, .initial = std::move(field.initial)});
    const Layout& made = layout_for(std::move(tracked));
    root.fields.push_back({.name = field.name, .type = made.ref, .use = field.use});
    root.nodes.push_back(made.node_ref);
  }
  return layout_for(std::move(root));
}

RootRef root_ref_for(const modelling::RootType& root) {
  static auto* const refs = new std::map<const modelling::RootType*, RootRef>;
  RootRef& ref = (*refs)[&root];
  if (ref == nullptr) ref = Thunks<&same_root, max_model_count>::bind(root, "models");
  return ref;
}

const ProcessHead* as_script_process(const ProcessBase& process) {
  const bool is_script = process.type().fields().destroy == &Headed<ProcessHead>::destroy;
  return is_script ? static_cast<const ProcessHead*>(&process) : nullptr;
}

}  // namespace tw::lua
