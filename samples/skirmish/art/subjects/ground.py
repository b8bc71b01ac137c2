"""Grass, and the meadow, earth and water that lie over it.

An overlay's tile is drawn where four cells of the map meet. Its number has a bit for each cell
that is of that ground: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
"""

from collections.abc import Callable

from pixel_art.canvas import Canvas
from pixel_art.color import CLEAR, Color
from pixel_art.shapes import noise, sin
from pixel_art.sheet import Sheet

from .palette import EARTH, GRASS, WATER

_SIZE = 16
_VARIANTS = 4

Shader = Callable[[int, int, int, int], Color]


def _cover(corners: int, x: int, y: int) -> float:
    """Above 0.5 inside the ground. It wobbles alike in every tile, so that edges meet."""
    u, v = (x + 0.5) / _SIZE, (y + 0.5) / _SIZE
    top = (corners & 1) * (1 - u) + (corners >> 1 & 1) * u
    bottom = (corners >> 2 & 1) * (1 - u) + (corners >> 3 & 1) * u
    cover = top * (1 - v) + bottom * v
    return cover + (sin(u + v) * 0.6 + sin(2 * u - v + 0.3) * 0.4) * 0.28 * cover * (1 - cover)


def _blades(x: int, y: int, variant: int, shade: int) -> Color:
    if noise(x, y, variant, 1) < 0.022:
        return GRASS[shade + 1]
    below_tip = noise(x, y - 1, variant, 1) < 0.022 or noise(x - 1, y - 1, variant, 1) < 0.012
    return GRASS[shade - 1] if below_tip else GRASS[shade]


def _grass(_corners: int, x: int, y: int, variant: int) -> Color:
    return _blades(x, y, variant, 3)


def _meadow(corners: int, x: int, y: int, variant: int) -> Color:
    ragged = _cover(corners, x, y) + (noise(x, y // 2, variant, 2) - 0.5) * 0.3
    return _blades(x, y, variant + 4, 2) if ragged > 0.5 else CLEAR


def _earth(corners: int, x: int, y: int, variant: int) -> Color:
    cover = _cover(corners, x, y) + (noise(x, y // 2, variant, 3) - 0.5) * 0.2
    if cover < 0.5:
        return GRASS[2] if cover > 0.42 else CLEAR
    if cover < 0.62 or noise(x // 2, y - 1, variant, 4) < 0.03:
        return EARTH[2]
    return EARTH[4] if noise(x // 2, y, variant, 4) < 0.03 else EARTH[3]


def _water(corners: int, x: int, y: int, phase: int) -> Color:
    cover = _cover(corners, x, y)
    if cover < 0.42:
        return EARTH[4] if cover > 0.27 else GRASS[1] if cover > 0.21 else CLEAR
    if _cover(corners, x, y - 2) < 0.42:
        return EARTH[1]
    depth = cover + sin(phase / _VARIANTS + x / _SIZE) * 0.035
    if depth < 0.8:
        return WATER[5] if depth < 0.48 else WATER[4] if depth < 0.55 else WATER[3]
    ripple = noise((x + phase % 2) // 4, y, 5) * 24
    return WATER[3] if ripple < 2 and (int(ripple * 8) + phase) % _VARIANTS < 2 else WATER[2]


def _sheet(name: str, shader: Shader, corner_sets: range) -> Sheet:
    sheet = Sheet(name, width=(_SIZE + 1) * len(corner_sets))
    for variant in range(_VARIANTS):
        for corners in corner_sets:
            tile = Canvas(_SIZE, _SIZE)
            tile.pixels = [
                shader(corners, x, y, variant) for y in range(_SIZE) for x in range(_SIZE)
            ]
            sheet.frame(f"{variant}_{corners}", tile)
    return sheet


def sheets() -> list[Sheet]:
    overlays = {"meadow": _meadow, "earth": _earth, "water": _water}
    return [_sheet("grass", _grass, range(15, 16))] + [
        _sheet(name, shader, range(16)) for name, shader in overlays.items()
    ]
