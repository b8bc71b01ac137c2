"""What the fox collects, pushes, rides and bounces on."""

import math

from low_poly.glb import Clip, Move, Node, glb
from low_poly.mesh import Mesh, fade, joined
from low_poly.shapes import ball, box, lathe, star, tube
from low_poly.vector import Vec, around

from . import palette as p


def _twirl(seconds: float, bob: float) -> dict[str, Clip]:
    def pose(at: float) -> dict[str, Move]:
        return {"model": Move(Vec(0, at * math.tau), Vec(0, bob * math.sin(at * math.tau)))}

    return {"twirl": Clip(seconds, pose)}


def _coin() -> bytes:
    half = [(0, 0.03), (0.25, 0.03), (0.27, 0.06), (0.33, 0.06), (0.36, 0.03)]
    profile = [(radius, -y) for radius, y in half] + half[::-1]
    disc = lathe(profile, lambda at: p.AMBER if abs(at.y) < 0.035 else p.GOLD, 14, smooth=False)
    coin = disc.turned(x=math.pi / 2) + star(0.22, 0.2, p.GOLD)
    return glb(coin.made_of(p.POLISHED), _twirl(2, 0.07))


def _crate() -> Mesh:
    side = box(1.3, 0.17, 0.17, p.WOOD_LIGHT).at(0, 0.565, 0.565)
    side += side.at(y=-1.13) + box(0.18, 1.28, 0.18, p.WOOD_LIGHT).at(0.565, 0, 0.565)
    side += box(1.45, 0.15, 0.1, p.WOOD_LIGHT).turned(z=math.pi / 4).at(z=0.57)
    planks = joined(box(1.14, 1.2, 0.29, p.WOOD).at(z=0.285 * (at - 1.5)) for at in range(4))
    return planks + joined(side.turned(y=at * math.pi / 2) for at in range(4))


def _raft() -> bytes:
    deck = joined(
        box(0.48, 0.2, 3 - 0.12 * (at % 2), p.WOOD_LIGHT * (1 - 0.12 * (at % 3)), 0.05).at(x, -0.1)
        for at, x in enumerate((-1.25, -0.75, -0.25, 0.25, 0.75, 1.25))
    )
    deck += joined(box(3.2, 0.24, 0.3, p.TEAL, 0.06).at(0, -0.27, z) for z in (-1.05, 1.05))
    deck += lathe([(0, -1.15), (0.12, -1.1), (0.2, -0.8), (0.6, -0.55), (0.7, -0.2)], p.RED)
    blade = ball(0.5, p.CREAM, 8).scaled(1.1, 0.06, 0.3).turned(x=0.3).at(0.6, -0.98)
    rotor = joined(blade.turned(y=at * math.tau / 3) for at in range(3))
    spin = Clip(0.5, lambda at: {"rotor": Move(Vec(0, at * math.tau))}, keys=4)
    return glb([Node("deck", mesh=deck), Node("rotor", "deck", mesh=rotor)], {"spin": spin})


def _mushroom() -> bytes:
    stalk = lathe([(0.42, 0), (0.33, 0.2), (0.36, 0.5), (0.9, 0.45)], p.CREAM)
    dome = [(0.9, 0.45), (1, 0.53), (0.93, 0.72), (0.7, 0.92), (0.36, 1.04), (0, 1.07)]
    cap = lathe(dome, p.RED, 16)
    spot = ball(0.17, p.CREAM, 8).scaled(1, 0.3, 1)
    cap += spot.at(y=1.06)
    cap += joined(
        spot.turned(x=0.6).at(0, 0.91, 0.7).turned(y=at * math.tau / 6) for at in range(6)
    )

    def wobble(at: float) -> dict[str, Move]:
        give = 0.45 * math.cos(at * 16) * (1 - at) ** 2
        return {"model": Move(scale=Vec(1 + give / 2, 1 - give, 1 + give / 2))}

    return glb(stalk + cap.made_of(p.GLOSS), {"bounce": Clip(0.75, wobble, keys=24)})


def _flag() -> bytes:
    """The cloth is skinned to a chain of bones."""
    pole = lathe([(0.5, 0), (0.5, 0.14), (0.42, 0.22), (0, 0.22)], p.STONE_LIGHT, 8, smooth=False)
    pole += tube([(Vec(0, 0.2), 0.055), (Vec(0, 2.7), 0.045)], p.CREAM)
    pole += ball(0.12, p.GOLD, 9).at(y=2.8).made_of(p.POLISHED)
    cloth = tube([(Vec(0.08 + at * 0.2), 0.38 - at * 0.06) for at in range(7)], p.RED, 6)
    cloth = cloth.warped(lambda at: Vec(max(at.x, 0.03), at.y + 2.25, at.z * 0.08))
    nodes = [Node("pole", mesh=pole), Node("0", "pole", Vec(0, 2.25))]
    nodes += [Node(f"{at}", f"{at - 1}", Vec(at * 0.3, 2.25)) for at in range(1, 4)]

    def wave(at: float, height: float, droop: float) -> dict[str, Move]:
        pose = {f"{n}": Move(Vec(0, 0.35 * math.sin(at * math.tau - n * 1.3))) for n in range(4)}
        return pose | {"0": Move(pose["0"].turn, Vec(0, height), Vec(1, 1, 1) * droop)}

    clips = {
        "down": Clip(2, lambda at: wave(at, -1.65, 0.55)),
        "up": Clip(1, lambda at: wave(at, 0, 1)),
    }
    return glb(nodes, clips, skin=cloth.bound(lambda at: {f"{min(int(at.x / 0.3), 3)}": 1}))


def _fence() -> Mesh:
    post = box(0.16, 0.9, 0.16, fade(p.WOOD_LIGHT, p.CREAM, -0.6, 0.2), 0.045).at(y=0.42)
    rail = box(2.5, 0.11, 0.07, p.CREAM, 0.02)
    rails = rail.turned(z=0.02).at(y=0.66) + rail.turned(z=-0.02).at(y=0.34)
    return rails + joined(post.at(x) for x in (-1.05, 0, 1.05))


def _shrine() -> Mesh:
    steps = [(2.6, 0), (2.6, 0.14), (2.54, 0.2), (1.8, 0.2), (1.8, 0.34), (1.74, 0.4), (0, 0.4)]
    shrine = lathe(steps, fade(p.STONE, p.STONE_LIGHT, -0.1, 0.2), 12, smooth=False)
    column = [(0.42, 0), (0.42, 0.3), (0.28, 0.4), (0.24, 2.7), (0.4, 2.85), (0.4, 3), (0, 3)]
    pillar = lathe(column, fade(p.STONE_LIGHT, p.CREAM, 0, 2), 8, smooth=False)
    pillar += ball(0.2, p.GOLD, 9).at(y=3.18).made_of(p.LAMP)
    return shrine + joined(pillar.moved(around(angle, 3.3)) for angle in (1.3, 2.5, -2.5, -1.3))


def models() -> dict[str, bytes]:
    return {
        "coin": _coin(),
        "spot": glb(lathe([(0.4, 0.06), (0, 0.06)], p.INK, 20)),
        "crate": glb(_crate()),
        "raft": _raft(),
        "mushroom": _mushroom(),
        "flag": _flag(),
        "fence": glb(_fence()),
        "shrine": glb(_shrine()),
        "star": glb(star(1, 0.65, p.GOLD).made_of(p.STARLIGHT), _twirl(3, 0.15)),
    }
