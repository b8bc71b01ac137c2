#include "looks.hpp"

#include "keys.hpp"

namespace skirmish {

struct Plain : tw::Proxy<Plain, Looks> {
  void paint(tw::Color side_colour) override { set_tint(entity, tw::lerp(side_colour, {}, 0.6F)); }
};
TW_REGISTER(Plain)

struct Liveried : tw::Proxy<Liveried, Looks> {
  void paint(tw::Color side_colour) override {
    set_tint(entity.slot("livery"), side_colour);
    if (const tw::Entity flag = entity.try_slot("flag")) set_tint(flag, side_colour);
  }
  void flash(float strength) override {
    const float gentled = entity.has(keys::plot) ? strength / 3 : strength;
    set_flash(entity, gentled);
    set_flash(entity.slot("livery"), gentled);
  }
};
TW_REGISTER(Liveried)

struct Flinch : tw::Behaviour<Flinch> {
  int ticks_left = 4;
  TW_FIELDS(ticks_left)

  void update(tw::Entity piece) {
    piece.proxy(&Looks::flash, static_cast<float>(--ticks_left) * 0.25F);
    if (ticks_left == 0) piece.remove_behaviour<Flinch>();
  }
};

struct Fade : tw::Behaviour<Fade> {
  int ticks_left = 0;
  TW_FIELDS(ticks_left)

  void update(tw::Entity remains) {
    if (--ticks_left <= 0) return remains.kill();
    if (ticks_left > ticks_per_second) return;
    const float opacity = static_cast<float>(ticks_left) / ticks_per_second;
    remains.sprite().tint.a = opacity;
    remains.slot("livery").sprite().tint.a = opacity;
  }
};
TW_REGISTER(Fade)

void show(tw::Entity piece, tw::Name clip) {
  if (piece.sprite().clip != clip) show_from_start(piece, clip);
}

void show_from_start(tw::Entity piece, tw::Name clip) {
  piece.restart(clip);
  piece.slot("livery").restart(clip);
}

void face(tw::Entity piece, tw::Vec2 direction) {
  const bool left = direction.x < 0;
  tw::Sprite& body = piece.sprite();
  if (body.flip_x == left || tw::abs(direction.x) * 4 <= tw::abs(direction.y)) return;
  body.flip_x = left;
  piece.slot("livery").sprite().flip_x = left;
}

void flinch(tw::Entity piece) {
  if (!piece.has_behaviour<Flinch>()) piece.add_behaviour<Flinch>();
}

void leave_remains(tw::Entity piece) {
  const tw::Name prefab = piece.has(keys::plot) ? tw::Name("prefabs/ruin") : "prefabs/remains";
  const tw::Entity remains = tw::spawn_prefab(prefab, {.position = piece.position()});
  remains.sprite().sheet = piece.sprite().sheet;
  remains.slot("livery").sprite().sheet = piece.slot("livery").sprite().sheet;
  show(remains, "die");
  face(remains, {piece.sprite().flip_x ? -1.0F : 1.0F, 0});
  remains.proxy(&Looks::paint, colour_of(piece.read(keys::side)));
}

}  // namespace skirmish
