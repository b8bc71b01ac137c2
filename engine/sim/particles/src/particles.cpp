#include <algorithm>

#include <tickwork/content/content.hpp>
#include <tickwork/effects/effect.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/entity/scene_member.hpp>
#include <tickwork/particle_asset/particle_asset.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw {

const Key<Particles> builtin::particles{detail::Builtin{}, "tw:particles"};

namespace {

Result<const ParticleAsset*> find_style(Name name) {
  const Content& content = viewed_world().content();
  if (const auto* style = content.find<ParticleAsset>(name)) return style;
  const AllowHeap for_the_message;
  return failure({.code = "particles.unknown",
                  .message = concat({"the game has no style of particles '", name, "'"}),
                  .remedy = content.suggest(ParticleAsset::kind, name.text())});
}

const ParticleAsset& require_style(Name name) {
  const Result<const ParticleAsset*> style = find_style(name);
  if (!style) fail(style.error().code, {style.error().message}, {style.error().remedy});
  return **style;
}

int life_ticks(const ParticleAsset& style) { return to_ticks(style.lifetime.high) + 2; }

void extend_trail(Entity entity, Particles& emitter) {
  Vector<EmitterPlace>& trail = emitter.trail;
  const EmitterPlace now = emitter_place(entity);
  const auto is_as_now = [&](EmitterPlace earlier) {
    earlier.tick = now.tick;
    return earlier == now;
  };
  // One that stands still needs only the two ends of its wait.
  if (trail.size() >= 2 && is_as_now(trail.back()) && is_as_now(trail.end()[-2])) trail.pop_back();
  trail.push_back(now);

  constexpr std::size_t batch = 16;
  if (trail.size() > batch &&
      now.tick - trail[batch].tick > life_ticks(require_style(emitter.style)))
    trail.erase(trail.begin(), trail.begin() + batch);
}

struct EmitterTrails {
  static constexpr std::string_view tw_name = "particles";
  static constexpr bool tw_cosmetic = true;
  static constexpr int tw_order = 100;
  TW_FIELDS()

  void tw_phase(World& /*world*/, Phase phase) {
    if (phase == Phase::end) query(builtin::particles).each(extend_trail);
  }
};

Result<> start_emitter(Entity entity) {
  Particles& emitter = entity.get(builtin::particles);
  const Result<const ParticleAsset*> style = find_style(emitter.style);
  if (!style) {
    const AllowHeap for_the_message;
    return failure(style.error());
  }
  static_cast<void>(shared<EmitterTrails>());
  emitter.trail = {emitter_place(entity)};
  if ((*style)->prewarm) return {};
  // Its maker may yet move it in this tick, which must leave no streak.
  --emitter.trail.back().teleports;
  emitter.trail.back().density = 0;
  return {};
}

const detail::SceneMember particles_member(builtin::particles, start_emitter);

}  // namespace

EmitterPlace emitter_place(Entity entity) {
  const Particles& emitter = entity.read(builtin::particles);
  Effect where;
  place_at(where, entity);
  EmitterPlace place{.tick = current_tick(),
                     .position = where.position,
                     .density = emitter.emitting ? emitter.density : 0,
                     .in_3d = where.place == EffectPlace::in_3d};
  if (place.in_3d) {
    const Transform3D transform = entity.world_transform_3d();
    place.rotation = transform.rotation;
    place.teleports = transform.teleports;
  } else {
    const Transform transform = entity.world_transform();
    if (transform.rotation != 0) place.rotation = Quat::around({0, 0, 1}, transform.rotation);
    place.teleports = transform.teleports;
  }
  return place;
}

Particles& emit_particles(Entity entity, Name style) {
  require_style(style);
  Particles& emitter = entity.get_or_add(builtin::particles);
  emitter.style = style;
  emitter.emitting = true;
  static_cast<void>(start_emitter(entity));
  return emitter;
}

void burst(Name style, const BurstOptions& options) {
  Effect effect{.kind = "particles",
                .name = style,
                .direction = options.direction,
                .color = options.color,
                .strength = options.scale,
                .rate = options.amount,
                .player = options.player,
                .when_confirmed = options.when_confirmed,
                .keep_ticks = life_ticks(require_style(style))};
  if (options.from) {
    place_at(effect, options.from);
  } else if (options.at) {
    effect.place = EffectPlace::in_2d;
    effect.position = {options.at->x, options.at->y, 0};
  } else if (options.at_3d) {
    effect.place = EffectPlace::in_3d;
    effect.position = *options.at_3d;
  } else {
    fail("particles.nowhere", {"a burst of '", style, "' has no place"},
         {"Give it 'at', 'at_3d', or a living entity as 'from'."});
  }
  emit_effect(effect);
}

}  // namespace tw
