"""White shapes with smooth edges, which the HUD and the particles tint."""

import math
from collections.abc import Callable

from pixel_art import png
from pixel_art.canvas import Canvas

_SIDE = 64


def _heart(x: float, y: float) -> float:
    lobe = math.hypot(abs(x) - 0.42, y - 0.32) - 0.48
    point = max((abs(x) - y - 0.78) * math.sqrt(0.5), y + abs(x) - 0.74, y - 0.32)
    return min(lobe, point)


def _star(x: float, y: float) -> float:
    angle = abs((math.atan2(x, y) + math.pi / 5) % (math.tau / 5) - math.pi / 5)
    across, along = (math.hypot(x, y) * part(angle) for part in (math.sin, math.cos))
    return across * 0.87 + (along - 0.95) * 0.5


def _image(distance: Callable[[float, float], float]) -> bytes:
    """`distance` is from the shape's edge, and below 0 inside it. The image runs from -1 to 1."""
    canvas = Canvas(_SIDE, _SIDE)
    for at in range(_SIDE * _SIDE):
        x, y = ((cell + 0.5) * 2 / _SIDE - 1 for cell in (at % _SIDE, at // _SIDE))
        cover = min(max(0.5 - distance(x, -y) * _SIDE / 3, 0), 1)
        canvas.pixels[at] = 0xFFFFFF00 | round(cover * 255)
    return png.encode(canvas)


def images() -> dict[str, bytes]:
    return {"heart_icon.png": _image(_heart), "star_icon.png": _image(_star)}
