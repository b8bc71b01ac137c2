#include "runtime.hpp"

#include <array>

#include <tickwork/process/describe_process.hpp>

#include "lifecycle.hpp"
#include "messaging.hpp"
#include "placement.hpp"
#include "run_pass.hpp"

namespace tw {
namespace detail {
namespace {

struct Bucket : ProcessBase {};

constexpr Handlers no_handlers = nullptr;
constexpr ProcessLists no_lists;

constexpr ProcessType plain_node_type{
    .name = type_name<Bucket>,
    .id = name_id(type_name<Bucket>),
    .fields = &type_of<Bucket>,
    .size_bytes = sizeof(Bucket),
    .default_mask = mask::container,
    .construct = [](void* place) -> ProcessBase* { return ::new (place) Bucket(); },
    .object = [](ProcessBase& process) -> void* { return &process; },
    .handlers = &no_handlers,
    .lists = &no_lists};

}  // namespace

const ProcessType& bucket_type() { return plain_node_type; }

Runtime::Runtime()
    : world(&tw::world()),
      slots(built_in_node_count + 1),
      passes{{.name = "scheduled", .phase = Phase::scheduled},
             {.name = "update", .phase = Phase::update},
             {.name = "fixed", .phase = Phase::fixed},
             {.name = "late", .phase = Phase::late}} {
  constexpr std::array<Name, built_in_node_count> names{"root",   "default", "entity",
                                                        "target", "camera",  "display"};
  for (std::uint32_t id = 1; id <= built_in_node_count; ++id) {
    Node* parent = id == bucket::root.id ? nullptr : &root();
    make_node(*this, bucket_type(), {.id = id, .generation = 1}, parent, mask::container).name =
        names[id - 1];
  }
  refresh_all_blocking(*this);
}

void Runtime::tw_phase(World& /*stepped*/, Phase phase) {
  for (std::size_t index = 0; index < passes.size(); ++index) {
    if (passes[index].phase == phase) run_pass(*this, index);
  }
  if (phase == Phase::messages) deliver_queue(*this);
  free_corpses(*this);
}

void delete_value(Runtime& runtime, TypeRef type, void* value) {
  if (value == nullptr) return;
  type().destroy(value);
  runtime.world->memory().free(value, type().size_bytes);
}

void* new_value(Runtime& runtime, const Type& type) {
  if (type.construct == nullptr) {
    fail("process.no_default", {type.name, " needs a default constructor"}, {}, {});
  }
  void* value = runtime.world->memory().allocate(type.size_bytes);
  type.construct(value);
  return value;
}

}  // namespace detail

ProcessHandle add_bucket(Name name, ProcessHandle parent, Mask mask) {
  return activate(detail::bucket_type(), {.parent = parent, .name = name, .mask = mask});
}

const ProcessType* find_process_type(std::string_view name) {
  const CatalogueEntry* entry = find_in_catalogue("process", name);
  return entry != nullptr ? static_cast<const ProcessType*>(entry->details) : nullptr;
}

}  // namespace tw
