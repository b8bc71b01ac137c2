"""The arena itself: one picture the size of the view, and the pieces of it that move."""

from pixel_art.canvas import Canvas, digits
from pixel_art.color import INK, faded
from pixel_art.shapes import (
    box,
    disc,
    gear,
    length,
    limb,
    noise,
    polar,
    polygon,
    ring,
    sin,
    turns_of,
)
from pixel_art.sheet import Sheet

from .palette import BRASS, CRIMSON, FIRE, FLOOR, OLD_BRASS, STEEL, VIOLET, WALL

WIDTH, HEIGHT = 640, 360
_WALL_TOP, _FLOOR_TOP, _SIDE = 24, 66, 14
_DIAL = (320.0, 206.0)
_DIAL_RADIUS = 122
_NUMERALS = "XII I II III IV V VI VII VIII IX X XI"
_LETTERS = {
    "I": "#### .##. .##. .##. .##. .##. .##. .##. ####",
    "V": "####.### .##...#. .##...#. ..##.#.. ..##.#.. ..##.#.. ...##... ...##... ...##...",
    "X": "####.### .##...#. ..##.#.. ...##... ...##... ...##... ..#.##.. .#...##. ###.####",
}


def _paving(x: int, y: int) -> int:
    """A step on the floor's ramp, for flagstones of 32 by 24 laid in courses."""
    row, down = divmod(y - _FLOOR_TOP, 24)
    column, across = divmod(x + row % 2 * 16, 32)
    if across == 0 or down == 0 or (across in {1, 31} and down in {1, 23}):
        return 1
    shade = 3 if noise(column, row) < 0.7 else 2
    if down == 1 or (across == 1 and down < 12):
        return shade + 1
    worn = noise(x // 3, y, 1) < 0.025 or (down == 23 and noise(x // 4, y) < 0.7)
    return shade - worn


def _dial_stone(x: int, y: int) -> int:
    dx, dy = x + 0.5 - _DIAL[0], y + 0.5 - _DIAL[1]
    reach, hour = length(dx, dy), turns_of(dx, dy) * 12 + 0.5
    from_joint = min(hour % 1, 1 - hour % 1) * reach * 0.52
    if reach > 88:
        return 1 if from_joint < 0.6 else 2
    if from_joint < 0.6 or abs(reach - 62) < 0.5:
        return 2
    return 3 + (int(hour) + (reach > 62)) % 2 - (noise(x // 3, y, 2) < 0.025)


def _crack(canvas: Canvas, seed: int) -> None:
    x, y = int(noise(seed, 1) * WIDTH), _FLOOR_TOP + int(noise(seed, 2) * 280)
    for step in range(6 + seed % 9):
        canvas.put(x, y, FLOOR[1])
        canvas.put(x, y + 1, FLOOR[4])
        x, y = x + 1, y + round(noise(seed, step, 3) * 2.2 - 0.8)


def _floor(canvas: Canvas) -> None:
    for y in range(_FLOOR_TOP, HEIGHT):
        for x in range(WIDTH):
            on_dial = length(x + 0.5 - _DIAL[0], y + 0.5 - _DIAL[1]) < _DIAL_RADIUS
            canvas.put(x, y, FLOOR[_dial_stone(x, y) if on_dial else _paving(x, y)])
    for seed in range(34):
        _crack(canvas, seed)
    for radius, width in ((_DIAL_RADIUS + 2, 4), (111, 1.2), (90, 2.5)):
        canvas.solid(ring(_DIAL, radius, width), OLD_BRASS, 1.5, edge=width > 2)
    for minute in range(60):
        ends = polar(_DIAL, 113, minute / 60), polar(_DIAL, 117, minute / 60)
        canvas.fill(limb(*ends, 0.6 if minute % 5 else 1.6), OLD_BRASS[3])
    for hour, numeral in enumerate(_NUMERALS.split()):
        at = polar(_DIAL, 100.5, hour / 12 - 0.25)
        widths = [_LETTERS[letter].index(" ") - (letter == "I") for letter in numeral]
        left = round(at[0] - sum(widths) / 2)
        for letter, width in zip(numeral, widths, strict=True):
            canvas.stamp(left, round(at[1]) - 4, _LETTERS[letter], {"#": OLD_BRASS[4]})
            left += width
    canvas.solid(gear(_DIAL, 30, 12, 5) - disc(_DIAL, 17), OLD_BRASS[:4], 2)
    for x, y in ((78, 126), (562, 126), (78, 294), (562, 294)):
        _vent(canvas, x, y)


def _vent(canvas: Canvas, x: int, y: int) -> None:
    canvas.solid(gear((x, y), 22, 10, 4), (FLOOR[0], *FLOOR[2:]), 2)
    canvas.solid(ring((x, y), 15, 3), OLD_BRASS, 1.5)
    canvas.fill(disc((x, y), 12), FLOOR[0])
    canvas.fill(disc((x, y + 6), 11) & disc((x, y), 12), VIOLET[0])
    for bar in range(-10, 11, 5):
        canvas.solid(box(x + bar - 1, y - 12, 2, 24) & disc((x, y), 12), FLOOR[2:], 1, edge=False)


def _bricks(canvas: Canvas) -> None:
    for y in range(_WALL_TOP, _FLOOR_TOP):
        row, down = divmod(y - _WALL_TOP, 7)
        for x in range(WIDTH):
            column, across = divmod(x + row % 2 * 8, 16)
            shade = 1 + (noise(column, row, 5) < 0.25 + row * 0.16) + (down == 1 and row > 0)
            canvas.put(x, y, WALL[0 if down == 0 or across == 0 else shade])
    canvas.solid(box(-4, _FLOOR_TOP - 6, WIDTH + 8, 6), WALL[:5], 2)


def _gate(canvas: Canvas, x: int) -> None:
    opening = disc((x, 47), 14) | box(x - 14, 47, 28, 19)
    canvas.solid(disc((x, 47), 19) | box(x - 19, 47, 38, 19), WALL, 3)
    for stone in range(7):
        ends = polar((x, 47), 14, 0.5 + stone / 12), polar((x, 47), 19, 0.5 + stone / 12)
        canvas.fill(limb(*ends, 0.55), WALL[1])
    canvas.fill(opening, INK)
    for depth, color in ((52, CRIMSON[0]), (59, CRIMSON[1]), (64, CRIMSON[2])):
        canvas.fill(opening & box(0, depth, WIDTH, 20), color)
    for bar in range(-11, 12, 5):
        canvas.fill(opening & box(x + bar, 0, 2, 60), STEEL[1])
        canvas.fill(opening & box(x + bar, 0, 1, 62), STEEL[2])
    for y in (43, 53):
        canvas.fill(opening & box(0, y, WIDTH, 2), STEEL[1])


def _banner(canvas: Canvas, x: int) -> None:
    cloth = polygon((x - 8, 28), (x + 8, 28), (x + 8, 58), (x, 52), (x - 8, 58))
    canvas.solid(cloth, (INK, *CRIMSON[:3]), 3)
    canvas.solid(limb((x - 10, 28), (x + 10, 28), 1.2), BRASS[:5], 1)
    hourglass = "33333333 .2....2. .244442. ..2442.. ...22... ..2..2.. .2.44.2. .244442. 33333333"
    canvas.stamp(x - 4, 36, hourglass, digits(BRASS))


def _pillar(canvas: Canvas, x: int) -> None:
    canvas.solid(box(x - 7, 20, 14, 48), WALL, 6)
    canvas.solid(box(x - 9, 63, 18, 6), WALL, 2)
    canvas.solid(box(x - 9, 22, 18, 6), WALL, 2)
    canvas.solid(polygon((x - 6, 47), (x + 6, 47), (x + 2, 53), (x, 57), (x - 2, 53)), BRASS, 2)


def _rim(canvas: Canvas) -> None:
    """The tops of the walls, and their shadows."""
    for depth in (3, 9):
        shadow = faded(INK, 60)
        canvas.rect(0, _FLOOR_TOP, WIDTH, depth, shadow)
        canvas.rect(_SIDE, _FLOOR_TOP, depth, HEIGHT, shadow)
        canvas.rect(WIDTH - _SIDE - depth // 2, _FLOOR_TOP, depth, HEIGHT, shadow)
    canvas.rect(0, 0, WIDTH, _WALL_TOP, INK)
    for y in range(_WALL_TOP - 4, HEIGHT, 22):
        for x in (-4, WIDTH - _SIDE):
            canvas.solid(box(x, y, _SIDE + 4, 21, 1), WALL[:5], 2)
    for x in range(-14, WIDTH, 29):
        canvas.solid(box(x, HEIGHT - 12, 28, 16, 1), WALL[:5], 2)
        canvas.solid(box(x, _WALL_TOP - 4, 28, 5), WALL[:5], 1.5)


def _room() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT, INK)
    _floor(canvas)
    _bricks(canvas)
    for x in (96, 320, 544):
        _gate(canvas, x)
    for x in (176, 240, 400, 464):
        _banner(canvas, x)
    for x in (52, 140, 276, 364, 500, 588):
        _pillar(canvas, x)
    for x in (208, 432):
        canvas.fill(disc((x, 43), 16), INK)
    _rim(canvas)
    return canvas


def _flame(phase: float) -> Canvas:
    canvas = Canvas(14, 20)
    for size, color in ((1, FIRE[2]), (0.72, FIRE[3]), (0.45, FIRE[4]), (0.25, FIRE[5])):
        tip = (7 + sin(phase) * 2 * size, 16 - (11 + sin(phase * 2 + 0.2) * 2) * size)
        canvas.fill(limb((7, 17 - size * 2), tip, 4.2 * size, 0.5), color)
    canvas.fill(disc((7 - sin(phase) * 3, 5 - phase * 5), 0.8), FIRE[3])
    return canvas


def _wheel(phase: float) -> Canvas:
    canvas = Canvas(32, 32)
    canvas.solid(gear((16, 16), 15, 8, 3.5, phase) - disc((16, 16), 7), BRASS[:4], 2)
    canvas.solid(gear((16, 16), 6, 4, 2.5, -phase), STEEL[:4], 1.5)
    return canvas


def _hand(reach: int) -> Canvas:
    canvas = Canvas(reach + 12, 18)
    spade = polygon((reach - 16, 9), (reach - 9, 3), (reach + 10, 9), (reach - 9, 15))
    canvas.solid(limb((9, 9), (reach - 10, 9), 3, 1.5) | spade | disc((9, 9), 7), OLD_BRASS, 2)
    canvas.fill(disc((9, 9), 2.5), OLD_BRASS[0])
    return canvas.outlined(FLOOR[1])


def sheets() -> list[Sheet]:
    room = Sheet("room", width=WIDTH)
    room.frame("room", _room(), (0, 0))
    decor = Sheet("decor", width=200)
    decor.clip("flame", (_flame(i / 6) for i in range(6)), 5, (7, 19))
    decor.clip("wheel", (_wheel(i / 6) for i in range(6)), 6)
    decor.frame("long_hand", _hand(84), (9, 9))
    decor.frame("short_hand", _hand(56), (9, 9))
    return [room, decor]
