#include <cmath>

#include <tickwork/canvas/canvas.hpp>
#include <tickwork/particle_view/particle_view.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

namespace tw {
namespace {

void draw_in_2d(const Particle& particle, Canvas& canvas) {
  const ParticleAsset& style = *particle.style;
  const Vec2 center{particle.position.x, particle.position.y};
  const float rotation =
      particle.rotation + (style.align ? std::atan2(particle.velocity.y, particle.velocity.x) : 0);
  const ShapeStyle shape{.color = particle.color, .layer = style.layer, .additive = style.additive};
  if (!style.sheet.empty()) {
    const float scale = particle.size / canvas.frame_size(style.sheet, particle.frame).x;
    canvas.sprite(style.sheet, center,
                  {.frame = particle.frame,
                   .layer = style.layer,
                   .tint = particle.color,
                   .rotation = rotation,
                   .scale = {scale, scale},
                   .additive = style.additive});
  } else if (style.shape == ParticleShape::square) {
    const Vec2 across = Vec2{std::cos(rotation), std::sin(rotation)} * particle.size;
    const Vec2 down = perpendicular(across);
    canvas.piece({}, {}, center - ((across + down) / 2), across, down,
                 {.layer = style.layer, .tint = particle.color, .additive = style.additive});
  } else if (style.shape == ParticleShape::disc) {
    canvas.circle(center, particle.size / 2, shape);
  } else {
    canvas.glow(center, particle.size / 2, shape);
  }
}

void draw_in_3d(const Particle& particle, const Canvas& canvas, Scene3D& scene) {
  const ParticleAsset& style = *particle.style;
  const Vec2 picture =
      style.sheet.empty() ? Vec2{1, 1} : canvas.frame_size(style.sheet, particle.frame);
  float rotation = particle.rotation;
  if (style.align) {
    const Vec3 seen = inverse(scene.camera.rotation) * particle.velocity;
    rotation += std::atan2(-seen.y, seen.x);
  }
  scene.billboard(particle.position, {.size = picture * (particle.size / picture.x),
                                      .color = particle.color,
                                      .sheet = style.sheet,
                                      .frame = particle.frame,
                                      .rotation = rotation,
                                      .brightness = style.brightness,
                                      .additive = style.additive});
}

}  // namespace

void draw_particles(const ParticleMoment& moment, Canvas& world, Scene3D& scene) {
  for_each_particle(moment, [&](const Particle& particle) {
    if (!(particle.size > 0)) return;
    particle.in_3d ? draw_in_3d(particle, world, scene) : draw_in_2d(particle, world);
  });
}

}  // namespace tw
