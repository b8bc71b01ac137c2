"""A windmill and a balloon, to give the sky some landmarks."""

import math

from low_poly.glb import Clip, Move, Node, glb
from low_poly.mesh import fade, joined
from low_poly.shapes import ball, box, lathe, tube
from low_poly.vector import Vec, around

from . import palette as p


def _windmill() -> bytes:
    tower = lathe([(1.85, 0), (1.8, 0.7), (1.6, 0.8)], p.STONE, 8, smooth=False)
    tower += lathe([(1.65, 0.7), (1.2, 4.3)], p.CREAM, 8, smooth=False)
    roof = [(1.1, 4.2), (1.6, 4.15), (1.62, 4.3), (1.1, 5.1), (1.18, 5.1), (0.5, 5.9), (0, 6.7)]
    tower += lathe(roof, fade(p.RED * 0.7, p.RED, 4.2, 5.5), 8, smooth=False)
    tower = tower.turned(y=math.pi / 8)
    tower += box(1, 1.6, 0.5, p.WOOD, 0.12).at(0, 0.75, 1.5)
    tower += box(0.74, 1.4, 0.5, p.TEAL, 0.1).at(0, 0.72, 1.54)
    window = box(0.6, 0.7, 0.2, p.WOOD, 0.06) + box(0.4, 0.5, 0.24, p.GOLD).made_of(p.LAMP)
    tower += joined(window.at(0, 2.6, 1.28).turned(y=at * math.pi / 2) for at in (-1, 0, 1))

    hub = Vec(0, 4.5, 1.85)
    sail = box(0.13, 3, 0.12, p.BARK).at(y=1.5) + box(0.75, 2.1, 0.05, p.WHITE, 0.02).at(0.4, 1.9)
    sail += joined(box(0.9, 0.06, 0.1, p.WOOD, 0.02).at(0.4, y) for y in (0.9, 1.9, 2.9))
    sails = joined(sail.turned(z=at * math.pi / 2) for at in range(4))
    sails += tube([(Vec(0, 0, -0.7), 0.16), (Vec(0, 0, 0.05), 0.22)], p.WOOD)
    turn = Clip(9, lambda at: {"sails": Move(Vec(0, 0, at * math.tau + 0.5))}, keys=4)
    nodes = [Node("tower", mesh=tower), Node("sails", "tower", hub, sails.moved(hub))]
    return glb(nodes, {"turn": turn})


def _balloon() -> bytes:
    def gores(at: Vec) -> Vec:
        return p.RED if math.floor(math.atan2(at.x, at.z) / math.tau * 14) % 2 else p.CREAM

    outline = [(0.5, 1.6), (1.2, 2.5), (2, 3.6), (2.25, 4.6), (2, 5.6), (1.2, 6.4), (0, 6.7)]
    balloon = lathe(outline, gores, 14, smooth=False) + box(0.9, 0.65, 0.9, p.WOOD, 0.1).at(y=0.3)
    for angle in (math.tau * (at + 0.5) / 4 for at in range(4)):
        rope = [(around(angle, 0.5, 0.6), 0.02), (around(angle, 0.6, 1.8), 0.02)]
        balloon += tube(rope, p.BARK, 4)
    balloon += ball(0.17, p.GOLD, 6).at(y=1.4).made_of(p.LAMP)

    def drift(at: float) -> dict[str, Move]:
        angle = at * math.tau
        return {"model": Move(Vec(0, 0.3 * math.sin(angle)), Vec(math.sin(angle), math.cos(angle)))}

    return glb(balloon, {"drift": Clip(16, drift)})


def models() -> dict[str, bytes]:
    return {"windmill": _windmill(), "balloon": _balloon()}
