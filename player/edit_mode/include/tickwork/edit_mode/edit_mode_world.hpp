#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <tickwork/content/content.hpp>
#include <tickwork/entity/entity.hpp>

namespace tw {

class World;

/// The editor's scene, run in edit mode by the game's own code. It has two requests:
///
/// - "load" starts afresh with `scene`, and with `prefabs` by name in place of the cooked ones.
///   `root` is the ID of an entity to call by the empty one. It then runs a tick.
/// - "step" runs `ticks` more.
///
/// Each gives `seconds`, how many `behaviours` are running, and how the look of the world differs
/// from the last reply: `changed` rows of `id`, `listed`, `parent` and `values`, parents first, and
/// the IDs that are `gone`. An entity that the scene does not list has an ID that starts with '/'.
class EditModeWorld {
public:
  explicit EditModeWorld(Content content);
  ~EditModeWorld();
  EditModeWorld(const EditModeWorld&) = delete;
  EditModeWorld& operator=(const EditModeWorld&) = delete;

  /// After a failure, only "load" can succeed.
  [[nodiscard]] Result<Json> answer(std::string_view request, const Json& arguments);
  [[nodiscard]] Diagnostics take_reports();

private:
  [[nodiscard]] Result<> load(const Json& arguments);
  [[nodiscard]] Result<Json> step(std::int64_t ticks);
  void find_listed(const Json& scene, const Json* root);
  [[nodiscard]] std::string id_of(Entity entity) const;
  [[nodiscard]] Json changes();

  Content content_;
  std::unique_ptr<World> world_;
  std::map<Entity, std::string> listed_;
  std::map<Entity, std::uint64_t> told_;  ///< The hash of the row that each was last sent.
};

}  // namespace tw
