"""The inspection channel of real games: one in a window under Xvfb, and the samples."""

import base64
import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from devtool.editor_window import desktop

Json = dict[str, Any]

BUILD = Path(os.environ["TICKWORK_BINARY_DIR"])
PLAYER = BUILD / "bin/walker_player"
MARK = b"\x1etickwork "
BACKGROUND = bytes([0x40, 0x20, 0x10, 0xFF])


def has_channel() -> bool:
    return PLAYER.exists() and b"inspect.no_picture" in PLAYER.read_bytes()


@unittest.skipUnless(has_channel(), "only a development player can be inspected")
class InspectedWindow(unittest.TestCase):
    def setUp(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.screen = self.enterContext(desktop(folder))
        environment = {**os.environ, "DISPLAY": self.screen.display, "SDL_VIDEO_DRIVER": "x11"}
        flags = ["--inspect", "--window-size=320x180", "--no-record", f"--user-folder={folder}"]
        self.player = self.enterContext(
            subprocess.Popen(
                [BUILD / "with-vulkan", PLAYER, *flags],
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        self.addCleanup(self.player.kill)

    def ask(self, name: str, **arguments: object) -> Json:
        assert self.player.stdin and self.player.stdout
        self.player.stdin.write(json.dumps({"do": name, "with": arguments}).encode() + b"\n")
        self.player.stdin.flush()
        for line in self.player.stdout:
            if MARK in line and "id" in (message := json.loads(line.partition(MARK)[2])):
                return dict(message.get("result", message.get("error")))
        raise AssertionError("the player has ended")

    def wait(self, holds: Callable[[Json], bool]) -> Json:
        deadline = time.monotonic() + 60
        while not holds(status := self.ask("status")):
            self.assertLess(time.monotonic(), deadline, status)
        return status

    def square_x(self) -> int:
        """The left edge of the walker, on the middle row of a picture of half the size."""
        picture = self.ask("picture", width=150)
        self.assertEqual((picture["width"], picture["height"]), (160, 90))
        row = base64.b64decode(picture["rgba"])[45 * 160 * 4 :]
        self.assertEqual(row[:4], BACKGROUND)
        return next(x for x in range(160) if row[4 * x + 1] > 0x90)

    def test_its_keys_pause_and_step_and_its_picture_follows_the_tick(self) -> None:
        self.wait(lambda status: status["tick"] > 0)
        self.assertEqual(self.ask("picture", width=150)["code"], "inspect.not_paused")
        self.screen.xdotool("search", "--sync", "--onlyvisible", "--name", "Walker", "windowfocus")
        self.screen.xdotool("keydown", "d")
        (hero,) = (row for row in self.ask("entities")["rows"] if row["label"].startswith("hero#"))
        place = hero["path"] + ".transform.position[0]"
        self.wait(lambda _: self.ask("read", path=place)["value"] > 180)
        self.screen.xdotool("keyup", "d", "key", "F8")
        paused_at = self.wait(lambda status: status["motion"] == "paused")["tick"]
        self.assertAlmostEqual(
            self.square_x(), (self.ask("read", path=place)["value"] - 4) / 2, delta=1
        )

        # A key must not be lost because a picture is being taken.
        self.screen.xdotool("key", "F9", "F9", "F9", "F10")
        self.wait(lambda status: self.square_x() > 0 and status["tick"] == paused_at - 2)
        self.ask("seek", tick=0)
        self.assertEqual(self.square_x(), 78)

        self.screen.xdotool("key", "F8")
        self.wait(lambda status: status["motion"] == "live" and status["tick"] > paused_at)


@unittest.skipUnless(has_channel(), "only a development player can be inspected")
class InspectedSamples(unittest.TestCase):
    def test_the_engines_clocks_are_left_out_of_what_a_tick_changed(self) -> None:
        for sample, clock in (("arena", "sprite.age_ticks"), ("platformer", "animator.progress")):
            with self.subTest(sample):
                requests = [{"do": "step", "with": {"ticks": 8}}, {"do": "study"}]
                requests += [{"do": "read", "with": {"path": "entities"}}]
                output = subprocess.run(
                    [BUILD / f"bin/{sample}_headless", "--inspect"],
                    input="\n".join(map(json.dumps, requests)).encode(),
                    stdout=subprocess.PIPE,
                    check=True,
                ).stdout
                messages = [json.loads(part.split(b"\n")[0]) for part in output.split(MARK)[1:]]
                _, study, state = (each["result"] for each in messages if "id" in each)
                part, field = clock.split(".")
                entities = [each for each in state["value"].values() if isinstance(each, dict)]
                self.assertTrue(any(each.get(part, {}).get(field) for each in entities))
                for change in study["changes"]:
                    if change["path"].endswith(clock):
                        self.assertLess(change["after"], change["before"], change)


if __name__ == "__main__":
    unittest.main()
