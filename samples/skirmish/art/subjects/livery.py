"""A subject as two sheets with the same frames: all of it, and the parts in its team's colour."""

from collections.abc import Sequence

from pixel_art.canvas import Canvas
from pixel_art.color import CLEAR
from pixel_art.sheet import Pivot, Sheet

from .palette import LIVERY


def _livery_of(canvas: Canvas) -> Canvas:
    result = Canvas(canvas.width, canvas.height)
    result.pixels = [pixel if pixel in LIVERY else CLEAR for pixel in canvas.pixels]
    return result


class Liveried:
    def __init__(self, name: str, pivot: Pivot, width: int = 256) -> None:
        self._pivot = pivot
        self.sheets = [Sheet(name, width), Sheet(f"{name}_livery", width)]

    def clip(self, name: str, frames: Sequence[Canvas], ticks: int, *, loop: bool = True) -> None:
        self.sheets[0].clip(name, frames, ticks, self._pivot, loop=loop)
        self.sheets[1].clip(name, map(_livery_of, frames), ticks, self._pivot, loop=loop)

    def portrait(self, canvas: Canvas) -> None:
        self.sheets[0].frame("portrait", canvas)
        self.sheets[1].frame("portrait", _livery_of(canvas))
