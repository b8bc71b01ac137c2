"""Writes a TrueType font of capitals from outlines with straight sides."""

import struct
from itertools import accumulate
from typing import NamedTuple

UNIT = 128  # An eighth of the em. Capitals are seven of these high.
ASCENT, DESCENT = 7 * UNIT, -UNIT
Contour = list[tuple[int, int]]


class Glyph(NamedTuple):
    advance: int
    contours: list[Contour]  # Clockwise, with y up. They may overlap.


def _outline(glyph: Glyph) -> bytes:
    if not glyph.contours:
        return b""
    xs, ys = zip(*(point for contour in glyph.contours for point in contour), strict=True)
    ends = [total - 1 for total in accumulate(map(len, glyph.contours))]
    steps = [b - a for values in (xs, ys) for a, b in zip([0, *values], values, strict=False)]
    return (
        struct.pack(">5h", len(ends), 0, min(ys), max(xs), max(ys))
        + struct.pack(f">{len(ends) + 1}H", *ends, 0)
        + b"\1" * len(xs)
        + struct.pack(f">{len(steps)}h", *steps)
    )


def _character_map(order: list[str]) -> bytes:
    """Lower case gets the capitals."""
    letters = (chr(code).upper() for code in range(32, 127))
    glyphs = [order.index(letter) + 1 if letter in order else 0 for letter in letters]
    table = struct.pack(">5H95H", 6, 200, 0, 32, 95, *glyphs)
    return struct.pack(">4HI", 0, 1, 0, 3, 12) + table


def _tables(letters: dict[str, Glyph]) -> dict[str, bytes]:
    glyphs = [letters["?"], *letters.values()]
    outlines = [_outline(glyph) for glyph in glyphs]
    offsets = [0, *accumulate(map(len, outlines))]
    em, count = 8 * UNIT, len(glyphs)
    head = struct.pack(">4I2H16x", 0x10000, 0x10000, 0, 0x5F0F3CF5, 0, em)
    return {
        "cmap": _character_map(list(letters)),
        "glyf": b"".join(outlines),
        "head": head + struct.pack(">9h", 0, DESCENT, em, ASCENT, 0, 8, 2, 1, 0),
        "hhea": struct.pack(">I8h14xH", 0x10000, ASCENT, DESCENT, 2 * UNIT, em, 0, 0, em, 1, count),
        "hmtx": b"".join(struct.pack(">Hh", glyph.advance, 0) for glyph in glyphs),
        "loca": struct.pack(f">{len(offsets)}I", *offsets),
        "maxp": struct.pack(">I6H16x", 0x10000, count, 256, 64, 0, 0, 1),
    }


def font_file(letters: dict[str, Glyph]) -> bytes:
    """What it lacks is drawn as its "?"."""
    tables = _tables(letters)
    directory = struct.pack(">I4H", 0x10000, len(tables), 64, 2, len(tables) * 16 - 64)
    body = b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) & 0xFFFFFFFF
        offset = 12 + 16 * len(tables) + len(body)
        directory += struct.pack(">4s3I", tag.encode(), checksum, offset, len(table))
        body += padded
    return directory + body
