#include <utility>

#include <tickwork/core/fault.hpp>
#include <tickwork/model/model.hpp>

#include "core.hpp"
#include "form.hpp"
#include "patch.hpp"

namespace tw::modelling {

// The model's own two commands. A subscriber sees their names as the cause.

struct ApplyChanges {
  const Json* json = nullptr;
  ValueReader* reader = nullptr;
  TW_FIELDS()

  void apply(Node& root) const { apply_diff(*reader, *json, root); }
};

struct Load {
  const Json* json = nullptr;
  ValueReader* reader = nullptr;
  TW_FIELDS()

  void apply(Node& root) const {
    const LooseNode loaded(root.tw_type->create());
    read_object(*reader, *json, *loaded.get());
    if (reader->ok()) overwrite(root, *loaded.get());
  }
};

namespace {

template <class C>
Result<> read_as_command(Core& core, const Json& json, UnknownFields unknown_fields) {
  static constexpr CommandType type{
      .type = &type_of<C>, .apply = [](const void* erased, Node& root, int /*player*/) {
        const auto& command = *static_cast<const C*>(erased);
        command.apply(root);
        return command.reader->ok() ? Outcome{} : refuse("model.bad_input");
      }};
  TW_ASSERT(!core.running(), type_name<C>, " cannot be queued behind another command");
  const auto scope = core.at_home();
  ValueReader reader(unknown_fields);
  Order order{.type = &type, .value = ErasedValue(type_of<C>())};
  *static_cast<C*>(order.value.get()) = {.json = &json, .reader = &reader};
  Diagnostic error;
  if (core.execute(std::move(order), &error)) return {};
  const AllowHeap allow;
  return failure(reader.ok() ? error : reader.problems().front());
}

}  // namespace

ModelBase::ModelBase(const RootType& type, LooseNode root, World* world)
    : root_(nullptr), core_(world_new<Core>(type, root_, world)) {
  try {
    core_->transaction().set_root(std::move(root));
  } catch (...) {
    world_delete(core_);
    throw;
  }
}

ModelBase::~ModelBase() { world_delete(core_); }

std::uint64_t ModelBase::hash(Checked checked) const {
  StateHasher hasher(checked == Checked::verified);
  described_type(*root_).hash(hasher, address_of(*root_));
  return hasher.finish();
}

void ModelBase::write(ValueWriter& writer) const { write_node(writer, root_, root_->tw_type); }

void ModelBase::write_changes(ValueWriter& writer) const { core_->write_changes(writer); }

std::uint64_t ModelBase::change_hash(Checked checked) const { return core_->change_hash(checked); }

Result<> ModelBase::apply_changes(const Json& diff) {
  return read_as_command<ApplyChanges>(*core_, diff, UnknownFields::refuse);
}

Result<> ModelBase::load(const Json& state) {
  return read_as_command<Load>(*core_, state, UnknownFields::ignore);
}

Outcome ModelBase::execute_erased(const CommandType& type, const void* command, int player) {
  const auto scope = core_->at_home();
  Order order{.type = &type, .value = ErasedValue(type.type()), .player = player};
  type.type().assign(order.value.get(), command);
  return core_->execute(std::move(order));
}

SubscriptionId ModelBase::subscribe_erased(const Node& watched, const SubscriberType& type,
                                           void* subscriber) {
  Subscriber owned(subscriber, {&type});
  if (core_->world() != nullptr && detail::current_world.writable != core_->world()) {
    fail("model.outside_world", {"a world's model can be subscribed to only inside that world"},
         {"Do it in gameplay, or in World::run. A view uses a tw::ModelWatcher."});
  }
  const auto scope = core_->at_home();
  return core_->subscribe(watched, std::move(owned));
}

void ModelBase::unsubscribe(SubscriptionId id) { core_->unsubscribe(id); }

void write_command_schema(ValueWriter& writer, const CatalogueEntry& entry) {
  const auto& type = *static_cast<const CommandType*>(entry.details);
  writer.key("model");
  writer.text(type.root().root().type().name);
  writer.member("from_players", type.from_players);
}

}  // namespace tw::modelling
