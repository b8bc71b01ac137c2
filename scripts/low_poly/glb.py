"""Writes nodes, a skin and clips as a .glb file."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .mesh import Material, Mesh, Part
from .vector import Vec, rotation

Json = dict[str, Any]
Row = tuple[float, ...]
_COMPONENTS = {"b": 5120, "B": 5121, "H": 5123, "f": 5126}
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


@dataclass(frozen=True)
class Node:
    """Its place and its mesh are both in the model's space."""

    name: str
    parent: str | None = None
    place: Vec = field(default_factory=Vec)
    mesh: Mesh | None = None


class Move(NamedTuple):
    """How far a node is from its rest."""

    turn: Vec = Vec()
    shift: Vec = Vec()
    scale: Vec = Vec(1, 1, 1)


class Clip(NamedTuple):
    seconds: float
    pose: Callable[[float], dict[str, Move]]  # Takes the fraction of the clip.
    keys: int = 16


def _rounded(numbers: Sequence[float]) -> Row:
    """To a power of two, so that the last bit of a sine does not reach the file."""
    return tuple(round(number * 4096) / 4096 for number in numbers)


class _Writer:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.names = list(self.nodes)
        self.data = b""
        self.json: Json = {"asset": {"version": "2.0"}}
        self.materials: dict[Material, int] = {}

    def add(self, kind: str, item: Json) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def accessor(self, code: str, rows: Sequence[Row], normalized: bool = False) -> int:
        width = len(rows[0])
        padded = code == "b"
        layout = struct.Struct(f"<{width}{code}{'x' if padded else ''}")
        packed = b"".join(layout.pack(*row) for row in rows)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed + bytes(-len(packed) % 4)
        item: Json = {
            "bufferView": self.add("bufferViews", view | ({"byteStride": 4} if padded else {})),
            "componentType": _COMPONENTS[code],
            "type": _TYPES[width],
            "count": len(rows),
        }
        if normalized:
            item["normalized"] = True
        if code == "f":
            columns = list(zip(*rows, strict=True))
            item |= {"min": [*map(min, columns)], "max": [*map(max, columns)]}
        return self.add("accessors", item)

    def material(self, material: Material) -> int:
        if material not in self.materials:
            surface = {"metallicFactor": material.metallic, "roughnessFactor": material.roughness}
            strength = max(1, *material.glow)
            item = {
                "name": material.name,
                "pbrMetallicRoughness": surface,
                "emissiveFactor": _rounded([part / strength for part in material.glow]),
                "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": strength}},
            }
            self.materials[material] = self.add("materials", item)
        return self.materials[material]

    def corners(self, part: Part, origin: Vec) -> list[tuple[Row, ...]]:
        """Position, colour, normal, joints and weights. What a part lacks is empty."""
        positions = [_rounded((point - origin).parts()) for point in part.points]
        colors = [(*(round(min(v, 1) * 255) for v in color.parts()), 255) for color in part.colors]
        normals: list[Row] = [()] * len(positions)
        skins: list[tuple[Row, Row]] = [((), ())] * len(positions)
        if part.smooth:
            normals = [tuple(round(v * 127) for v in normal.parts()) for normal in part.normals()]
        for at, weights in enumerate(part.weights or ()):
            shares = {self.names.index(name): round(w * 255) for name, w in weights.items()}
            joints = [joint for joint, share in shares.items() if share]
            others = [shares[joint] for joint in joints[1:]]
            skins[at] = (*joints, 0, 0, 0)[:4], (255 - sum(others), *others, 0, 0, 0)[:4]
        return [
            (positions[at], colors[at if part.smooth else index], normals[at], *skins[at])
            for index, face in enumerate(part.faces)
            for at in face
        ]

    def mesh(self, mesh: Mesh, origin: Vec) -> int:
        groups: dict[tuple[Material, bool], list[tuple[Row, ...]]] = {}
        for part in mesh.parts:
            groups.setdefault((part.material, part.smooth), []).extend(self.corners(part, origin))
        layouts = {
            "POSITION": "f",
            "COLOR_0": "B",
            "NORMAL": "b",
            "JOINTS_0": "B",
            "WEIGHTS_0": "B",
        }
        primitives = []
        for (material, _), corners in groups.items():
            vertices: dict[tuple[Row, ...], int] = {}
            indices = [(vertices.setdefault(corner, len(vertices)),) for corner in corners]
            attributes = {
                name: self.accessor(code, rows, name not in ("POSITION", "JOINTS_0"))
                for (name, code), *rows in zip(layouts.items(), *vertices, strict=True)
                if rows[0]
            }
            primitives.append(
                {
                    "attributes": attributes,
                    "indices": self.accessor("H", indices),
                    "material": self.material(material),
                }
            )
        return self.add("meshes", {"primitives": primitives})

    def rest(self, node: Node) -> Vec:
        return node.place - (self.nodes[node.parent].place if node.parent else Vec())

    def node(self, node: Node) -> None:
        item: Json = {"name": node.name, "translation": _rounded(self.rest(node).parts())}
        if children := [at for at, n in enumerate(self.nodes.values()) if n.parent == node.name]:
            item["children"] = children
        if node.mesh:
            item["mesh"] = self.mesh(node.mesh, node.place)
        self.add("nodes", item)

    def skin(self, mesh: Mesh) -> int:
        identity = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
        binds = [(*identity, *_rounded((n.place * -1).parts()), 1) for n in self.nodes.values()]
        joints = list(range(len(self.nodes)))
        skin = self.add(
            "skins", {"joints": joints, "inverseBindMatrices": self.accessor("f", binds)}
        )
        return self.add("nodes", {"name": "skin", "mesh": self.mesh(mesh, Vec()), "skin": skin})

    def clip(self, name: str, clip: Clip) -> None:
        fractions = [key / clip.keys for key in range(clip.keys + 1)]
        times = self.accessor("f", [_rounded([at * clip.seconds]) for at in fractions])
        poses = [clip.pose(at) for at in fractions]
        samplers: list[Json] = []
        channels = []
        for node in poses[0]:
            moves = [pose[node] for pose in poses]
            rest = self.rest(self.nodes[node])
            turns = [rotation(move.turn) for move in moves]
            tracks: dict[str, list[Row]] = {
                "rotation": [(*axis.parts(), w) for axis, w in turns],
                "translation": [(rest + move.shift).parts() for move in moves],
                "scale": [move.scale.parts() for move in moves],
            }
            for index, (path, rows) in enumerate(tracks.items()):
                if all(move[index] == Move()[index] for move in moves):
                    continue
                target = {"node": self.names.index(node), "path": path}
                channels.append({"sampler": len(samplers), "target": target})
                samplers.append(
                    {"input": times, "output": self.accessor("f", [*map(_rounded, rows)])}
                )
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def glb(
    nodes: Mesh | Sequence[Node], clips: dict[str, Clip] | None = None, skin: Mesh | None = None
) -> bytes:
    """`skin` is a mesh that is bound to the nodes, by their names."""
    nodes = [Node("model", mesh=nodes)] if isinstance(nodes, Mesh) else nodes
    writer = _Writer(nodes)
    for node in nodes:
        writer.node(node)
    roots = [at for at, node in enumerate(nodes) if not node.parent]
    writer.add("scenes", {"nodes": roots + ([writer.skin(skin)] if skin else [])})
    for name, clip in (clips or {}).items():
        writer.clip(name, clip)
    writer.add("buffers", {"byteLength": len(writer.data)})
    writer.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    writer.json["extensionsUsed"] = ["KHR_materials_emissive_strength", "KHR_mesh_quantization"]
    text = json.dumps(writer.json, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack(
        "<4s3I4s", b"glTF", 2, 28 + len(text) + len(writer.data), len(text), b"JSON"
    )
    return header + text + struct.pack("<I4s", len(writer.data), b"BIN\0") + writer.data
