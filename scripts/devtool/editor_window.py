"""Works the editor's real window under Xvfb, with the mouse and keys, as a person would."""

import json
import os
import signal
import struct
import subprocess
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from devtool.shell import Command, Failure, attempt, quietly

T = TypeVar("T")
Point = tuple[int, int]


class Widget(NamedTuple):
    """One row of what `tickwork edit --outline` writes."""

    type: str
    id: str
    text: str
    tooltip: str
    inside: str
    enabled: bool
    area: list[float]

    def at(self, across: float = 0.5, down: float = 0.5) -> Point:
        x, y, width, height = self.area
        return round(x + width * across), round(y + height * down)


class Desktop(NamedTuple):
    display: str
    screen_file: Path

    def xdotool(self, *words: object) -> str:
        return quietly(["xdotool", *map(str, words)], env={**os.environ, "DISPLAY": self.display})

    def rows(self, x: int, y: int, width: int, height: int) -> list[bytes]:
        """What is on the screen there, as red, green and blue."""
        dump = self.screen_file.read_bytes()
        header = struct.unpack_from(">20I", dump)
        first, stride = header[0] + 12 * header[19], header[12]
        rows = []
        for line in range(y, y + height):
            start = first + line * stride + 4 * x
            row = bytearray(3 * width)
            for channel in range(3):
                row[channel::3] = dump[start + 2 - channel : start + 4 * width : 4]
            rows.append(bytes(row))
        return rows


@contextmanager
def desktop(folder: Path) -> Iterator[Desktop]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    command += ["-noreset", "-nocursor", "-fbdir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip() if server.stdout else ""
            if not number:
                raise Failure("Xvfb did not start")
            yield Desktop(f":{number}", folder / "Xvfb_screen0")
        finally:
            server.terminate()


def encode_png(rows: list[bytes]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">2I5B", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def tickwork_in(build: Path) -> Command:
    return ["env", "SDL_VIDEO_DRIVER=x11", build / "with-vulkan", build / "bin/tickwork"]


class EditorWindow:
    """`folder` takes its settings and its outline, and is where it starts."""

    def __init__(
        self,
        screen: Desktop,
        program: Command,
        folder: Path,
        *words: str | Path,
        size: Point = (1440, 860),
    ) -> None:
        self.screen, self.size, self.outline = screen, size, folder / "outline.json"
        self.outline.unlink(missing_ok=True)
        environment = {
            **os.environ,
            "DISPLAY": screen.display,
            "XDG_CONFIG_HOME": str(folder / "settings"),
            "SDL_AUDIO_DRIVER": "dummy",
        }
        flags = [f"--outline={self.outline}", f"--window-size={size[0]}x{size[1]}"]
        self.process = subprocess.Popen(
            [*program, "edit", *words, *flags],
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
        try:
            self.wait("a first frame", self.outline.exists)
            self.raise_window()
        except Failure:
            self.kill()
            raise

    def kill(self) -> None:
        """As a crash would, with no chance to tidy up."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @contextmanager
    def stalled(self) -> Iterator[None]:
        """Events queue up meanwhile, as they do behind a slow frame."""
        os.killpg(self.process.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self.process.pid, signal.SIGCONT)

    def window_id(self, title: str = "Tickwork$") -> str:
        environment = {**os.environ, "DISPLAY": self.screen.display}
        found, ids = attempt(
            ["xdotool", "search", "--onlyvisible", "--name", title], env=environment
        )
        return ids.split()[0] if found else ""

    def raise_window(self) -> None:
        """There is no window manager to do this."""
        window = self.wait("the window", self.window_id)
        self.screen.xdotool(
            "windowmove", window, 0, 0, "windowraise", window, "windowfocus", window
        )

    def title(self) -> str:
        return self.screen.xdotool("getwindowname", self.window_id()).strip()

    def frame(self) -> int:
        return int(json.loads(self.outline.read_bytes())["frame"])

    def widgets(self) -> list[Widget]:
        return [Widget(**row) for row in json.loads(self.outline.read_bytes())["widgets"]]

    def find(self, name: str, inside: str = "") -> Widget | None:
        """The topmost with that ID, or else that text, below the one whose ID is `inside`."""
        among = [
            each
            for each in reversed(self.widgets())
            if f"/{inside}/" in each.inside + "/" or not inside
        ]
        return next((each for each in among if each.id == name), None) or next(
            (each for each in among if each.text == name), None
        )

    def wait(self, what: str, look: Callable[[], T | None], seconds: float = 60) -> T:
        deadline = time.monotonic() + seconds
        while not (seen := look()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                texts = (
                    [each.text for each in self.widgets() if each.text]
                    if self.outline.exists()
                    else []
                )
                raise Failure(f"waited in vain for {what}. The editor showed: {texts}")
            time.sleep(0.05)
        return seen

    def see(self, name: str, inside: str = "", seconds: float = 60) -> Widget:
        return self.wait(f"'{name}'", lambda: self.find(name, inside), seconds)

    def text_of(self, name: str) -> str:
        """Its own, or else the last inside it. Empty if it is not in sight."""
        parts = [
            each for each in self.widgets() if name in (each.id, each.inside.rpartition("/")[2])
        ]
        return next((each.text for each in reversed(parts) if each.text), "")

    def rest(self, seconds: float = 0.5) -> None:
        """Waits until it has drawn no frame for that long, and is not part way through one."""
        process = self.screen.xdotool("getwindowpid", self.window_id()).strip()

        def busy_seconds() -> float:
            fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        def is_still() -> bool:
            frame, busy = self.frame(), busy_seconds()
            time.sleep(seconds)
            return self.frame() == frame and busy_seconds() - busy < 0.02 + 0.02 * seconds

        self.wait("the editor to stop drawing", is_still, 180)

    def point(self, place: Point) -> None:
        self.screen.xdotool("mousemove", *place)

    def click(self, target: str | Point, inside: str = "", times: int = 1, button: int = 1) -> None:
        self.point(self.see(target, inside).at() if isinstance(target, str) else target)
        self.screen.xdotool("click", "--repeat", times, "--delay", 40, button)

    def drag(self, start: Point, end: Point) -> None:
        self.point(start)
        self.screen.xdotool("mousedown", 1)
        for step in range(1, 5):
            self.point(
                (
                    start[0] + (end[0] - start[0]) * step // 4,
                    start[1] + (end[1] - start[1]) * step // 4,
                )
            )
        self.screen.xdotool("mouseup", 1)

    def press(self, *keys: str) -> None:
        self.screen.xdotool("key", *keys)

    def enter(self, text: str) -> None:
        """Replaces what the focused field holds, and presses Enter."""
        self.press("ctrl+a")
        self.screen.xdotool("type", "--", text)
        self.press("Return")

    def command(self, title: str) -> None:
        self.press("ctrl+shift+p")
        self.enter(title)

    def pixels(self, name: str) -> list[bytes]:
        return self.screen.rows(*map(round, self.see(name).area))

    def save_picture(self, path: Path) -> None:
        path.write_bytes(encode_png(self.screen.rows(0, 0, *self.size)))
