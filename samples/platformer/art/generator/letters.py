"""Round capitals drawn as strokes: flat for the font, and as tubes for the title."""

import math

from low_poly.glb import Clip, Move, Node, glb
from low_poly.mesh import Mesh, Paint, fade, joined
from low_poly.shapes import tube
from low_poly.vector import Vec
from pixel_art.true_type import Contour, Glyph, font_file

from .palette import CANDY, COCOA, FUR, GOLD

# Letters are 6 high. "|" lifts the pen. A word is a point "x,y", or an arc: its centre, its two
# radii, and the degrees at which it starts and ends.
_STROKES = {
    "!": "0,6 0,2.4|0,0 0,.1",
    "+": "0,3 3,3|1.5,1.5 1.5,4.5",
    ",": ".3,.2 0,-.7",
    "-": "0,2.8 2,2.8",
    ".": "0,0 0,.1",
    "/": "0,0 2.2,6",
    "0": "1.7,3,1.7,3,0,360",
    "1": "0,4.9 1.4,6|1.4,6 1.4,0",
    "2": "1.7,4.4,1.6,1.6,160,-35 0,0|0,0 3.4,0",
    "3": "1.6,4.6,1.5,1.4,150,-90|1.6,1.6,1.8,1.6,90,-150",
    "4": "2.8,0 2.8,6|2.8,6 0,1.7|0,1.7 3.7,1.7",
    "5": "3.1,6 .5,6|.5,6 .3,3.4|1.5,1.9,1.9,1.9,125,-140",
    "6": "1.7,1.8,1.7,1.8,0,360|2.6,2,2.6,4,180,88",
    "7": "0,6 3.4,6|3.4,6 1.1,0",
    "8": "1.7,4.65,1.45,1.35,0,360|1.7,1.65,1.7,1.65,0,360",
    "9": "1.7,4.2,1.7,1.8,0,360|.8,4,2.6,4,0,-92",
    ":": "0,.6 0,.7|0,4 0,4.1",
    "?": "1.6,4.6,1.6,1.4,165,-90 1.6,2.3|1.6,0 1.6,.1",
    "A": "0,0 2.2,6|2.2,6 4.4,0|.7,1.6 3.7,1.6",
    "B": "0,0 0,6|0,6 1.8,4.6,1.4,1.4,90,-90 0,3.2|1.9,1.6,1.7,1.6,90,-90 0,0",
    "C": "2.7,3,2.7,3,52,308",
    "D": "0,0 0,6|0,6 1.3,3,2.8,3,90,-90 0,0",
    "E": "0,0 0,6|0,6 3,6|0,3.1 2.5,3.1|0,0 3,0",
    "F": "0,0 0,6|0,6 3,6|0,3 2.5,3",
    "G": "2.6,3,2.6,3,55,350|5.1,2.6 3.1,2.6",
    "H": "0,0 0,6|3.8,0 3.8,6|0,3 3.8,3",
    "I": "0,0 0,6",
    "J": "2.8,6 1.4,1.5,1.4,1.5,0,-170",
    "K": "0,0 0,6|3.5,6 0,2.4|1.2,3.4 3.7,0",
    "L": "0,0 0,6|0,0 3,0",
    "M": "0,0 0,6|0,6 2.5,1.8|2.5,1.8 5,6|5,6 5,0",
    "N": "0,0 0,6|0,6 4,0|4,0 4,6",
    "O": "2.5,3,2.5,3,0,360",
    "P": "0,0 0,6|0,6 1.8,4.2,1.8,1.8,90,-90 0,2.4",
    "Q": "2.5,3,2.5,3,0,360|3.2,1.6 5,-.2",
    "R": "0,0 0,6|0,6 1.8,4.3,1.7,1.7,90,-90 0,2.6|1.8,2.6 3.6,0",
    "S": "1.8,4.5,1.7,1.5,35,255 1.7,1.55,1.9,1.55,70,-150",
    "T": "0,6 4,6|2,6 2,0",
    "U": "0,6 2,2,2,2,180,360 4,6",
    "V": "0,6 2.1,0|2.1,0 4.2,6",
    "W": "0,6 1.5,0|1.5,0 3.1,5|3.1,5 4.7,0|4.7,0 6.2,6",
    "X": "0,0 4,6|0,6 4,0",
    "Y": "0,6 2,2.7|4,6 2,2.7|2,2.7 2,0",
    "Z": "0,6 3.6,6|3.6,6 0,0|0,0 3.6,0",
}
_PEN = 0.72
_UNITS = 118


def _points(word: str) -> list[Vec]:
    x, y, *arc = map(float, word.split(","))
    if not arc:
        return [Vec(x, y)]
    wide, high, start, end = arc
    steps = math.ceil(abs(end - start) / 15)
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [Vec(x + wide * math.cos(angle), y + high * math.sin(angle)) for angle in angles]


def _strokes(letter: str) -> list[list[Vec]]:
    strokes = _STROKES[letter].split("|")
    return [[point for word in stroke.split() for point in _points(word)] for stroke in strokes]


def _width(letter: str) -> float:
    return max(point.x for stroke in _strokes(letter) for point in stroke)


def _contour(stroke: list[Vec]) -> Contour:
    """Up the left of the stroke and round its end, and the same way back."""
    edge = []
    for line in (stroke, stroke[::-1]):
        for at, point in enumerate(line):
            way = (line[min(at + 1, len(line) - 1)] - point).unit()
            way += (point - line[max(at - 1, 0)]).unit()
            left = math.atan2(way.y, way.x) + math.pi / 2
            for turn in range(8 if at == len(line) - 1 else 1):
                angle = left - turn * math.pi / 8
                edge.append(point + Vec(math.cos(angle), math.sin(angle)) * _PEN)
    return [(round((at.x + _PEN + 0.3) * _UNITS), round((at.y + _PEN) * _UNITS)) for at in edge]


def font() -> bytes:
    glyphs = {" ": Glyph(3 * _UNITS, [])}
    for letter in _STROKES:
        advance = round((_width(letter) + 2 * _PEN + 0.8) * _UNITS)
        glyphs[letter] = Glyph(advance, [_contour(stroke) for stroke in _strokes(letter)])
    return font_file(glyphs)


def _piped(letter: str, radius: float, paint: Paint, sides: int) -> Mesh:
    return joined(tube([(at, radius) for at in line], paint, sides) for line in _strokes(letter))


def models() -> dict[str, bytes]:
    title, gap = "SKYFOX", 2.3
    left = -sum(_width(letter) + gap for letter in title) / 2 + gap / 2
    nodes = []
    for letter in title:
        face = _piped(letter, 0.95, fade(FUR, GOLD, -0.5, 4.5), 10).made_of(CANDY)
        mesh = face + _piped(letter, 1.36, COCOA, 8).scaled(1, 1, 0.2).at(0, -0.12, -0.5)
        middle = Vec(left + _width(letter) / 2)
        nodes.append(Node(letter, None, middle, mesh.at(left, -3)))
        left += _width(letter) + gap

    def ripple(at: float) -> dict[str, Move]:
        angles = {letter: at * math.tau - index for index, letter in enumerate(title)}
        return {
            letter: Move(Vec(0, 0, 0.06 * math.cos(angle)), Vec(0, 0.4 * math.sin(angle)))
            for letter, angle in angles.items()
        }

    return {"title": glb(nodes, {"ripple": Clip(3, ripple)})}
