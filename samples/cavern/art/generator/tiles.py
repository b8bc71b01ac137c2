"""The tileset: rock for every arrangement of neighbours, hazards, and plants."""

from functools import cache

from pixel_art import png
from pixel_art.canvas import Canvas, digits
from pixel_art.color import INK
from pixel_art.shapes import box, ellipse, length, limb, noise, polygon, sin

from .palette import AQUA, FLAME, GOLD, IRON, MOSS, ROCK, WOOD

SIZE = 16
_COLUMNS = 16
# Clockwise from the top, as Tiled numbers a terrain's edges and corners.
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
Neighbours = tuple[bool, ...]


def simplified(rock: Neighbours) -> Neighbours:
    """A corner counts only between two sides."""
    return tuple(
        rock[at] and (at % 2 == 0 or (rock[at - 1] and rock[(at + 1) % 8])) for at in range(8)
    )


_ARRANGEMENTS = sorted(
    {simplified(tuple(bits >> at & 1 == 1 for at in range(8))) for bits in range(256)}
)


@cache
def _stone_shade(x: int, y: int) -> float:
    """Cobbles that repeat every two tiles, lit from the top left."""
    stones = []
    for row in range(y // 8 - 1, y // 8 + 2):
        for column in range(x // 8 - 1, x // 8 + 2):
            key = (column % 4, row % 4)
            dx = x - 8 * (column + noise(*key, 1))
            dy = y - 8 * (row + noise(*key, 2))
            stones.append((length(dx * 0.8, dy), dx + dy * 1.5, noise(*key, 3)))
    (nearest, slope, tone), (second, _, _) = sorted(stones)[:2]
    return 1.4 if second - nearest < 0.9 else 3.4 + tone - slope * 0.14


def _depth(rock: Neighbours, x: int, y: int) -> float:
    """How far the pixel is from open air."""
    airs = (box(dx * SIZE, dy * SIZE, SIZE, SIZE) for dx, dy in AROUND)
    depths = [
        air.distance(x + 0.5, y + 0.5) for air, full in zip(airs, rock, strict=True) if not full
    ]
    nearest = sorted([*depths, 24, 24])
    return nearest[0] - (1 if nearest[1] < 1 and nearest[2:3] < [1] else 0)


def _rock(rock: Neighbours, quarter: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    left, top = quarter % 2 * SIZE, quarter // 2 * SIZE
    for y in range(SIZE):
        for x in range(SIZE):
            depth = _depth(rock, x, y)
            if depth < 0:
                continue
            shade = _stone_shade(left + x, top + y) * max(0.3, 1.12 - depth / 18)
            canvas.put(x, y, INK if depth < 1 else ROCK[min(int(shade), 5)])
            moss = 3 + int(2.2 * noise((left + x) // 2) + 1.5 * noise(left + x, 5))
            if not rock[0] and y <= moss:
                canvas.put(x, y, MOSS[0 if y == moss else max(4 - y, 1) + (y == 1)])
    return canvas


def _plank() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    canvas.rect(0, 0, SIZE, 7, INK)
    for y, shade in enumerate((5, 4, 3, 3, 2, 1)):
        canvas.rect(0, y, SIZE - 1, 1, WOOD[shade])
    canvas.rect(5, 3, 5, 1, WOOD[2])
    for x in (1, 13):
        canvas.put(x, 2, IRON[4])
    return canvas


def _ore() -> Canvas:
    canvas = Canvas(SIZE, SIZE, INK)
    canvas.solid(box(1, 1, 14, 14, 2), WOOD[:5], 2.5, edge=False)
    for start, end in (((9, 1), (7, 6)), ((7, 6), (10, 10)), ((7, 6), (2, 9)), ((10, 10), (8, 15))):
        canvas.fill(limb(start, end, 0.55), WOOD[0])
    for x, y in ((3, 3), (11, 5), (4, 11)):
        canvas.stamp(x, y, "54 43", digits(GOLD))
    return canvas


def _spikes() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for middle, top in ((3, 7), (13, 8), (8, 4)):
        canvas.solid(polygon((middle - 3, 17), (middle, top), (middle + 3, 17)), IRON, 2)
    return canvas.outlined()


def _lava(turn: float, *, surface: bool) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x in range(SIZE):
        top = round(4 + 1.3 * sin(x / SIZE + turn)) if surface else -12
        for y in range(max(top, 0), SIZE):
            swirl = sin(x / SIZE - turn + sin(y / SIZE) / 4) * sin(y / 8 + turn)
            shade = 5 - (y - top + 1) // 2 if y - top < 5 else 2 + (swirl > 0.6) - (swirl < -0.75)
            canvas.put(x, y, FLAME[shade])
    return canvas


def _grass(seed: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for blade in range(6):
        x, height = 2 + blade * 2.4, 2 + 6 * noise(seed, blade)
        tip = (x + 4 * noise(seed, blade, 1) - 2, SIZE - height)
        canvas.fill(limb((x, SIZE), tip, 0.7, 0.4), MOSS[2 + blade % 3])
    return canvas


def _toadstools() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, top, radius in ((5, 9, 3.5), (11, 12, 2.5)):
        canvas.rect(x - 1, top, 1, SIZE - top, IRON[3])
        canvas.solid(ellipse((x - 0.5, top), radius, radius) & box(0, 0, SIZE, top), AQUA[1:], 2)
    return canvas


def _vines(seed: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for strand in range(3):
        for y in range(5 + int(11 * noise(seed, strand))):
            x = 3 + strand * 5 + round(sin(y / 11 + strand / 3))
            canvas.put(x, y, MOSS[1])
            if y % 3 == 1:
                canvas.put(x + (1 if y % 2 else -1), y, MOSS[2 + y % 2])
    return canvas


def _fangs() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for middle, tip in ((4, 8), (10, 13)):
        canvas.solid(polygon((middle - 4, -2), (middle + 4, -2), (middle, tip)), ROCK[:5], 3)
    return canvas.outlined()


_LAVA_FRAMES = 4
_OTHERS = {
    "plank": _plank(),
    "ore": _ore(),
    "spikes": _spikes(),
    "toadstools": _toadstools(),
    "fangs": _fangs(),
    **{f"grass_{seed}": _grass(seed) for seed in range(2)},
    **{f"vines_{seed}": _vines(seed) for seed in range(2)},
    **{
        f"{name}_{frame}": _lava(frame / _LAVA_FRAMES, surface=name == "lava")
        for name in ("lava", "deep_lava")
        for frame in range(_LAVA_FRAMES)
    },
}
_FIRST_ROCK = 2 * _COLUMNS


def tile_id(name: str) -> int:
    return list(_OTHERS).index(name)


def rock_id(rock: Neighbours, column: int, row: int) -> int:
    return _FIRST_ROCK + _ARRANGEMENTS.index(simplified(rock)) * 4 + row % 2 * 2 + column % 2


def _described(name: str, kind: str, flag: str, more: str = "") -> str:
    flags = f'<properties><property name="{flag}" type="bool" value="true"/></properties>'
    return f' <tile id="{tile_id(name)}" type="{kind}">{flags}{more}</tile>'


def _animation(name: str) -> str:
    ids = (tile_id(f"{name}_{frame}") for frame in range(_LAVA_FRAMES))
    frames = "".join(f'<frame tileid="{each}" duration="160"/>' for each in ids)
    return f"<animation>{frames}</animation>"


def _tileset(image: Canvas) -> str:
    terrain = (
        f'   <wangtile tileid="{_FIRST_ROCK + index * 4 + quarter}" '
        f'wangid="{",".join(str(int(full)) for full in rock)}"/>'
        for index, rock in enumerate(_ARRANGEMENTS)
        for quarter in range(4)
    )
    lines = (
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.10" name="cave" tilewidth="{SIZE}" tileheight="{SIZE}" '
        f'tilecount="{image.height // SIZE * _COLUMNS}" columns="{_COLUMNS}">',
        f' <image source="../art/tiles.png" width="{image.width}" height="{image.height}"/>',
        _described("plank", "Plank", "one_way"),
        _described("ore", "Ore", "solid"),
        _described("spikes", "Spikes", "deadly"),
        _described("lava_0", "Lava", "deadly", _animation("lava")),
        _described("deep_lava_0", "Lava", "deadly", _animation("deep_lava")),
        ' <wangsets>\n  <wangset name="Rock" type="mixed" tile="-1">',
        '   <wangcolor name="Rock" color="#62578f" tile="-1" probability="1"/>',
        *terrain,
        "  </wangset>\n </wangsets>\n</tileset>\n",
    )
    return "\n".join(lines)


def files() -> dict[str, bytes]:
    rocks = (_rock(rock, quarter) for rock in _ARRANGEMENTS for quarter in range(4))
    placed = [*enumerate(_OTHERS.values()), *enumerate(rocks, _FIRST_ROCK)]
    image = Canvas(_COLUMNS * SIZE, (placed[-1][0] // _COLUMNS + 1) * SIZE)
    for index, tile in placed:
        image.paste(tile, index % _COLUMNS * SIZE, index // _COLUMNS * SIZE)
    return {"tiles.png": png.encode(image), "../maps/cave.tsx": _tileset(image).encode()}
