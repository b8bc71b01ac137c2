"""The enemies. Each has the clips "move" and "squash"."""

import math

from low_poly.glb import Clip, Move, Node, glb
from low_poly.mesh import Mesh, fade, joined
from low_poly.shapes import ball, box, lathe, tube
from low_poly.vector import Vec

from .palette import COCOA, GLOSS, GOLD, INK, LILAC, PLUM, SOFT, VAPOUR, WHITE


def _glare(apart: float) -> Mesh:
    eye = ball(0.115, WHITE, 9).scaled(1, 1.1, 0.6) + ball(0.06, INK, 8).at(0, -0.01, 0.04)
    brow = box(0.25, 0.06, 0.08, INK, 0.02)
    return joined(
        (eye + brow.turned(z=x * 0.4).at(0, 0.11, 0.03)).turned(y=x * 0.35).at(x * apart)
        for x in (-1, 1)
    ).made_of(GLOSS)


def _squash(at: float) -> dict[str, Move]:
    flat = min(at * 4, 1)
    return {"body": Move(scale=Vec(1 + 0.55 * flat, 1 - 0.82 * flat, 1 + 0.55 * flat))}


def _slime() -> bytes:
    outline = [(0, 0), (0.45, 0), (0.58, 0.08), (0.61, 0.24), (0.55, 0.47), (0.42, 0.67)]
    outline += [(0.24, 0.81), (0.09, 0.89), (0, 1)]
    body = lathe(outline, fade(PLUM, LILAC, 0.1, 0.95), 16).made_of(GLOSS)

    def hop(at: float) -> dict[str, Move]:
        wave = math.sin(at * math.tau)
        wide = 1 - 0.1 * wave
        return {"body": Move(Vec(), Vec(0, 0.3 * max(wave, 0)), Vec(wide, 1 + 0.2 * wave, wide))}

    nodes = [Node("body", mesh=body + _glare(0.19).at(0, 0.45, 0.51))]
    return glb(nodes, {"move": Clip(0.75, hop), "squash": Clip(0.375, _squash, keys=4)})


def _bee() -> bytes:
    def stripes(point: Vec) -> Vec:
        return COCOA if -0.42 < point.y < -0.27 or -0.1 < point.y < 0.1 else GOLD

    body = ball(0.48, stripes, 18).turned(x=math.pi / 2).scaled(0.9, 0.85, 1.15)
    body += tube([(Vec(0, 0, -0.5), 0.08), (Vec(0, 0.05, -0.78), 0.01)], COCOA, 6)
    for x in (-1, 1):
        feeler = [(Vec(x * 0.1, 0.3, 0.3), 0.015), (Vec(x * 0.18, 0.55, 0.45), 0.03)]
        body += tube(feeler, COCOA, 5)
    body = body.made_of(SOFT) + _glare(0.16).at(0, 0.06, 0.49)
    wing = ball(0.3, WHITE, 9).scaled(1.1, 0.1, 0.6).made_of(VAPOUR)
    nodes = [Node("body", mesh=body.at(y=0.45))] + [
        Node(f"wing_{x}", "body", Vec(x * 0.1, 0.82), wing.at(x * 0.42, 0.82)) for x in (-1, 1)
    ]

    def buzz(at: float) -> dict[str, Move]:
        flap = 0.45 + 0.4 * math.cos(at * math.tau * 8)
        pose = {f"wing_{x}": Move(Vec(0, 0, x * flap)) for x in (-1, 1)}
        return pose | {"body": Move(shift=Vec(0, 0.12 * math.sin(at * math.tau)))}

    return glb(nodes, {"move": Clip(1, buzz), "squash": Clip(0.375, _squash, keys=4)})


def models() -> dict[str, bytes]:
    return {"slime": _slime(), "bee": _bee()}
