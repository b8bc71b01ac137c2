"""The fox: one skinned mesh, its clips, and a white scarf that the game dyes for each player."""

import math
from collections.abc import Callable

from low_poly.glb import Clip, Move, Node, glb
from low_poly.mesh import Mesh, Weights, fade, joined
from low_poly.shapes import ball, box, lathe, tube
from low_poly.vector import Vec, around

from .palette import COCOA, CREAM, FUR, GLOSS, INK, SOFT, WHITE

SIDES = {"left": 1, "right": -1}
NECK = Vec(0, 0.88, 0)
Pose = dict[str, Move]


def _skeleton() -> list[Node]:
    bones = [
        Node("hips", None, Vec(0, 0.5, 0)),
        Node("chest", "hips", Vec(0, 0.68, 0)),
        Node("neck", "chest", NECK),
        Node("head", "neck", NECK),
        Node("eyes", "head", Vec(0, 1.18, 0.27)),
        Node("tail", "hips", Vec(0, 0.5, -0.16)),
        Node("tail_tip", "tail", Vec(0, 0.6, -0.48)),
    ]
    for side, x in SIDES.items():
        bones += [
            Node(f"{side}_ear", "head", Vec(x * 0.2, 1.32, 0)),
            Node(f"{side}_arm", "chest", Vec(x * 0.2, 0.8, 0)),
            Node(f"{side}_hand", f"{side}_arm", Vec(x * 0.28, 0.66, 0)),
            Node(f"{side}_leg", "hips", Vec(x * 0.12, 0.46, 0)),
            Node(f"{side}_foot", f"{side}_leg", Vec(x * 0.13, 0.26, 0)),
        ]
    return bones


def _bend(upper: str, lower: str, past_joint: Callable[[Vec], float]) -> Callable[[Vec], Weights]:
    def weigh(point: Vec) -> Weights:
        share = min(max(0.5 + past_joint(point) * 6, 0), 1)
        return {upper: 1 - share, lower: share}

    return weigh


def _head() -> Mesh:
    skull = ball(1, lambda p: CREAM.towards(FUR, (p.y + 0.3 - p.z * 0.12) * 7 + 0.5), 20)
    head = skull.scaled(0.37, 0.3, 0.31).at(y=1.14)
    head += tube([(Vec(0, 1.07, 0.2), 0.14), (Vec(0, 1.07, 0.36), 0.075)], CREAM, 10)
    eyes = Mesh()
    for x in SIDES.values():
        head += tube([(Vec(x * 0.26, 1.06, 0.04), 0.12), (Vec(x * 0.43, 1.02, 0), 0.02)], CREAM)
        eye = ball(0.05, INK, 9).scaled(0.9, 1.45, 0.6)
        eye += ball(0.016, WHITE, 6).at(0.012, 0.03, 0.024)
        eyes += eye.turned(y=x * 0.45).at(x * 0.155, 1.19, 0.27)
    nose = ball(0.042, INK, 9).scaled(1.25, 0.85, 1).at(0, 1.105, 0.42).bound("head")
    return head.bound("head").made_of(SOFT) + (nose + eyes.bound("eyes")).made_of(GLOSS)


def _side(side: str, x: float) -> Mesh:
    outline = [(0, -0.05), (0.13, 0), (0.125, 0.1), (0.08, 0.21), (0.045, 0.27), (0, 0.33)]
    ear = lathe(outline, fade(FUR, COCOA, 0.16, 0.25), 8).scaled(1, 1, 0.55)
    ear += lathe(outline, CREAM, 6).scaled(0.6, 0.68, 0.3).at(0, 0.02, 0.045)
    shoulder, elbow, wrist = (Vec(x * 0.2, 0.8), Vec(x * 0.28, 0.66), Vec(x * 0.33, 0.53))
    arm = tube([(shoulder, 0.07), (elbow, 0.062), (wrist, 0.074)], fade(COCOA, FUR, 0.56, 0.66))
    thigh = [(Vec(x * 0.12, 0.46), 0.105), (Vec(x * 0.13, 0.27), 0.078), (Vec(x * 0.13, 0.1), 0.07)]
    leg = tube(thigh, fade(COCOA, FUR, 0.12, 0.27))
    leg += ball(0.085, COCOA, 9).scaled(1.05, 0.8, 1.55).at(x * 0.13, 0.068, 0.045)
    return (
        ear.turned(z=-x * 0.3).at(x * 0.2, 1.33, -0.02).bound(f"{side}_ear")
        + arm.bound(_bend(f"{side}_arm", f"{side}_hand", lambda p: 0.66 - p.y))
        + leg.bound(_bend(f"{side}_leg", f"{side}_foot", lambda p: 0.26 - p.y))
    )


def _body() -> Mesh:
    trunk = ball(1, lambda p: FUR.towards(CREAM, (p.z - 0.6) * 6), 15).scaled(0.235, 0.3, 0.21)
    spine = ((0.5, -0.14, 0.05), (0.5, -0.28, 0.1), (0.57, -0.44, 0.16), (0.68, -0.57, 0.17))
    tip = ((0.75, -0.62, 0.145), (0.86, -0.67, 0.09), (0.98, -0.68, 0.02))
    tail = tube([(Vec(0, y, z), r) for y, z, r in spine + tip], fade(FUR, CREAM, 0.74, 0.8), 10)
    return (
        trunk.at(y=0.65).bound(_bend("hips", "chest", lambda p: (p.y - 0.64) / 2))
        + tail.bound(_bend("tail", "tail_tip", lambda p: (-0.45 - p.z) / 2))
        + joined(_side(side, x) for side, x in SIDES.items())
    ).made_of(SOFT)


def _scarf() -> Mesh:
    collar = tube([(around(math.tau * at / 12, 0.17), 0.065) for at in range(13)], WHITE, 6)
    end = box(0.12, 0.03, 0.34, WHITE, 0.012).at(z=-0.17)
    ends = joined(end.turned(-0.25 + y / 2, y, y) for y in (-0.45, 0.3))
    return collar + (ball(0.07, WHITE, 8) + ends).at(z=-0.22)


def _limbs(side: str, arm: float, out: float, elbow: float, leg: float, knee: float) -> Pose:
    """Arms and legs swing forwards."""
    return {
        f"{side}_arm": Move(Vec(-arm, 0, SIDES[side] * out)),
        f"{side}_hand": Move(Vec(-elbow)),
        f"{side}_leg": Move(Vec(-leg)),
        f"{side}_foot": Move(Vec(knee)),
    }


def _trim(ears: float, tail: Vec, tip: Vec) -> Pose:
    pose = {f"{side}_ear": Move(Vec(ears)) for side in SIDES}
    return pose | {"tail": Move(tail), "tail_tip": Move(tip)}


def _squash(amount: float) -> Vec:
    return Vec(1 + amount / 2, 1 - amount, 1 + amount / 2)


def _idle(at: float) -> Pose:
    breath, sway = math.sin(at * math.tau * 2), math.sin(at * math.tau)
    pose = _trim(0.06 * breath, Vec(0, 0.45 * sway), Vec(0, -0.4 * math.cos(at * math.tau)))
    for side in SIDES:
        pose |= _limbs(side, 0, 0.08 + 0.05 * breath, 0.25, 0, 0)
    return pose | {
        "chest": Move(Vec(0.02 * breath), Vec(0, 0.012 * breath)),
        "head": Move(Vec(-0.04, 0.16 * sway, 0.05 * sway)),
        "eyes": Move(scale=Vec(1, 0.1 if abs(at - 0.75) < 0.01 else 1, 1)),
    }


def _stride(at: float, effort: float) -> Pose:
    """A foot lands a quarter and three quarters of the way through."""
    angle = at * math.tau
    swing, bounce = math.sin(angle), -math.cos(2 * angle + 0.6)
    tail = Vec((-0.55 + 0.15 * bounce) * effort, 0.25 * swing)
    pose = _trim(effort * (-0.3 - 0.15 * bounce), tail, Vec(-0.3 * effort, -0.3 * math.cos(angle)))
    for side, x in SIDES.items():
        knee = 0.15 + 1.3 * effort * max(0, x * math.cos(angle + 0.5))
        reach = x * swing * effort
        pose |= _limbs(side, -1.1 * reach, 0.2, 0.3 + 0.8 * effort, reach + 0.15, knee)
    return pose | {
        "hips": Move(Vec(0.2 * effort, -0.14 * swing), Vec(0, 0.05 * effort * bounce)),
        "chest": Move(Vec(0.05, 0.3 * effort * swing)),
        "head": Move(Vec(-0.2 * effort, -0.14 * effort * swing)),
    }


def _jump(at: float) -> Pose:
    return (
        _trim(-0.5, Vec(-0.9 + 0.4 * at), Vec(-0.4))
        | _limbs("left", -0.7, 0.5, 0.4, 1.1, 1.3)
        | _limbs("right", 0.5, 2.0, 0.3, -0.4, 0.5)
        | {"hips": Move(scale=_squash(-0.18 * (1 - at))), "head": Move(Vec(-0.2))}
    )


def _flip(at: float) -> Pose:
    tuck = math.sin(at * math.pi)
    pose = _trim(-0.6 * tuck, Vec(-tuck), Vec(-0.6 * tuck))
    for side in SIDES:
        pose |= _limbs(side, tuck, 0.5, 1.2 * tuck, 1.5 * tuck, 1.8 * tuck)
    turn = math.tau * (1 - (1 - at) ** 1.6)
    return pose | {"hips": Move(Vec(turn), Vec(0, 0.3 * tuck)), "head": Move(Vec(0.4 * tuck))}


def _fall(at: float) -> Pose:
    flap = math.sin(at * math.tau)
    pose = _trim(0.15 * flap, Vec(0.35), Vec(0.2 + 0.15 * flap))
    for side, x in SIDES.items():
        pose |= _limbs(side, 0.3 * x * flap, 1.5 + 0.2 * flap, 0.2, 0.25 + 0.35 * x * flap, 0.5)
    return pose | {"head": Move(Vec(0.2))}


def _land(at: float) -> Pose:
    """For a layer, over whatever the legs do."""
    give = math.sin(math.sqrt(at) * math.pi)
    return {"hips": Move(shift=Vec(0, -0.11 * give), scale=_squash(0.22 * give))}


def _hurt(at: float) -> Pose:
    reel = math.sin(math.sqrt(at) * math.pi)
    pose = _trim(0.7 * reel, Vec(0.6 * reel), Vec())
    for side in SIDES:
        pose |= _limbs(side, 1.2 * reel, 0.8 * reel, 0.3, reel, 0.4)
    return pose | {
        "hips": Move(Vec(-0.7 * reel)),
        "head": Move(Vec(0.3 * reel, 0.4 * reel * math.sin(at * 14))),
        "eyes": Move(scale=Vec(1.1, 0.2, 1)),
    }


def _cheer(at: float) -> Pose:
    hop, wag = math.sin(at * math.pi), math.sin(at * math.tau * 2)
    pose = _trim(0.3 - 0.5 * hop, Vec(0.2, 0.5 * wag), Vec(0, 0.4 * wag))
    for side in SIDES:
        pose |= _limbs(side, 0.7, 1.5 + 0.8 * hop, 0.3, 0.3 * hop, 1.1 * hop)
    return pose | {
        "hips": Move(Vec(), Vec(0, 0.45 * hop - 0.05), _squash(0.12 - 0.2 * hop)),
        "head": Move(Vec(-0.25 * hop, 0, 0.1 * math.sin(at * math.tau))),
        "eyes": Move(scale=Vec(1.1, 1 - 0.6 * hop, 1)),
    }


def models() -> dict[str, bytes]:
    clips = {
        "idle": Clip(3, _idle, keys=32),
        "walk": Clip(0.75, lambda at: _stride(at, 0.5)),
        "run": Clip(0.5, lambda at: _stride(at, 1)),
        "jump": Clip(0.375, _jump, keys=4),
        "flip": Clip(0.5, _flip),
        "fall": Clip(0.5, _fall, keys=8),
        "land": Clip(0.25, _land, keys=8),
        "hurt": Clip(0.5, _hurt),
        "cheer": Clip(0.625, _cheer),
    }
    return {"fox": glb(_skeleton(), clips, skin=_head() + _body()), "scarf": glb(_scarf())}
