#include <tickwork/content/content.hpp>
#include <tickwork/entity/scene.hpp>
#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/state/world.hpp>

namespace tw {
namespace {

void intern_text_in(const Json& json) {
  if (json.is_string()) static_cast<void>(Name::intern(json.as_string()));
  for (const Json& item : json.items()) intern_text_in(item);
  for (const JsonMember& member : json.members()) {
    static_cast<void>(Name::intern(member.key));
    intern_text_in(member.value);
  }
}

/// The first use of a spelling as a `Name` takes heap memory, which no tick should have to.
void intern_names(std::span<const JsonAsset> files) {
  for (const JsonAsset& file : files) {
    const std::string_view path = file.name.text();
    static_cast<void>(Name::intern(path));
    static_cast<void>(Name::intern(path.substr(path.rfind('/') + 1)));
    intern_text_in(file.json);
  }
}

}  // namespace

Result<> start_game(World& world, Name scene) {
  if (Diagnostics clashes = check_catalogue(); !clashes.empty()) {
    return failure(std::move(clashes.front()));
  }
  const Content& content = world.content();
  if (scene.empty()) scene = content.settings.start_scene;
  if (scene.empty()) {
    return failure({.code = "scene.no_start_scene",
                    .message = "the project does not say which scene to start with",
                    .remedy = "Set \"start_scene\" in project.json, or pass --scene."});
  }
  intern_names(content.scenes());
  intern_names(content.prefabs());
  return load_scene(world, scene);
}

}  // namespace tw
