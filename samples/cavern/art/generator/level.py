"""Turns the sketch in level.txt into a Tiled map, picking rock tiles and scattering plants."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pixel_art.shapes import noise

from . import backdrop
from .tiles import AROUND, SIZE, rock_id, tile_id

_SKETCH = Path(__file__).with_name("level.txt").read_text(encoding="utf-8").split()
_WIDTH, _HEIGHT = len(_SKETCH[0]), len(_SKETCH)

# The class of each letter's object, and how far down its cell that stands.
_OBJECTS = {
    "P": ("Start", 1),
    "*": ("Gem", 0.5),
    "s": ("Slime", 1),
    "b": ("Bat", 0.5),
    "m": ("Mushroom", 1),
    "L": ("Lantern", 1),
    "T": ("Torch", 0.5),
    "-": ("Lift", 0.7),
    "v": ("Stalactite", 0.5),
    "c": ("Crystal", 0.5),
    "D": ("WayOut", 1),
}
_LIFT_TRAVEL = '<properties><property name="travel" type="float" value="116"/></properties>'


def _at(x: int, y: int) -> str:
    return _SKETCH[y][x] if 0 <= x < _WIDTH and 0 <= y < _HEIGHT else "#"


def _rock(x: int, y: int) -> int | None:
    if _at(x, y) != "#":
        return None
    # No moss grows under lava.
    neighbours = [_at(x + dx, y + dy) in "#~" for dx, dy in AROUND]
    return rock_id(tuple(neighbours), x, y)


def _thing(x: int, y: int) -> int | None:
    lava = "deep_lava_0" if _at(x, y - 1) == "~" else "lava_0"
    name = {"=": "plank", "X": "ore", "^": "spikes", "~": lava}.get(_at(x, y))
    return tile_id(name) if name else None


def _plant(x: int, y: int) -> int | None:
    choices: tuple[str, ...] = ()
    if _at(x, y) == "." and _at(x, y + 1) == "#":
        choices = ("grass_0", "grass_1", "grass_0", "grass_1", "toadstools")
    elif _at(x, y) == "." and _at(x, y - 1) == "#":
        choices = ("vines_0", "vines_1", "fangs", "vines_1", "fangs")
    pick = int(noise(x, y) * 8)
    return tile_id(choices[pick]) if pick < len(choices) else None


def _tile_layer(name: str, tile_at: Callable[[int, int], int | None], properties: str = "") -> str:
    cells = ([tile_at(x, y) for x in range(_WIDTH)] for y in range(_HEIGHT))
    rows = ",\n".join(",".join(str(0 if id_ is None else id_ + 1) for id_ in row) for row in cells)
    return (
        f' <layer name="{name}" width="{_WIDTH}" height="{_HEIGHT}">{properties}\n'
        f'  <data encoding="csv">\n{rows}\n</data>\n </layer>'
    )


def _image_layer(name: str, width: int, parallax: float) -> str:
    return (
        f' <imagelayer name="{name}" parallaxx="{parallax}" parallaxy="1" repeatx="1">\n'
        f'  <image source="../art/{name}.png" width="{width}" height="{backdrop.HEIGHT}"/>\n'
        " </imagelayer>"
    )


def _objects() -> Iterator[str]:
    cells = [(x, y) for x in range(_WIDTH) for y in range(_HEIGHT) if _at(x, y) in _OBJECTS]
    for number, (x, y) in enumerate(cells, 1):
        kind, drop = _OBJECTS[_at(x, y)]
        place = f'x="{(x + 0.5) * SIZE:g}" y="{round((y + drop) * SIZE)}"'
        more = _LIFT_TRAVEL if kind == "Lift" else ""
        name = f'name="{kind.lower()}" type="{kind}"'
        yield f'  <object id="{number}" {name} {place}>{more}<point/></object>'


def files() -> dict[str, bytes]:
    in_front = '<property name="layer" type="int" value="3"/>'
    solid = '<property name="solid" type="bool" value="true"/>'
    objects = list(_objects())
    lines = (
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<map version="1.10" orientation="orthogonal" renderorder="right-down" '
        f'width="{_WIDTH}" height="{_HEIGHT}" tilewidth="{SIZE}" tileheight="{SIZE}" '
        f'infinite="0" nextobjectid="{len(objects) + 1}">',
        ' <tileset firstgid="1" source="cave.tsx"/>',
        _image_layer("haze", 32, 0.1),
        _image_layer("far", backdrop.WIDTH, 0.25),
        _image_layer("near", backdrop.WIDTH, 0.5),
        _tile_layer("plants", _plant),
        _tile_layer("things", _thing, f"<properties>{in_front}</properties>"),
        _tile_layer("rock", _rock, f"<properties>{in_front}{solid}</properties>"),
        ' <objectgroup name="objects">',
        *objects,
        " </objectgroup>\n</map>\n",
    )
    return {"../maps/cavern.tmx": "\n".join(lines).encode()}
