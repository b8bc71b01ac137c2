#include <cstddef>
#include <cstdint>

#include <tickwork/state/json_form.hpp>
#include <tickwork/tickwork.hpp>

namespace {

const tw::Key<tw::Variable<int>> health{"health"};
const tw::Key<tw::Entity> target{"target"};
const tw::Key<tw::Filter> watched{"watched"};
const tw::Key<tw::Cooldown> reload{"reload"};
const tw::Key<tw::Product<float>> pace{"pace"};
const tw::Tag enemy{"enemy"};

struct Wilt : tw::Behaviour<Wilt> {
  tw::ValueRef<tw::Variable<int>> left;
  TW_FIELDS(left)
  void init(tw::Entity entity) {
    left = entity.ref(health);
    left->subscribe<&Wilt::on_health>(*this);
    tw::every<&Wilt::fade>(*this, 2);
  }
  void fade(tw::Entity /*entity*/) { *left = left->get() / 2; }
  void on_health(tw::Entity entity, int value) {
    if (value == 0) entity.kill();
  }
};

struct Mortal : tw::Installer<Mortal> {
  int max = 2;
  TW_FIELDS(max)
  void install(tw::Entity entity) const {
    entity.set(health, max);
    entity.add_behaviour<Wilt>();
  }
};
TW_REGISTER(Mortal)

struct Guard : tw::Process<Guard> {
  tw::Entity ward;
  TW_FIELDS(ward)
  struct Watching : State {};
  void init() { go_later<Watching>(); }
};
TW_REGISTER(Guard)

/// A tick may fault, but a world that runs must load from its own save, and then run the same.
void play(tw::World& world) {
  tw::World twin({.content = &world.content()});
  for (int tick = 0; tick < 3; ++tick) {
    const tw::Result<> loaded = twin.load(world.to_json());
    TW_ASSERT(loaded, to_string(loaded.error()));
    if (!world.step()) return;
    TW_ASSERT(twin.step() && twin.hash() == world.hash(), "a loaded world went another way");
  }
}

}  // namespace

// The input is an object, whose members are prefabs, the scene "main", and a world's "entities".
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto files = tw::parse_json({reinterpret_cast<const char*>(data), size}, "input");
  if (!files) return 0;
  tw::Content content;
  content.settings.world_memory_mb = 2;
  content.add_sheet({.name = "art", .frames = {{}, {}}, .clips = {{"run", {{0, 1}, {1, 2}}}}});
  for (const tw::JsonMember& file : files->members()) {
    if (file.key == "main") {
      content.add_scene("main", file.value);
    } else if (file.key != "entities" && !file.key.empty()) {
      content.add_prefab(tw::Name::intern(file.key), file.value);
    }
  }
  static_cast<void>(tw::check_scenes(content));
  tw::World world({.content = &content});
  if (const tw::Json* entities = files->find("entities")) {
    if (world.load(tw::Json::object({{"tick", 0}, {"seed", 0}, {"entities", *entities}})))
      play(world);
  } else if (tw::start_game(world, "main")) {
    play(world);
    static_cast<void>(tw::reload_scene(world));
    static_cast<void>(tw::load_scene(world, "main"));
  }
  return 0;
}
