"""Coloured triangles. Every change makes a new mesh."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from .vector import Vec, rotation

# A colour is a Vec of linear red, green and blue.
Paint = Vec | Callable[[Vec], Vec]
Weights = dict[str, float]
Face = tuple[int, int, int]


def rgb(hexadecimal: int) -> Vec:
    levels = (((hexadecimal >> shift) & 255) / 255 for shift in (16, 8, 0))
    return Vec(*(v / 12.92 if v < 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels))


def fade(low: Vec, high: Vec, bottom: float, top: float) -> Paint:
    """From one colour to another, by height."""
    return lambda point: low.towards(high, (point.y - bottom) / (top - bottom))


@dataclass(frozen=True)
class Material:
    name: str
    roughness: float = 0.9
    metallic: float = 0
    glow: tuple[float, float, float] = (0, 0, 0)


MATTE = Material("matte")


@dataclass(frozen=True)
class Part:
    points: list[Vec]
    faces: list[Face]
    colors: list[Vec]  # For each point if it is smooth, and otherwise for each face.
    smooth: bool
    material: Material = MATTE
    weights: list[Weights] | None = None

    def normals(self) -> list[Vec]:
        sums = [Vec()] * len(self.points)
        for face in self.faces:
            a, b, c = (self.points[corner] for corner in face)
            normal = (b - a).cross(c - a)
            for corner in face:
                sums[corner] += normal
        return [total.unit() for total in sums]


@dataclass(frozen=True)
class Mesh:
    parts: tuple[Part, ...] = ()

    def __add__(self, other: "Mesh") -> "Mesh":
        return Mesh(self.parts + other.parts)

    def warped(self, move: Callable[[Vec], Vec]) -> "Mesh":
        return Mesh(tuple(replace(part, points=[*map(move, part.points)]) for part in self.parts))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return self.moved(Vec(x, y, z))

    def moved(self, offset: Vec) -> "Mesh":
        return self.warped(lambda point: point + offset)

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Mesh":
        return self.warped(lambda p: Vec(p.x * x, p.y * (y or x), p.z * (z or x)))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        axis, w = rotation(Vec(x, y, z))

        def turn(point: Vec) -> Vec:
            side = axis.cross(point) * 2
            return point + side * w + axis.cross(side)

        return self.warped(turn)

    def made_of(self, material: Material) -> "Mesh":
        return Mesh(tuple(replace(part, material=material) for part in self.parts))

    def bound(self, bones: str | Callable[[Vec], Weights]) -> "Mesh":
        def weigh(point: Vec) -> Weights:
            return {bones: 1} if isinstance(bones, str) else bones(point)

        return Mesh(tuple(replace(part, weights=[*map(weigh, part.points)]) for part in self.parts))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    return sum(meshes, Mesh())


def surface(points: list[Vec], faces: list[Face], paint: Paint, smooth: bool) -> Mesh:
    """Equal points are merged, so that a smooth surface has no seam."""
    places: dict[Vec, int] = {}
    merged = [
        places.setdefault(Vec(*(round(part, 5) for part in point.parts())), len(places))
        for point in points
    ]
    points = list(places)
    faces = [(merged[a], merged[b], merged[c]) for a, b, c in faces]
    faces = [face for face in faces if len(set(face)) == 3]
    spots = (
        points if smooth else [(points[a] + points[b] + points[c]) * (1 / 3) for a, b, c in faces]
    )
    colors = [paint if isinstance(paint, Vec) else paint(spot) for spot in spots]
    return Mesh((Part(points, faces, colors, smooth),))
