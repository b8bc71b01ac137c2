"""Shapes as signed distances in pixels: negative inside, positive outside."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]


# Rounded, so that the last bit of the platform's maths library cannot move a pixel.
def sin(turns: float) -> float:
    return round(math.sin(turns * math.tau), 6)


def cos(turns: float) -> float:
    return sin(turns + 0.25)


def turns_of(x: float, y: float) -> float:
    return round(math.atan2(y, x) / math.tau, 6) % 1


def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def polar(center: Point, radius: float, turns: float) -> Point:
    return center[0] + radius * cos(turns), center[1] + radius * sin(turns)


def noise(*keys: int) -> float:
    """From 0 up to 1, and always the same for the same keys."""
    state = 0x9E3779B9
    for key in keys:
        state = (state ^ key & 0xFFFFFFFF) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2**32


@dataclass(frozen=True)
class Shape:
    distance: Callable[[float, float], float]
    bounds: Bounds

    def __or__(self, other: "Shape") -> "Shape":
        a, b = self.bounds, other.bounds
        bounds = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        return Shape(lambda x, y: min(self.distance(x, y), other.distance(x, y)), bounds)

    def __and__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: max(self.distance(x, y), other.distance(x, y)), self.bounds)

    def __sub__(self, other: "Shape") -> "Shape":
        return Shape(lambda x, y: max(self.distance(x, y), -other.distance(x, y)), self.bounds)


def _around(points: Sequence[Point], margin: float) -> Bounds:
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def ellipse(center: Point, radius_x: float, radius_y: float) -> Shape:
    cx, cy = center
    smaller = min(radius_x, radius_y)
    return Shape(
        lambda x, y: (length((x - cx) / radius_x, (y - cy) / radius_y) - 1) * smaller,
        (cx - radius_x, cy - radius_y, cx + radius_x, cy + radius_y),
    )


def disc(center: Point, radius: float) -> Shape:
    return ellipse(center, radius, radius)


def ring(center: Point, radius: float, width: float) -> Shape:
    return disc(center, radius) - disc(center, radius - width)


def box(left: float, top: float, width: float, height: float, rounding: float = 0) -> Shape:
    def distance(x: float, y: float) -> float:
        dx = abs(x - left - width / 2) - width / 2 + rounding
        dy = abs(y - top - height / 2) - height / 2 + rounding
        return length(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - rounding

    return Shape(distance, (left, top, left + width, top + height))


def limb(start: Point, end: Point, radius: float, end_radius: float | None = None) -> Shape:
    """A line with round ends, which may taper."""
    last = radius if end_radius is None else end_radius
    dx, dy = end[0] - start[0], end[1] - start[1]
    span = dx * dx + dy * dy or 1

    def distance(x: float, y: float) -> float:
        px, py = x - start[0], y - start[1]
        along = min(max((px * dx + py * dy) / span, 0), 1)
        return length(px - dx * along, py - dy * along) - radius - (last - radius) * along

    return Shape(distance, _around([start, end], max(radius, last)))


def polygon(*points: Point) -> Shape:
    edges = list(zip(points, points[1:] + points[:1], strict=True))
    sides = [limb(start, end, 0) for start, end in edges]

    def distance(x: float, y: float) -> float:
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay)
            for (ax, ay), (bx, by) in edges
        )
        nearest = min(side.distance(x, y) for side in sides)
        return -nearest if crossings % 2 else nearest

    return Shape(distance, _around(points, 0))


def gear(center: Point, radius: float, teeth: int, depth: float, turn: float = 0) -> Shape:
    """`turn` is in teeth, so that 0 and 1 look the same."""
    pitch = math.tau * radius / teeth

    def distance(x: float, y: float) -> float:
        dx, dy = x - center[0], y - center[1]
        reach = length(dx, dy)
        off_tooth = abs((turns_of(dx, dy) * teeth - turn) % 1 - 0.5) * pitch
        tooth = max(reach - radius, off_tooth - pitch * 0.22 - (radius - reach) * 0.2)
        return min(reach - radius + depth, tooth)

    return Shape(distance, _around([center], radius))
