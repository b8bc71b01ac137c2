"""Floating islands, whose level tops are at y = 0, and the clouds around them."""

import math
from random import Random

from low_poly.glb import glb
from low_poly.mesh import Mesh, fade
from low_poly.shapes import ball, loft, lump
from low_poly.vector import Vec, around

from . import palette as p


def _turf(rim: list[Vec], chance: Random) -> Mesh:
    """It has a round lip, which drips down over the rock."""

    def green(at: Vec) -> Vec:
        patch = math.sin(at.x * 0.8 + 1) * math.sin(at.z * 0.7) + 0.4 * math.sin(at.x * 1.9 + at.z)
        return p.GRASS.towards(p.GRASS_LIGHT, 0.4 + 0.45 * patch).towards(p.GRASS_DARK, -at.y * 1.3)

    def ring(outwards: float, y: float) -> list[Vec]:
        return [point + point.unit() * outwards + Vec(0, y) for point in rim]

    drips = [Vec(0, -(at % 2) * chance.uniform(0.15, 0.45)) for at in range(len(rim))]
    lip = [
        [point + drip for point, drip in zip(ring(outwards, y), drips, strict=True)]
        for outwards, y in ((-0.35, -0.55), (0.06, -0.45))
    ]
    lawn = [[point * share for point in ring(-0.3, 0)] for share in (1, 0.92, 0.7, 0.45, 0.22, 0)]
    return loft([*lip, ring(0.12, -0.22), ring(-0.02, -0.06), *lawn], green)


def _island(radius: float, taper: list[tuple[float, float]], seed: int) -> Mesh:
    """`taper` is of (share of the radius, depth), from the top down."""
    chance = Random(seed)
    sides = 2 * round(7 + radius * 1.7)
    angles = [math.tau * side / sides for side in range(sides)]
    rim = [
        around(a, radius * (1 + 0.045 * math.sin(3 * a + seed) + 0.03 * math.sin(5 * a + 2 * seed)))
        for a in angles
    ]
    depth = taper[-1][1]

    def rock(at: Vec) -> Vec:
        band = p.EARTH.towards(p.EARTH_LIGHT, 0.5 + 0.5 * math.sin(at.y * 2.2))
        deep = -at.y / depth * 1.5 - 0.3 if taper[-1][0] == 0 else 0
        return band.towards(p.DEEP_ROCK, deep) * chance.uniform(0.88, 1.05)

    def layer(share: float, down: float) -> list[Vec]:
        rough = min(down * 0.12, 0.3) if share else 0
        return [
            (point - point.unit() * (0.1 + chance.uniform(0, 2 * rough))) * share
            + Vec(0, chance.uniform(-rough, rough) - down)
            for point in rim[::2]
        ]

    island = _turf(rim, chance) + loft([layer(*step) for step in reversed(taper)], rock, False)
    if taper[-1][0] == 0:
        for angle in angles[:: sides // 4]:
            paint = fade(p.DEEP_ROCK, p.EARTH, -0.1 * radius, 0.4 * radius)
            crag = lump(radius * 0.27, paint, chance)
            island += crag.scaled(1, 1.9, 1).moved(around(angle, radius * 0.48, -depth * 0.52))
    return island


def _floating(radius: float, seed: int) -> Mesh:
    depth = radius * 1.15 + 1
    steps = ((0.97, 0.15), (0.84, 0.3), (0.66, 0.48), (0.42, 0.68), (0.2, 0.86), (0, 1))
    taper = [(share, 0.3 + depth * down) for share, down in steps]
    return _island(radius, [(1, 0.25), *taper], seed)


def _cloud() -> Mesh:
    puffs = ((0, 0, 2.3), (2.5, 0.4, 1.7), (-2.4, -0.2, 1.8), (4.2, 0, 1.1), (-4.1, 0.3, 1.15))
    puffs_behind = ((0.9, 1.7, 1.4), (-1, -1.7, 1.5))
    cloud = Mesh()
    for x, z, radius in puffs + puffs_behind:
        paint = fade(p.CLOUD_SHADE, p.WHITE, -radius * 0.6, radius * 0.5)
        cloud += ball(radius, paint, 14).at(x, radius * 0.35, z)
    cloud = cloud.warped(lambda at: Vec(at.x, at.y * (0.85 if at.y > 0 else 0.4), at.z))
    return cloud.made_of(p.VAPOUR)


def models() -> dict[str, bytes]:
    cliff = [(1, 0.25), (1.02, 1.2), (0.99, 2.2), (1.04, 3.2), (1.05, 4.6)]
    return {
        "island_small": glb(_floating(2.2, 1)),
        "island_medium": glb(_floating(4.6, 2)),
        "island_large": glb(_floating(8.5, 3)),
        "cliff": glb(_island(3.2, cliff, 4)),
        "cloud": glb(_cloud()),
    }
