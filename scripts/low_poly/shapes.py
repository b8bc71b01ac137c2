"""Shapes to build from. Each is centred on the origin, or stands on it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from .mesh import Face, Mesh, Paint, surface
from .vector import Vec, around


def _grid(rows: int, columns: int, first: int = 0) -> list[Face]:
    faces = []
    for row in range(rows - 1):
        for column in range(columns - 1):
            corner = first + row * columns + column
            above = corner + columns
            faces += [(corner, corner + 1, above + 1), (corner, above + 1, above)]
    return faces


def loft(rings: Sequence[list[Vec]], paint: Paint, smooth: bool = True) -> Mesh:
    """Joins rings of as many points each, which run anticlockwise when seen from the last."""
    points = [point for ring in rings for point in (*ring, ring[0])]
    return surface(points, _grid(len(rings), len(rings[0]) + 1), paint, smooth)


def lathe(
    profile: Sequence[tuple[float, float]], paint: Paint, sides: int = 12, smooth: bool = True
) -> Mesh:
    """The profile is of (radius, height), from the bottom up."""
    angles = [math.tau * side / sides for side in range(sides)]
    return loft([[around(a, radius, y) for a in angles] for radius, y in profile], paint, smooth)


def ball(radius: float, paint: Paint, sides: int = 12) -> Mesh:
    angles = [math.pi * ring / (sides * 2 // 3) for ring in range(sides * 2 // 3 + 1)]
    return lathe([(math.sin(a) * radius, -math.cos(a) * radius) for a in angles], paint, sides)


def lump(radius: float, paint: Paint, chance: Random, sides: int = 7, rough: float = 0.14) -> Mesh:
    """A ball with uneven, flat faces."""
    count = sides * 2 // 3 + 1
    rings = [[Vec(0, -radius, 0)] * sides]
    for ring in range(1, count):
        tilt = math.pi * ring / count
        rings.append(
            [
                around(math.tau * (side - ring / 2) / sides, math.sin(tilt), -math.cos(tilt))
                * (radius * chance.uniform(1 - rough, 1 + rough))
                for side in range(sides)
            ]
        )
    return loft([*rings, [Vec(0, radius * 0.95, 0)] * sides], paint, smooth=False)


def tube(path: Sequence[tuple[Vec, float]], paint: Paint, sides: int = 8) -> Mesh:
    """Through each (point, radius), with round ends."""
    steps = [(b - a).unit() for (a, _), (b, _) in pairwise(path)]
    ways = [(a + b).unit() for a, b in pairwise([steps[0], *steps, steps[-1]])]
    sections = [(point, radius, way) for (point, radius), way in zip(path, ways, strict=True)]

    def cap(end: int, sign: float) -> list[tuple[Vec, float, Vec]]:
        point, radius, way = sections[end]
        bulge = ((0.6, 0.8), (0.9, 0.43), (1, 0))
        return [(point + way * (sign * out * radius), radius * wide, way) for out, wide in bulge]

    across = Vec(0, 0, 1) if abs(ways[0].z) < 0.9 else Vec(1, 0, 0)
    angles = [math.tau * side / sides for side in range(sides)]
    rings = []
    for point, radius, way in (*reversed(cap(0, -1)), *sections, *cap(-1, 1)):
        other = way.cross(across).unit()
        across = other.cross(way)
        rings.append(
            [point + (across * math.cos(a) + other * math.sin(a)) * radius for a in angles]
        )
    return loft(rings, paint)


def box(width: float, height: float, depth: float, paint: Paint, bevel: float = 0.03) -> Mesh:
    corners = ((1, 1), (1, -1), (-1, -1), (-1, 1))

    def ring(y: float, inset: float) -> list[Vec]:
        points: list[Vec] = []
        for x, z in corners:
            inner = Vec(x * (width / 2 - bevel), y, z * (depth / 2 - bevel))
            pair = [inner + Vec(0, 0, z * (bevel - inset)), inner + Vec(x * (bevel - inset), 0, 0)]
            points += pair if x == z else reversed(pair)
        return points

    top = height / 2
    rings = [ring(-top, bevel), ring(bevel - top, 0), ring(top - bevel, 0), ring(top, bevel)]
    return loft([[Vec(0, -top, 0)] * 8, *rings, [Vec(0, top, 0)] * 8], paint, smooth=False)


def star(radius: float, thickness: float, paint: Paint) -> Mesh:
    """Five points, facing +z."""
    rim = [around(math.tau * at / 10, radius * (0.5 if at % 2 else 1)) for at in range(10)]
    rings = [[Vec(0, -thickness / 2, 0)] * 10, rim, [Vec(0, thickness / 2, 0)] * 10]
    return loft(rings, paint, smooth=False).turned(x=-math.pi / 2)
