#include "pieces.hpp"

#include "ledger.hpp"
#include "looks.hpp"

namespace skirmish {

/// Joins its side when it is born, by which time a scene or `spawn_piece` has said which that is.
struct Enlist : tw::Behaviour<Enlist> {
  TW_FIELDS()

  static void init(tw::Entity piece) {
    const int side = piece.read(keys::side);
    piece.get(tw::builtin::footprint).layers =
        piece.has(keys::plot) ? layers::buildings_of(side) : layers::units_of(side);
    piece.proxy(&Looks::paint, colour_of(side));
    if (is_finished(piece)) tw::execute(Joined{.kind = piece.read(keys::kind)}, side);
  }
};

struct Piece : tw::Installer<Piece> {
  Kind kind = Kind::worker;
  int side = 0;
  float radius = 6;
  TW_FIELDS(kind, side, radius)

  void install(tw::Entity piece) const {
    piece.add(keys::kind, kind);
    piece.add(keys::side, side);
    piece.add(tw::builtin::footprint, {.radius = radius});
    piece.add_behaviour<Enlist>();
  }
};
TW_REGISTER(Piece)

tw::Entity spawn_piece(Kind kind, int side, tw::Vec2 position, bool finished) {
  const Recipe& recipe = recipe_of(kind);
  return tw::spawn_prefab(recipe.prefab, {.position = position}, [&](tw::Entity piece) {
    piece.set(keys::side, side);
    if (!finished) piece.add(keys::work_left, recipe.ticks());
  });
}

bool belongs_to(tw::Entity entity, int side) {
  const int* owner = entity.try_read(keys::side);
  return owner != nullptr && *owner == side;
}

bool is_enemy_of(tw::Entity entity, int side) {
  const int* owner = entity.try_read(keys::side);
  return owner != nullptr && *owner != side;
}

tw::Vec2 edge_of(tw::Entity entity, tw::Vec2 from) {
  if (const Plot* plot = entity.try_read(keys::plot)) return plot->area().clamp(from);
  return tw::move_towards(entity.position(), from, entity.read(tw::builtin::footprint).radius);
}

float gap_between(tw::Entity entity, tw::Entity other) {
  const tw::Vec2 here = entity.position();
  return tw::distance(here, edge_of(other, here));
}

}  // namespace skirmish
