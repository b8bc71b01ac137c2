"""The game's name in gold, over a sword."""

from functools import reduce
from itertools import pairwise
from operator import or_

from pixel_art.canvas import Canvas
from pixel_art.shapes import Point, Shape, box, disc, limb, polygon
from pixel_art.sheet import Sheet

from .palette import FIRE, GOLD, OUTLINE, STEEL, WOOD

# Each letter is some strokes, in a cell 28 pixels high.
_LETTERS: dict[str, tuple[tuple[Point, ...], ...]] = {
    "S": (
        ((16, 3), (13, 0), (4, 0), (0, 4), (0, 9), (16, 18), (16, 24), (12, 28), (3, 28), (0, 25)),
    ),
    "K": (((0, 0), (0, 28)), ((16, 0), (2, 15)), ((7, 12), (17, 28))),
    "I": (((2, 0), (2, 28)), ((0, 0), (4, 0)), ((0, 28), (4, 28))),
    "R": (((0, 28), (0, 0), (11, 0), (15, 4), (15, 10), (11, 14), (0, 14)), ((8, 14), (17, 28))),
    "M": (((0, 28), (0, 0), (11, 16), (22, 0), (22, 28)),),
    "H": (((0, 0), (0, 28)), ((16, 0), (16, 28)), ((0, 14), (16, 14))),
}


def _letter(letter: str, left: float, top: float) -> Shape:
    strokes = (
        limb((left + ax, top + ay), (left + bx, top + by), 3.5)
        for stroke in _LETTERS[letter]
        for (ax, ay), (bx, by) in pairwise(stroke)
    )
    return reduce(or_, strokes)


def _sword(canvas: Canvas, y: float) -> None:
    canvas.solid(polygon((36, y - 4), (226, y - 4), (242, y), (226, y + 4), (36, y + 4)), STEEL, 4)
    canvas.solid(box(12, y - 2, 22, 4), WOOD, 2)
    canvas.solid(limb((33, y - 8), (33, y + 8), 2.5), GOLD, 2)
    canvas.solid(disc((9, y), 4.5), GOLD, 3)
    canvas.solid(disc((33, y), 2), FIRE, 2)


def sheets() -> list[Sheet]:
    canvas = Canvas(246, 60)
    _sword(canvas, 47)
    left = 34.0
    for letter in "SKIRMISH":
        canvas.fill(_letter(letter, left, 9), GOLD[0])
        canvas.solid(_letter(letter, left, 6), GOLD, 3)
        left += max(x for stroke in _LETTERS[letter] for x, _ in stroke) + 10
    sheet = Sheet("logo", canvas.width)
    sheet.frame("logo", canvas.outlined(OUTLINE))
    return [sheet]
