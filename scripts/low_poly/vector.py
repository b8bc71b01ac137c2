"""Points and rotations in glTF's axes: y is up, and a model faces +z."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def parts(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z

    def cross(self, other: "Vec") -> "Vec":
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    def unit(self) -> "Vec":
        return self * (1 / (self.length() or 1))

    def towards(self, other: "Vec", fraction: float) -> "Vec":
        return self + (other - self) * min(max(fraction, 0), 1)


def rotation(angles: Vec) -> tuple[Vec, float]:
    """The quaternion that rolls about z, then pitches about x, then yaws about y."""
    sx, sy, sz = (math.sin(angle / 2) for angle in angles.parts())
    cx, cy, cz = (math.cos(angle / 2) for angle in angles.parts())
    axis = Vec(
        cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz
    )
    return axis, cy * cx * cz + sy * sx * sz


def around(angle: float, radius: float, height: float = 0) -> Vec:
    """Angle 0 is +z, and angles grow towards +x."""
    return Vec(math.sin(angle) * radius, height, math.cos(angle) * radius)
