"""The title: brass letters with a clock behind them."""

from pixel_art.canvas import Canvas
from pixel_art.color import INK, WHITE
from pixel_art.shapes import Shape, box, disc, gear, polygon, ring
from pixel_art.sheet import Sheet

from .palette import BRASS, COPPER, CRIMSON, WALL

_TOP, _BOTTOM = 26, 78


def _serif(x: float, y: float, width: float) -> Shape:
    return box(x, y, width, 5, 1)


def _letter_a(x: int) -> Shape:
    legs = polygon((x + 3, _BOTTOM), (x + 19, _TOP), (x + 31, _TOP), (x + 47, _BOTTOM))
    gap = polygon((x + 13, _BOTTOM + 1), (x + 23, _TOP + 17), (x + 33, _BOTTOM + 1))
    feet = _serif(x - 1, _BOTTOM - 5, 19) | _serif(x + 29, _BOTTOM - 5, 22)
    return (legs - gap) | box(x + 13, _TOP + 32, 22, 7) | feet


def _stem(x: int, width: int = 13) -> Shape:
    serifs = _serif(x, _TOP, width + 8) | _serif(x, _BOTTOM - 5, width + 8)
    return box(x + 4, _TOP, width, _BOTTOM - _TOP) | serifs


def _letter_r(x: int) -> Shape:
    bowl = (box(x + 8, _TOP, 20, 30) | disc((x + 28, _TOP + 15), 15)) - box(x + 17, 34, 13, 14, 3)
    leg = polygon((x + 19, 54), (x + 33, 52), (x + 45, _BOTTOM), (x + 31, _BOTTOM))
    return _stem(x) | bowl | leg | _serif(x + 31, _BOTTOM - 5, 17)


def _letter_e(x: int) -> Shape:
    bars = box(x + 8, _TOP, 32, 9) | box(x + 8, 47, 24, 9) | box(x + 8, _BOTTOM - 9, 33, 9)
    return _stem(x) | bars | box(x + 34, _TOP, 6, 15) | box(x + 35, _BOTTOM - 16, 6, 16)


def _letter_n(x: int) -> Shape:
    slope = polygon((x + 4, _TOP), (x + 18, _TOP), (x + 44, _BOTTOM), (x + 31, _BOTTOM))
    return _stem(x, 9) | slope | box(x + 35, _TOP, 9, 52) | _serif(x + 31, _TOP, 17)


def _word() -> Canvas:
    canvas = Canvas(300, 104)
    letters = _letter_a(22), _letter_r(76), _letter_e(128), _letter_n(174), _letter_a(226)
    face = Canvas(300, 104)
    for letter in letters:
        face.solid(letter, BRASS, 2.6)
    for index, color in enumerate(face.pixels):  # Polished: light above a horizon, red below it.
        y, x = divmod(index, face.width)
        if color == BRASS[3] and y + x % 2 < 50:
            face.pixels[index] = BRASS[4]
        elif color == BRASS[3] and y + x % 2 > 66:
            face.pixels[index] = COPPER[3]
    for depth in range(5, 0, -1):
        for index, color in enumerate(face.pixels):
            if color:
                canvas.put(index % 300, index // 300 + depth, CRIMSON[1 if depth < 4 else 0])
    canvas.paste(face, 0, 0)
    canvas = canvas.outlined().outlined(INK)
    for x, y in ((40, 25), (163, 24), (268, 70)):
        canvas.stamp(
            x - 3, y - 1, "...#... ...#... ..###.. ####### ..###.. ...#... ...#...", _SHINE
        )
    return canvas


_SHINE = {"#": WHITE}


def _wheel(radius: int, teeth: int, phase: float) -> Canvas:
    canvas = Canvas(radius * 2 + 4, radius * 2 + 4)
    center = (radius + 2, radius + 2)
    canvas.solid(gear(center, radius, teeth, 6, phase) - disc(center, radius * 0.62), WALL[:5], 3)
    canvas.solid(ring(center, radius * 0.66, 4), COPPER[:4], 2)
    return canvas.outlined()


def sheets() -> list[Sheet]:
    sheet = Sheet("logo", width=436)
    sheet.frame("word", _word(), (149, 54))
    sheet.clip("big_wheel", (_wheel(52, 16, i / 4) for i in range(4)), 7)
    sheet.clip("small_wheel", (_wheel(32, 10, -i / 4) for i in range(4)), 7)
    return [sheet]
