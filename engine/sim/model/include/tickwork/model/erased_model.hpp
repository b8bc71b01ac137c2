#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tickwork/model/model.hpp>

// A model that stands alone, for code that knows neither its root's type nor its commands': a
// server and its clients.

namespace tw::modelling {

using ErasedModel = std::unique_ptr<ModelBase, void (*)(ModelBase*)>;

[[nodiscard]] ErasedModel make_model(const RootType& type);
/// The game's root of this name. Empty text will do if it has only one.
[[nodiscard]] Result<const RootType*> find_root(std::string_view name);
[[nodiscard]] std::string_view root_name(const RootType& type);
/// Of the names and defaults of the root's verified fields, and of its players' commands.
[[nodiscard]] std::uint64_t interface_hash(const RootType& type);

struct EncodedRunOptions {
  int player = no_player;
  /// With any other change hash, the command is refused as "model.differs".
  std::optional<std::uint64_t> required_change_hash;
  bool keeps_changes = false;
};

struct EncodedRun {
  Outcome outcome;
  /// The diff in binary form, whole and verified. Empty unless they were kept.
  std::string changes;
  std::string verified_changes;
};

/// Runs what `encode_command` gave, without its `committed`, which is for a world. The error is for
/// bytes that are no player's command for this model. No other command may be running.
[[nodiscard]] Result<EncodedRun> run_encoded(ModelBase& model, std::string_view command,
                                             const EncodedRunOptions& options);

}  // namespace tw::modelling
