"""The models of the 3D project template."""

import math

from low_poly.glb import glb
from low_poly.mesh import Material, Mesh, fade, joined, rgb
from low_poly.shapes import ball, box, lathe, tube
from low_poly.vector import Vec

_PAINT = Material("paint", roughness=0.35)
_LAMP = Material("lamp", glow=(0.3, 1, 1))
_JEWEL = Material("jewel", roughness=0.15, glow=(0.35, 0.02, 0.2))


def _robot() -> Mesh:
    white, blue, dark = rgb(0xF2F0EA), rgb(0x2F7FE0), rgb(0x232838)
    belly = [(0, 0.2), (0.26, 0.24), (0.37, 0.42), (0.37, 0.66), (0.27, 0.84), (0, 0.88)]
    shell = lathe(belly, blue, 16) + box(0.72, 0.5, 0.6, white, 0.13).at(y=1.15)
    shell += box(0.56, 0.28, 0.1, dark, 0.05).at(0, 1.15, 0.27)
    shell += box(0.4, 0.36, 0.2, white, 0.05).at(0, 0.58, -0.36)
    shell += tube([(Vec(0, 1.38), 0.02), (Vec(0, 1.56), 0.02)], dark, 6)
    lamps = ball(0.06, white, 9).at(y=1.6)
    for side in (-1, 1):
        shell += box(0.22, 0.2, 0.38, white, 0.06).at(side * 0.17, 0.1, 0.04)
        shell += tube([(Vec(side * 0.36, 0.72), 0.08), (Vec(side * 0.46, 0.44, 0.1), 0.1)], white)
        lamps += box(0.08, 0.14, 0.04, white, 0.015).at(side * 0.13, 1.15, 0.32)
    return shell.made_of(_PAINT) + lamps.made_of(_LAMP)


def _crate() -> Mesh:
    plank, batten = rgb(0xA9703C), rgb(0xDDAA66)
    side = joined(box(0.98, 0.14, 0.14, batten, 0.02).at(0, y, 0.425) for y in (-0.425, 0.425))
    side += box(0.15, 1, 0.15, batten, 0.02).at(0.425, 0, 0.425)
    side += box(1.1, 0.12, 0.08, batten, 0.02).turned(z=math.pi / 4).at(z=0.44)
    return box(0.9, 0.92, 0.9, plank) + joined(side.turned(y=n * math.pi / 2) for n in range(4))


def _gem() -> Mesh:
    paint = fade(rgb(0xD81B7A), rgb(0xFF9AD0), -0.35, 0.3)
    cut = lathe([(0, -0.35), (0.32, 0.08), (0.2, 0.28), (0, 0.28)], paint, 6, smooth=False)
    return cut.made_of(_JEWEL)


def models() -> dict[str, bytes]:
    block = box(1, 1, 1, rgb(0xFFFFFF), 0.004)
    meshes = {"robot": _robot(), "crate": _crate(), "gem": _gem(), "block": block}
    return {f"../../playground/art/{name}": glb(mesh) for name, mesh in meshes.items()}
