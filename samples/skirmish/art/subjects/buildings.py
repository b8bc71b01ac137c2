"""The keep, barracks, house and tower, each as a site, finished and in ruins; and the gold mine."""

from collections.abc import Callable

from pixel_art.canvas import Canvas, digits
from pixel_art.color import CLEAR
from pixel_art.shapes import box, disc, ellipse, limb, noise, polygon, sin
from pixel_art.sheet import Sheet

from .livery import Liveried
from .masonry import banner, battlements, door, roof, timbered, wall, window
from .palette import EARTH, GOLD, LIVERY, NIGHT, OUTLINE, SHADOW, STEEL, STONE, WOOD


def _keep() -> Canvas:
    canvas = Canvas(56, 72)
    wall(canvas, 17, 22, 22, 26, curved=True)
    roof(canvas, polygon((28, 4), (43, 24), (28, 26), (13, 24)))
    for x in (21, 32):
        window(canvas, x, 29, lit=True)
    wall(canvas, 10, 46, 36, 20, curved=False)
    battlements(canvas, 9, 37, 38, 7)
    for left in (4, 40):
        wall(canvas, left, 42, 12, 26, curved=True)
        roof(canvas, polygon((left + 6, 26), (left + 14.5, 43), (left + 6, 45), (left - 2.5, 43)))
        window(canvas, left + 5, 47, lit=False)
        banner(canvas, left + 4, 54)
    door(canvas, 22, 53, 12, 13)
    return canvas


def _barracks() -> Canvas:
    canvas = Canvas(56, 56)
    wall(canvas, 6, 32, 44, 18, curved=False)
    canvas.rect(6, 33, 44, 2, STONE[1])
    roof(canvas, polygon((11, 11), (45, 11), (53, 33), (3, 33)))
    canvas.solid(box(10, 9, 36, 3), WOOD, 1)
    timbered(canvas, 19, 33, 19, 19)
    canvas.solid(polygon((28.5, 19), (41, 35), (16, 35)), WOOD, 2)
    canvas.fill(polygon((28.5, 23), (37, 34), (20, 34)), WOOD[1])
    for side in (-1, 1):
        canvas.fill(limb((28.5 + side * 3, 33), (28.5 - side * 3, 27), 0.6), STEEL[4])
    door(canvas, 23, 39, 11, 13)
    for x in (10, 42):
        banner(canvas, x, 36)
    return canvas


def _house() -> Canvas:
    canvas = Canvas(40, 42)
    timbered(canvas, 7, 23, 26, 14)
    roof(canvas, polygon((11, 8), (29, 8), (36, 24), (4, 24)))
    wall(canvas, 24, 5, 4, 8, curved=True)
    canvas.rect(23, 3, 6, 2, STONE[4])
    door(canvas, 17, 28, 6, 9)
    for x in (9, 26):
        window(canvas, x, 28, lit=True)
    return canvas


def _tower() -> Canvas:
    canvas = Canvas(40, 60)
    wall(canvas, 9, 47, 22, 8, curved=True)
    wall(canvas, 11, 22, 18, 27, curved=True)
    canvas.rect(11, 25, 18, 2, STONE[1])
    battlements(canvas, 8, 13, 23, 8)
    canvas.solid(box(15, 12, 10, 7), WOOD, 2)
    canvas.rect(17, 15, 6, 3, NIGHT[0])
    roof(canvas, polygon((20, 1), (28.5, 13), (20, 15), (11.5, 13)))
    banner(canvas, 17, 30)
    door(canvas, 17, 46, 6, 9)
    return canvas


def _standing(body: Canvas, tiles: int) -> Canvas:
    canvas = Canvas(body.width, body.height)
    side = tiles * 16
    canvas.fill(box(7, body.height - side * 0.6, side, side * 0.6 - 1, 7), SHADOW)
    canvas.paste(body.outlined(OUTLINE), 0, 0)
    return canvas


def _plot(like: Canvas, tiles: int) -> Canvas:
    canvas = Canvas(like.width, like.height)
    side = tiles * 16
    for x, y in canvas.covered(box(4, like.height - side + 2, side, side - 4, 8)):
        canvas.put(x, y, EARTH[1 + (noise(x // 2, y) > 0.15)])
    return canvas


def _site(body: Canvas, tiles: int, risen: float) -> Canvas:
    """The building's lower part, behind scaffolding."""
    top = round(body.height - 5 - (body.height - 12) * risen)
    works = Canvas(body.width, body.height)
    works.pixels = [
        pixel if index // body.width >= top else CLEAR for index, pixel in enumerate(body.pixels)
    ]
    for y in range(body.height - 13, top - 8, -12):
        works.rect(5, y, body.width - 10, 2, WOOD[3])
        works.rect(5, y, body.width - 10, 1, WOOD[4])
    for x in range(6, body.width - 6, (body.width - 14) // tiles):
        works.rect(x, top - 8, 2, body.height - top + 4, WOOD[2])
        works.rect(x, top - 8, 1, body.height - top + 4, WOOD[4])
    works.stamp(8, top - 8, "44433 3332. 22...", digits(LIVERY))
    canvas = _plot(body, tiles)
    canvas.paste(works.outlined(OUTLINE), 0, 0)
    return canvas


def _ruin(body: Canvas, tiles: int) -> Canvas:
    heap = Canvas(body.width, body.height)
    count, side = tiles * tiles * 3, tiles * 16
    for index in range(count):
        x = 10 + noise(index, tiles) * (side - 12)
        y = body.height - 7 - (side - 14) * (1 - index / count)
        if index % 4 == 0:
            heap.solid(limb((x - 4, y - 2), (x + 3, y + 1), 1.2), WOOD[:3], 1)
        else:
            heap.solid(box(x - 3, y - 2, 6, 4, 1), STONE[:5], 2)
    canvas = _plot(body, tiles)
    canvas.paste(heap.outlined(OUTLINE), 0, 0)
    return canvas


def _halved(body: Canvas) -> Canvas:
    canvas = Canvas(body.width // 2, body.height // 2)
    for y in range(canvas.height):
        for x in range(canvas.width):
            canvas.put(x, y, body.get(x * 2, y * 2 + 1))
    return canvas.outlined(OUTLINE)


def _building(name: str, draw: Callable[[], Canvas], tiles: int) -> list[Sheet]:
    body = draw()
    art = Liveried(name, (body.width // 2, body.height - 2 - tiles * 8), 6 * (body.width + 1))
    art.clip("idle", [_standing(body, tiles)], 1)
    art.clip("founded", [_site(body, tiles, 0.15)], 1)
    art.clip("rising", [_site(body, tiles, 0.55)], 1)
    art.clip("die", [_ruin(body, tiles)], 1)
    portrait, small = Canvas(28, 28), _halved(body)
    portrait.paste(small, (28 - small.width) // 2, min(29 - small.height, (28 - small.height) // 2))
    art.portrait(portrait)
    return art.sheets


def _mine() -> Canvas:
    canvas = Canvas(56, 54)
    crags = (
        ((12, 34), (17, 12), (27, 5), (38, 11), (45, 34)),
        ((4, 45), (6, 28), (15, 20), (25, 28), (24, 48), (12, 49)),
        ((31, 48), (31, 26), (42, 19), (50, 29), (52, 45), (44, 49)),
    )
    for crag in crags:
        canvas.solid(polygon(*crag), STONE[:5], 6)
    for x, y in ((22, 12), (31, 15), (10, 31), (43, 27), (45, 38), (8, 41), (17, 24)):
        canvas.stamp(x, y, ".54. 4432 .221", digits(GOLD))
    canvas.solid(box(19, 29, 18, 19), WOOD, 2)
    canvas.rect(22, 33, 12, 15, NIGHT[0])
    canvas.solid(box(17, 28, 22, 4), WOOD, 1.5)
    canvas.solid(ellipse((28, 47), 5, 3) | disc((27, 44), 2.5), GOLD, 3)
    return _standing(canvas, 3)


def _flag(phase: float) -> Canvas:
    canvas = Canvas(14, 16)
    canvas.rect(1, 1, 1, 14, STONE[5])
    for x in range(9):
        wave = sin(phase - x / 8)
        top = 2 + round(wave * x / 7) + x // 5
        canvas.rect(2 + x, top, 1, 6 - x // 3, LIVERY[4 if wave > -0.2 else 2])
    return canvas.outlined(OUTLINE)


def sheets() -> list[Sheet]:
    mine, flag = Sheet("mine", 56), Sheet("flag", 60)
    mine.frame("portrait", _mine(), (28, 28))
    flag.clip("wave", (_flag(step / 4) for step in range(4)), 5, (1, 15))
    return [
        mine,
        flag,
        *_building("keep", _keep, 3),
        *_building("barracks", _barracks, 3),
        *_building("house", _house, 2),
        *_building("tower", _tower, 2),
    ]
