"""Packs frames into an image, and describes them in a sprite sheet."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import png
from .canvas import Canvas

Pivot = tuple[int, int]


@dataclass
class Sheet:
    name: str
    width: int = 256
    _frames: dict[str, tuple[Canvas, Pivot]] = field(default_factory=dict)
    _clips: dict[str, dict[str, object]] = field(default_factory=dict)

    def frame(self, name: str, canvas: Canvas, pivot: Pivot | None = None) -> None:
        self._frames[name] = canvas, pivot or (canvas.width // 2, canvas.height // 2)

    def clip(
        self,
        name: str,
        canvases: Iterable[Canvas],
        ticks: int,
        pivot: Pivot | None = None,
        *,
        loop: bool = True,
    ) -> None:
        names = []
        for index, canvas in enumerate(canvases):
            names.append(f"{name}_{index}")
            self.frame(names[-1], canvas, pivot)
        self._clips[name] = {"frames": names, "ticks": ticks} | ({} if loop else {"loop": False})

    def files(self) -> dict[str, bytes]:
        places: dict[str, dict[str, object]] = {}
        pasted = []
        left = top = bottom = 0
        for name, (canvas, pivot) in self._frames.items():
            if left + canvas.width > self.width:
                left, top = 0, bottom + 1
            places[name] = {"rect": [left, top, canvas.width, canvas.height], "pivot": pivot}
            pasted.append((canvas, left, top))
            left += canvas.width + 1
            bottom = max(bottom, top + canvas.height)
        image = Canvas(self.width, bottom)
        for canvas, x, y in pasted:
            image.paste(canvas, x, y)
        sections = [_section("frames", places), _section("clips", self._clips)]
        text = "{\n" + ",\n".join(section for section in sections if section) + "\n}\n"
        return {f"{self.name}.png": png.encode(image), f"{self.name}.sheet.json": text.encode()}


def _section(title: str, entries: dict[str, dict[str, object]]) -> str:
    lines = ",\n".join(f'    "{name}": {json.dumps(entry)}' for name, entry in entries.items())
    return f'  "{title}": {{\n{lines}\n  }}' if entries else ""
