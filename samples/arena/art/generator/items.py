"""Pick-ups, and the icons of the HUD."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import INK, WHITE, Ramp
from pixel_art.shapes import box, disc, gear, polygon, ring
from pixel_art.sheet import Sheet

from .palette import AMBER, AZURE, BRASS, CRIMSON, LIME, VIOLET, WALL

_HEART = ".333.333. 354333332 343333332 333333322 .3333322. ..33322.. ...322... ....2...."
_SYMBOLS = {
    "spread": (VIOLET, "...##... #..##..# ##.##.## .#.##.#. .######. ..####.. ...##... ...##..."),
    "rapid": (LIME, "....###. ...###.. ..###... .######. ...###.. ..###... ..##.... .##....."),
    "shield": (AZURE, "...##... ######## ##.##### ##.##### ######## .######. ..####.. ...##..."),
    "nova": (AMBER, "...##... .#.##.#. ..####.. ######## ######## ..####.. .#.##.#. ...##..."),
}


def _stamped(picture: str, colors: Ramp) -> Canvas:
    rows = picture.split()
    canvas = Canvas(len(rows[0]) + 2, len(rows) + 2)
    canvas.stamp(1, 1, picture, digits(colors))
    return canvas.outlined()


def cog(phase: float) -> Canvas:
    canvas = Canvas(13, 13)
    canvas.solid(gear((6.5, 6.5), 5.4, 6, 1.7, phase) - disc((6.5, 6.5), 1.2), BRASS[1:], 2)
    return canvas.outlined()


def _big_heart() -> Canvas:
    canvas = Canvas(18, 18)
    lobes = disc((5.5, 6), 4.5) | disc((12.5, 6), 4.5)
    canvas.solid(lobes | polygon((1.5, 8), (9, 4), (16.5, 8), (9, 16)), CRIMSON[1:], 4)
    return canvas.outlined()


def _badge(colors: Ramp, symbol: str) -> Canvas:
    canvas = Canvas(20, 20)
    canvas.solid(box(2, 2, 16, 16, 4), BRASS[1:], 2)
    canvas.solid(box(4, 4, 12, 12, 2), colors[:4], 3)
    canvas.stamp(6, 7, symbol, {"#": colors[1]})
    canvas.stamp(6, 6, symbol, {"#": colors[5]})
    return canvas.outlined()


def _crosshair() -> Canvas:
    canvas = Canvas(15, 15)
    canvas.fill(ring((7.5, 7.5), 5.4, 1.2), WHITE)
    canvas.erase(box(6, 0, 3, 15) | box(0, 6, 15, 3))
    for x, y, width, height in ((7, 1, 1, 3), (7, 11, 1, 3), (1, 7, 3, 1), (11, 7, 3, 1)):
        canvas.rect(x, y, width, height, WHITE)
    return canvas.outlined()


def _rewind() -> Canvas:
    canvas = Canvas(22, 16)
    for x in (10, 1):
        canvas.solid(polygon((x, 8), (x + 10, 1), (x + 10, 15)), AZURE[1:], 2)
    return canvas.outlined()


def _corner() -> Canvas:
    canvas = Canvas(15, 15)
    canvas.solid(gear((7.5, 7.5), 6.4, 8, 1.8), BRASS, 2)
    canvas.fill(disc((7.5, 7.5), 2), INK)
    return canvas.outlined()


def sheets() -> list[Sheet]:
    sheet = Sheet("items", width=128)
    sheet.clip("cog", (cog(i / 3) for i in range(3)), 6)
    sheet.clip("heart", [_big_heart()], 6)
    for name, (colors, symbol) in _SYMBOLS.items():
        sheet.clip(name, [_badge(colors, symbol)], 6)
    sheet.frame("life", _stamped(_HEART, CRIMSON))
    sheet.frame("lost_life", _stamped(_HEART, (*WALL[:2], WALL[1], WALL[2], WALL[2], WALL[3])))
    sheet.frame("pointer", _stamped("4.... 454.. 44443 332.. 2....", BRASS))
    sheet.frame("crosshair", _crosshair())
    sheet.frame("rewind", _rewind())
    sheet.frame("corner", _corner())
    return [sheet]
