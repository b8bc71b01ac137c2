"""Three layers of distant cave, each of which repeats from side to side."""

from pixel_art import png
from pixel_art.canvas import Canvas, mix
from pixel_art.color import Color, faded, rgb
from pixel_art.shapes import noise, sin

WIDTH = 384
HEIGHT = 400
_DITHER = (0, 0.5, 0.75, 0.25)


def _haze() -> Canvas:
    canvas = Canvas(2, HEIGHT)
    for y in range(HEIGHT):
        for x in range(2):
            glow = max(0, 1 - abs(y - 225) / 190)
            band = int(glow * 12 + _DITHER[y % 2 * 2 + x])
            canvas.put(x, y, mix(rgb(0x131530), rgb(0x2B6A80, band * 21)))
    return canvas


def _teeth(seed: int, count: int, longest: float) -> list[int]:
    """How far the rock reaches into the cave, in each column."""
    reach = [10 + 7 * sin(x / WIDTH * 2 + seed / 7) + 3 * sin(x / WIDTH * 7) for x in range(WIDTH)]
    for tooth in range(count):
        middle = int((tooth + noise(seed, tooth)) * WIDTH / count)
        size = noise(seed, tooth, 1)
        length, half = longest * (0.2 + 0.8 * size * size), 7 + int(20 * size)
        for dx in range(-half, half + 1):
            taper = 1 - abs(dx) / half
            rough = 5 * noise(seed, tooth, dx // 2)
            x = (middle + dx) % WIDTH
            reach[x] = max(reach[x], 8 + length * taper * (0.35 + 0.65 * taper) + rough)
    return [int(each) for each in reach]


def _formations(seed: int, roof: int, floor: int, longest: float, body: Color) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    above, below = _teeth(seed, 15, longest), _teeth(seed + 1, 11, longest)
    for x in range(WIDTH):
        for y in (*range(roof + above[x]), *range(floor - below[x], HEIGHT)):
            canvas.put(x, y, body)
    rim = mix(body, faded(rgb(0x58B8C8), 36))
    for y in range(HEIGHT):
        row = canvas.pixels[y * WIDTH : (y + 1) * WIDTH]
        for x in range(WIDTH):
            if row[x] and not row[x - 2]:
                canvas.put(x, y, rim)
    return canvas


def files() -> dict[str, bytes]:
    haze = Canvas(32, HEIGHT)
    strip = _haze()
    for left in range(0, haze.width, strip.width):
        haze.paste(strip, left, 0)
    return {
        "haze.png": png.encode(haze),
        "far.png": png.encode(_formations(3, 130, 300, 105, rgb(0x1F4460))),
        "near.png": png.encode(_formations(8, 100, 325, 95, rgb(0x182A48))),
    }
