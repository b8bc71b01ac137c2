"""Trees, bushes, rocks, and the meadows that are laid on the islands."""

import math
from random import Random

from low_poly.glb import glb
from low_poly.mesh import Mesh, fade, joined
from low_poly.shapes import ball, lathe, loft, lump, tube
from low_poly.vector import Vec, around

from . import palette as p


def _tree(dark: Vec, light: Vec, seed: int) -> Mesh:
    chance = Random(seed)
    trunk = [
        (Vec(0, -0.1), 0.4),
        (Vec(0.03, 0.4), 0.26),
        (Vec(0.14, 1.3), 0.2),
        (Vec(0, 2.6), 0.16),
    ]
    tree = tube(trunk, fade(p.BARK, p.WOOD, 0, 2), 7)
    tree += tube([(Vec(0.12, 1.3), 0.12), (Vec(0.9, 2.3, 0.2), 0.08)], p.WOOD, 5)
    crowns = ((0, 3.5, 0, 1.4), (1.1, 2.7, 0.3, 0.95), (-1, 2.8, 0.4, 1), (0, 2.8, -1, 1))
    for x, y, z, radius in crowns:
        crown = lump(radius, fade(dark, light, -radius * 0.7, radius), chance, 9, 0.08)
        tree += crown.scaled(1, 0.88, 1).at(x, y, z)
    return tree


def _pine() -> Mesh:
    pine = tube([(Vec(0, -0.1), 0.28), (Vec(0, 1.4), 0.18)], p.BARK, 6)
    for tier, radius in enumerate((1.45, 1.15, 0.85, 0.55)):
        green = fade(p.PINE, p.LEAF.towards(p.LEAF_LIGHT, 0.12 * tier), -0.1, 0.5)
        skirt = [(0, 0.15), (radius * 0.9, 0), (radius, 0.14), (radius * 0.45, 0.8), (0, 1.45)]
        pine += lathe(skirt, green, 8, smooth=False).turned(y=tier * 0.4).at(y=0.9 + tier * 0.85)
    return pine


def _bush() -> Mesh:
    chance = Random(5)
    green = fade(p.LEAF, p.LEAF_LIGHT, -0.3, 0.7)
    clumps = ((0, 0, 0.62), (0.62, 0.1, 0.44), (-0.55, 0.2, 0.4))
    bush = joined(lump(r, green, chance, 8, 0.08).at(x, r * 0.55, z) for x, z, r in clumps)
    berry = ball(0.065, p.RED, 5).made_of(p.GLOSS)
    return bush + joined(
        berry.moved(around(at * 1.1, 0.5, 0.62 + 0.1 * (at % 2))) for at in range(6)
    )


def _rock() -> Mesh:
    chance = Random(6)
    grey = fade(p.STONE, p.STONE_LIGHT, -0.2, 0.7)
    boulder = lump(0.7, grey, chance).scaled(1, 0.8, 0.9).at(y=0.25)
    return boulder + lump(0.33, grey, chance).at(0.8, 0.1, 0.3)


def _tuft(chance: Random) -> Mesh:
    def blade(angle: float) -> Mesh:
        base = [around(corner * math.tau / 3, 0.05) for corner in range(3)]
        tip = around(angle, 0.13, chance.uniform(0.18, 0.34))
        green = fade(p.GRASS, p.GRASS_LIGHT * 1.2, 0, 0.25)
        return loft([base, [tip] * 3], green).moved(around(angle, 0.05))

    return joined(blade(chance.uniform(0, 1) + at * math.tau / 3) for at in range(3))


def _flower(color: Vec) -> Mesh:
    petals = [around(math.tau * at / 10, 0.07 if at % 2 else 0.14, 0.03) for at in range(10)]
    head = loft([[Vec(0, -0.04)] * 10, petals, [Vec()] * 10], color, smooth=False)
    head += lathe([(0.05, 0.01), (0, 0.06)], p.AMBER, 5)
    return head.turned(x=0.35).at(y=0.22) + lathe([(0.018, 0), (0.01, 0.21)], p.LEAF, 3)


def _meadow(radius: float, seed: int) -> Mesh:
    chance = Random(seed)

    def scatter(plant: Mesh, middle: Vec, reach: float) -> Mesh:
        spot = middle + around(chance.uniform(0, math.tau), reach * math.sqrt(chance.random()))
        return plant.scaled(chance.uniform(0.8, 1.3)).turned(y=chance.uniform(0, 7)).moved(spot)

    meadow = joined(
        scatter(_tuft(chance), Vec(), radius) for _ in range(round(radius**2 * 1.5) + 3)
    )
    for bed in range(round(radius * 1.2)):
        middle = around(bed * 2.4, (radius - 0.5) * chance.uniform(0.55, 1))
        flower = _flower((p.WHITE, p.GOLD, p.BLOSSOM)[bed % 3])
        meadow += joined(scatter(flower, middle, 0.65) for _ in range(4))
    return meadow


def _path() -> Mesh:
    chance = Random(7)
    slab = [(0.5, -0.02), (0.47, 0.03), (0.42, 0.045), (0, 0.045)]
    return joined(
        lathe(slab, p.SAND * chance.uniform(0.85, 1), 7, smooth=False)
        .scaled(chance.uniform(1, 1.3), 1, 0.85)
        .turned(y=chance.uniform(-0.5, 0.5))
        .at(0.5 * math.sin(at * 0.9), 0, -1.05 * at)
        for at in range(9)
    )


def models() -> dict[str, bytes]:
    return {
        "tree": glb(_tree(p.LEAF, p.LEAF_LIGHT, 1)),
        "blossom": glb(_tree(p.BLOSSOM, p.BLOSSOM_LIGHT, 2)),
        "pine": glb(_pine()),
        "bush": glb(_bush()),
        "rock": glb(_rock()),
        "path": glb(_path()),
        "meadow_small": glb(_meadow(1.6, 1)),
        "meadow_medium": glb(_meadow(3.8, 2)),
        "meadow_large": glb(_meadow(7.4, 3)),
    }
