"""The title, in letters of cut gold."""

from functools import reduce
from itertools import pairwise
from operator import or_

from pixel_art.canvas import Canvas
from pixel_art.shapes import Point, limb
from pixel_art.sheet import Sheet

from .palette import GOLD

# Each letter is strokes through points of a grid, 2 wide and 4 high.
_LETTERS: tuple[tuple[tuple[Point, ...], ...], ...] = (
    (((2, 0.3), (1, 0), (0, 1), (0, 3), (1, 4), (2, 3.7)),),
    (((0, 4), (1, 0), (2, 4)), ((0.4, 2.9), (1.6, 2.9))),
    (((0, 0), (1, 4), (2, 0)),),
    (((1.9, 0), (0, 0), (0, 4), (1.9, 4)), ((0, 2), (1.4, 2))),
    (((0, 4), (0, 0), (1.3, 0), (2, 1), (1.2, 2.2), (0, 2.2)), ((1, 2.2), (2, 4))),
    (((0, 4), (0, 0), (2, 4), (2, 0)),),
)


def sheets() -> list[Sheet]:
    canvas = Canvas(200, 48)
    for index, strokes in enumerate(_LETTERS):
        lines = [[(8 + index * 33 + x * 10, 8 + y * 8) for x, y in stroke] for stroke in strokes]
        letter = reduce(or_, (limb(*ends, 4.2) for line in lines for ends in pairwise(line)))
        canvas.solid(letter, GOLD, 4)
    sheet = Sheet("logo", 200)
    sheet.frame("logo", canvas.outlined(GOLD[0]).outlined())
    return [sheet]
