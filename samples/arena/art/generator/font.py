"""A pixel font of capitals, written as TrueType. Its em is 8 pixels; capitals are 7 high."""

import struct

_GLYPHS = {
    " ": "...",
    "!": "## ## ## ## ## .. ##",
    "'": "## ## .#",
    "+": "...... ..##.. ..##.. ###### ..##.. ..##..",
    ",": ".. .. .. .. .. ## ## #.",
    "-": ".... .... .... ####",
    ".": ".. .. .. .. .. ## ##",
    "/": "...## ...## ..##. ..##. .##.. .##.. ##...",
    "0": ".####. ##..## ##..## ##..## ##..## ##..## .####.",
    "1": "..##.. .###.. ..##.. ..##.. ..##.. ..##.. ######",
    "2": ".####. ##..## ....## ..###. .##... ##.... ######",
    "3": ".####. ##..## ....## ..###. ....## ##..## .####.",
    "4": "...### ..#### .##.## ##..## ###### ....## ....##",
    "5": "###### ##.... #####. ....## ....## ##..## .####.",
    "6": ".####. ##.... #####. ##..## ##..## ##..## .####.",
    "7": "###### ....## ...##. ...##. ..##.. ..##.. ..##..",
    "8": ".####. ##..## ##..## .####. ##..## ##..## .####.",
    "9": ".####. ##..## ##..## ##..## .##### ....## .####.",
    ":": ".. ## ## .. ## ##",
    "?": ".####. ##..## ....## ..###. ..##.. ...... ..##..",
    "A": ".####. ##..## ##..## ###### ##..## ##..## ##..##",
    "B": "#####. ##..## ##..## #####. ##..## ##..## #####.",
    "C": ".####. ##..## ##.... ##.... ##.... ##..## .####.",
    "D": "#####. ##..## ##..## ##..## ##..## ##..## #####.",
    "E": "##### ##... ##... ####. ##... ##... #####",
    "F": "##### ##... ##... ####. ##... ##... ##...",
    "G": ".####. ##..## ##.... ##.### ##..## ##..## .#####",
    "H": "##..## ##..## ##..## ###### ##..## ##..## ##..##",
    "I": "#### .##. .##. .##. .##. .##. ####",
    "J": "..#### ....## ....## ....## ....## ##..## .####.",
    "K": "##..## ##.##. ####.. ###... ####.. ##.##. ##..##",
    "L": "##... ##... ##... ##... ##... ##... #####",
    "M": "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
    "N": "##..## ###.## ###### ##.### ##..## ##..## ##..##",
    "O": ".####. ##..## ##..## ##..## ##..## ##..## .####.",
    "P": "#####. ##..## ##..## #####. ##.... ##.... ##....",
    "Q": ".####. ##..## ##..## ##..## ##..## ##.##. .##.##",
    "R": "#####. ##..## ##..## #####. ##.##. ##..## ##..##",
    "S": ".####. ##..## ##.... .####. ....## ##..## .####.",
    "T": "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..",
    "U": "##..## ##..## ##..## ##..## ##..## ##..## .####.",
    "V": "##..## ##..## ##..## ##..## ##..## .####. ..##..",
    "W": "##...## ##...## ##...## ##.#.## ####### ###.### ##...##",
    "X": "##..## ##..## .####. ..##.. .####. ##..## ##..##",
    "Y": "##..## ##..## ##..## .####. ..##.. ..##.. ..##..",
    "Z": "###### ....## ...##. ..##.. .##... ##.... ######",
}
_UNIT = 128  # Font units in a pixel.
_ASCENT, _DESCENT = 7 * _UNIT, -_UNIT


def _advance(picture: str) -> int:
    return (len(picture.split()[0]) + 1) * _UNIT


def _outline(picture: str) -> bytes:
    """A clockwise square for each pixel."""
    xs: list[int] = []
    ys: list[int] = []
    for row, line in enumerate(picture.split()):
        for column in (column for column, letter in enumerate(line) if letter == "#"):
            left, top = column * _UNIT, _ASCENT - row * _UNIT
            xs += left, left + _UNIT, left + _UNIT, left
            ys += top, top, top - _UNIT, top - _UNIT
    if not xs:
        return b""
    squares = len(xs) // 4
    steps = [b - a for values in (xs, ys) for a, b in zip([0, *values], values, strict=False)]
    return (
        struct.pack(">5h", squares, 0, min(ys), max(xs), max(ys))
        + struct.pack(f">{squares + 1}H", *range(3, len(xs), 4), 0)
        + b"\1" * len(xs)
        + struct.pack(f">{len(steps)}h", *steps)
    )


def _character_map() -> bytes:
    """Lower case gets the capitals."""
    order = list(_GLYPHS)
    letters = (chr(code).upper() for code in range(32, 127))
    glyphs = [order.index(letter) + 1 if letter in order else 0 for letter in letters]
    table = struct.pack(">5H95H", 6, 200, 0, 32, 95, *glyphs)
    return struct.pack(">4HI", 0, 1, 0, 3, 12) + table


def _tables() -> dict[str, bytes]:
    pictures = [_GLYPHS["?"], *_GLYPHS.values()]
    outlines = [_outline(picture) for picture in pictures]
    offsets = [sum(map(len, outlines[:count])) for count in range(len(outlines) + 1)]
    em, count = 8 * _UNIT, len(pictures)
    head = struct.pack(">4I2H16x", 0x10000, 0x10000, 0, 0x5F0F3CF5, 0, em)
    return {
        "cmap": _character_map(),
        "glyf": b"".join(outlines),
        "head": head + struct.pack(">9h", 0, _DESCENT, em, _ASCENT, 0, 8, 2, 1, 0),
        "hhea": struct.pack(
            ">I8h14xH", 0x10000, _ASCENT, _DESCENT, 2 * _UNIT, em, 0, 0, em, 1, count
        ),
        "hmtx": b"".join(struct.pack(">Hh", _advance(picture), 0) for picture in pictures),
        "loca": struct.pack(f">{len(offsets)}I", *offsets),
        "maxp": struct.pack(">I6H16x", 0x10000, count, 256, 64, 0, 0, 1),
    }


def true_type() -> bytes:
    tables = _tables()
    directory = struct.pack(">I4H", 0x10000, len(tables), 64, 2, len(tables) * 16 - 64)
    body = b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) & 0xFFFFFFFF
        offset = 12 + 16 * len(tables) + len(body)
        directory += struct.pack(">4s3I", tag.encode(), checksum, offset, len(table))
        body += padded
    return directory + body
