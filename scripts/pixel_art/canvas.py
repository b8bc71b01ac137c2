"""An image, and the brushes that give all the art one light and one kind of outline."""

import math
from collections.abc import Iterator, Mapping

from .color import CLEAR, INK, Color, Ramp
from .shapes import Shape

_LIGHT = (-0.42, -0.62, 0.66)
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def mix(under: Color, over: Color) -> Color:
    """`over` laid on `under`."""
    alpha = over & 0xFF
    if alpha == 255 or under == CLEAR:
        return over
    result = max(under & 0xFF, alpha)
    for shift in (8, 16, 24):
        channel = (over >> shift & 0xFF) * alpha + (under >> shift & 0xFF) * (255 - alpha)
        result |= channel // 255 << shift
    return result


def _brightness(shape: Shape, x: float, y: float, bevel: float) -> float:
    """From -1 to 1, of a surface that curves away within `bevel` pixels of its edge."""
    slope = max(0, 1 + shape.distance(x, y) / bevel)
    dx = shape.distance(x + 0.5, y) - shape.distance(x - 0.5, y)
    dy = shape.distance(x, y + 0.5) - shape.distance(x, y - 0.5)
    size = math.sqrt(dx * dx + dy * dy) or 1
    facing = (dx * _LIGHT[0] + dy * _LIGHT[1]) / size
    return facing * slope + math.sqrt(max(0, 1 - slope * slope)) * _LIGHT[2]


class Canvas:
    def __init__(self, width: int, height: int, color: Color = CLEAR) -> None:
        self.width = width
        self.height = height
        self.pixels = [color] * (width * height)

    def get(self, x: int, y: int) -> Color:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.pixels[y * self.width + x] if inside else CLEAR

    def put(self, x: int, y: int, color: Color) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y * self.width + x] = color

    def blend(self, x: int, y: int, color: Color) -> None:
        self.put(x, y, mix(self.get(x, y), color))

    def rect(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.blend(x, y, color)

    def covered(self, shape: Shape) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (math.floor(edge) for edge in shape.bounds)
        for y in range(max(top, 0), min(bottom + 1, self.height)):
            for x in range(max(left, 0), min(right + 1, self.width)):
                if shape.distance(x + 0.5, y + 0.5) <= 0:
                    yield x, y

    def fill(self, shape: Shape, color: Color) -> None:
        for x, y in self.covered(shape):
            self.blend(x, y, color)

    def erase(self, shape: Shape) -> None:
        for x, y in self.covered(shape):
            self.put(x, y, CLEAR)

    def solid(self, shape: Shape, ramp: Ramp, bevel: float = 2, *, edge: bool = True) -> None:
        """A lit body. Its darkest colour parts it from whatever is behind."""
        body = set(self.covered(shape))
        if edge:
            for x, y in {(x + dx, y + dy) for x, y in body for dx, dy in _SIDES} - body:
                if self.get(x, y) != CLEAR:
                    self.put(x, y, ramp[0])
        for x, y in body:
            light = _brightness(shape, x + 0.5, y + 0.5, bevel)
            step = 1 + sum(light > threshold for threshold in (0.1, 0.52, 0.8, 0.965))
            self.put(x, y, ramp[min(step, len(ramp) - 1)])

    def stamp(self, left: int, top: int, picture: str, colors: Mapping[str, Color]) -> None:
        """`picture` has a word for each row and a letter for each pixel; a dot is skipped."""
        for y, row in enumerate(picture.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.put(left + x, top + y, colors[letter])

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        for index, color in enumerate(other.pixels):
            if color != CLEAR:
                self.blend(left + index % other.width, top + index // other.width, color)

    def outlined(self, color: Color = INK) -> "Canvas":
        result = Canvas(self.width, self.height)
        for index, pixel in enumerate(self.pixels):
            if pixel & 0xFF == 255:
                for dx, dy in _SIDES:
                    result.put(index % self.width + dx, index // self.width + dy, color)
        result.paste(self, 0, 0)
        return result

    def mirrored(self) -> "Canvas":
        result = Canvas(self.width, self.height)
        result.pixels = [
            self.get(self.width - 1 - x, y) for y in range(self.height) for x in range(self.width)
        ]
        return result


def digits(ramp: Ramp, letters: str = "012345") -> dict[str, Color]:
    """Names a ramp's colours for `Canvas.stamp`."""
    return dict(zip(letters, ramp, strict=False))
