#include <algorithm>
#include <cmath>

#include <tickwork/content/content.hpp>
#include <tickwork/effect_tracker/effect_tracker.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/particles/particles.hpp>
#include <tickwork/state/current_world.hpp>

#include "flight.hpp"

namespace tw {
namespace {

using VisitParticle = FunctionRef<void(const Particle&)>;

/// Before the trail's start or after its end, it is as it was there.
EmitterPlace place_in_trail(std::span<const EmitterPlace> trail, double ticks) {
  const auto after = std::ranges::partition_point(
      trail, [&](const EmitterPlace& place) { return static_cast<double>(place.tick) < ticks; });
  if (after == trail.end()) return trail.back();
  if (after == trail.begin() || after[-1].teleports != after->teleports) return *after;
  const EmitterPlace& before = after[-1];
  const auto fraction = static_cast<float>((ticks - static_cast<double>(before.tick)) /
                                           static_cast<double>(after->tick - before.tick));
  EmitterPlace place = *after;
  place.position = lerp(before.position, after->position, fraction);
  if (before.rotation != after->rotation)
    place.rotation = nlerp(before.rotation, after->rotation, fraction);
  return place;
}

void visit_stream(Entity entity, const Particles& emitter, double ticks, VisitParticle visit) {
  const World& world = viewed_world();
  const auto* style = world.content().find<ParticleAsset>(emitter.style);
  if (style == nullptr || style->rate == 0) return;
  const EmitterPlace now = emitter_place(entity);
  const auto trail =
      emitter.trail.empty() ? std::span(&now, 1) : std::span<const EmitterPlace>(emitter.trail);
  const EmitterPlace shown = place_in_trail(trail, ticks);

  // Particle n is born at n + phase of these steps, whenever the emitter was made.
  const std::uint64_t seed = hash_combine(emitter.style.id(), entity.raw());
  const double steps_per_tick = static_cast<double>(style->rate) / world.ticks_per_second();
  const double phase = ParticleDice(seed).unit();
  const double newest = (ticks * steps_per_tick) - phase;
  const std::int64_t oldest = to_int64(std::ceil(newest - (style->rate * style->lifetime.high)));
  for (std::int64_t number = oldest; static_cast<double>(number) <= newest; ++number) {
    ParticleDice dice(hash_combine(seed, static_cast<std::uint64_t>(number)));
    const EmitterPlace born =
        place_in_trail(trail, (static_cast<double>(number) + phase) / steps_per_tick);
    if (!(dice.unit() < born.density)) continue;
    const EmitterPlace& from = style->local ? shown : born;
    const Launch launch{*style, now.in_3d,     from.position, from.rotation,
                        {},     emitter.color, emitter.scale};
    const auto age_seconds =
        static_cast<float>((newest - static_cast<double>(number)) / style->rate);
    if (const std::optional<Particle> particle = fly(launch, dice, age_seconds)) visit(*particle);
  }
}

void visit_burst(const Effect& effect, double ticks, VisitParticle visit) {
  const World& world = viewed_world();
  const auto* style = world.content().find<ParticleAsset>(effect.name);
  // From the start of its tick, which is when frames begin to show that tick.
  const auto age_seconds =
      static_cast<float>((ticks - static_cast<double>(effect.tick - 1)) / world.ticks_per_second());
  if (style == nullptr || age_seconds >= style->lifetime.high) return;
  const Launch launch{*style,           effect.place == EffectPlace::in_3d,
                      effect.position,  {},
                      effect.direction, effect.color,
                      effect.strength};
  const int count =
      min(round_to_int(static_cast<float>(style->count) * effect.rate), max_particles);
  for (int number = 0; number < count; ++number) {
    const ParticleDice dice(hash_combine(effect.seed, static_cast<std::uint64_t>(number)));
    if (const std::optional<Particle> particle = fly(launch, dice, age_seconds)) visit(*particle);
  }
}

}  // namespace

void for_each_particle(const ParticleMoment& moment, VisitParticle visit) {
  query(builtin::particles).read([&](Entity entity, const Particles& emitter) {
    visit_stream(entity, emitter, moment.ticks, visit);
  });
  for (const Effect& effect : recent_effects(viewed_world())) {
    if (effect.kind == Name("particles") &&
        is_due(effect, moment.confirmed_tick, moment.local_players))
      visit_burst(effect, moment.ticks, visit);
  }
}

}  // namespace tw
