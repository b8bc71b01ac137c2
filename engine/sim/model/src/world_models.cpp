#include <algorithm>
#include <utility>

#include <tickwork/input/tick_input.hpp>
#include <tickwork/json/json.hpp>

#include "command_reader.hpp"
#include "core.hpp"
#include "form.hpp"

namespace tw::modelling {

/// The part of a world that holds its models, one for each type of root, in order of name.
class WorldModels {
public:
  static constexpr std::string_view tw_name = "model";
  static constexpr int tw_order = -10;
  static constexpr bool tw_takes_commands = true;

  WorldModels() = default;
  WorldModels(const WorldModels&) = delete;
  WorldModels& operator=(const WorldModels&) = delete;
  ~WorldModels() {
    for (ModelBase* model : models_) model->tw_core().root_type().destroy(model);
  }

  [[nodiscard]] ModelBase* find(const RootType& type) const {
    for (ModelBase* model : models_) {
      if (&model->tw_core().root_type() == &type) return model;
    }
    return nullptr;
  }

  ModelBase& find_or_make(const RootType& type, World& world) {
    if (ModelBase* found = find(type)) return *found;
    ModelBase* made = type.create(&world);
    models_.insert(std::ranges::upper_bound(models_, name_of(made), {}, name_of), made);
    return *made;
  }

  void tw_phase(World& world, Phase phase) {
    if (phase != Phase::input) return;
    for (const CommandInput& input : world.input().commands) apply(input, world);
  }

  void tw_hash(StateHasher& hasher) const {
    for (const ModelBase* model : models_) {
      Core& core = model->tw_core();
      const Node& root = core.transaction().root();
      hasher.add(name_id(name_of(model)));
      described_type(root).hash(hasher, address_of(root));
      core.subscriptions().hash(hasher);
    }
  }

  void tw_write(ValueWriter& writer) const {
    writer.begin_object();
    for (const ModelBase* model : models_) {
      Core& core = model->tw_core();
      const Node& root = core.transaction().root();
      writer.key(name_of(model));
      writer.begin_object();
      writer.write_fields(described_type(root), address_of(root));
      core.subscriptions().write(writer);
      writer.end_object();
    }
    writer.end_object();
  }

  void tw_read(ValueReader& reader, const Json& json) {
    if (!reader.expect_object(json)) return;
    for (const JsonMember& member : json.members()) {
      const CatalogueEntry* entry = find_in_catalogue("model", std::string_view(member.key));
      if (entry == nullptr) continue;
      const auto& type = *static_cast<const RootType*>(entry->details);
      Core& core = find_or_make(type, world()).tw_core();
      LooseNode root(type.root().create());
      read_object(reader, member.value, *root.get());
      if (!reader.ok()) return;
      core.subscriptions() = {};
      core.transaction().set_root(std::move(root));
      core.subscriptions().read(reader, member.value, core.transaction().root());
    }
  }

private:
  static std::string_view name_of(const ModelBase* model) {
    return model->tw_core().root_type().root().type().name;
  }

  void apply(const CommandInput& input, World& world) {
    Result<Order> order = read_player_command(input);
    if (!order) {
      world.report(
          Severity::warning, order.error().code,
          {"a command from player ", input.player, " was dropped: ", order.error().message},
          {order.error().remedy});
      return;
    }
    Core& core = find_or_make(order->type->root(), world).tw_core();
    core.execute(std::move(*order));
  }

  Vector<ModelBase*> models_;
};

ModelBase& world_model(const RootType& type) {
  return shared<WorldModels>().find_or_make(type, world());
}

const ModelBase* find_world_model(const World& world, const RootType& type) {
  const auto* models = world.find_part<WorldModels>();
  return models != nullptr ? models->find(type) : nullptr;
}

}  // namespace tw::modelling
