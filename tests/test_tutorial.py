"""Follows docs/tutorial.md as written: saves each file shown, and runs each command."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from devtool.net import free_port
from devtool.paths import ROOT

BUILD = Path(os.environ["TICKWORK_BINARY_DIR"])
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MATCH_TICKS = 300


def unattended(words: list[str]) -> list[str]:
    """What a command needs here: nobody to close a window, and no engine but this build's."""
    if words[:2] == ["tickwork", "build"]:
        return ["--config=dev"]
    if "--host" in words:
        return ["--headless", "--input=random", f"--ticks={MATCH_TICKS}"]
    if "--join" in words:
        return ["--headless", "--input=random"]
    if words == ["tickwork", "run"]:
        return ["--headless", "--ticks=30", "--screenshot=.tickwork/window.png"]
    return []


class Tutorial(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.port = str(free_port())
        self.matches = 0

    def start(self, words: list[str]) -> subprocess.Popen[str]:
        program = BUILD / "bin/tickwork" if words[0] == "tickwork" else self.folder / words[0]
        command = [
            str(BUILD / "with-vulkan"),
            str(program),
            *words[1:],
            *unattended(words),
            "--json",
        ]
        pipe = subprocess.PIPE
        started = subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe, text=True)
        self.addCleanup(started.kill)
        return started

    def finish(self, started: subprocess.Popen[str]) -> dict[str, Any]:
        output, errors = started.communicate(timeout=300)
        self.assertEqual(started.returncode, 0, output + errors)
        self.assertNotRegex(errors, "error|warning")
        result = dict(json.loads(output))
        self.assertLessEqual({each["severity"] for each in result["diagnostics"]}, {"note"})
        return result

    def type_in(self, lines: str) -> None:
        host = None
        for line in lines.replace("7777", self.port).splitlines():
            words = shlex.split(line)
            if words[0] == "cd":
                self.folder /= words[1]
            elif words[0] == "rm":
                subprocess.run(words, cwd=self.folder, check=True)
            elif words[-1] == "&":
                host = self.start(words[:-1])
            elif host:
                guest = self.start(words)
                ends = [self.finish(peer) for peer in (host, guest)]
                self.assertEqual([end["ticks"] for end in ends], [MATCH_TICKS] * 2)
                self.assertEqual(ends[0]["hash"], ends[1]["hash"])
                self.matches += 1
            elif "windows" not in words:  # ./dev ship has the engine for that.
                self.finish(self.start(words))

    def test_it_ends_in_a_shipped_game_that_two_can_play_online(self) -> None:
        for file, language, text in BLOCK.findall((ROOT / "docs/tutorial.md").read_text()):
            if file:
                (self.folder / file).parent.mkdir(exist_ok=True)
                (self.folder / file).write_text(text)
            else:
                self.assertEqual(language, "sh")
                self.type_in(text)
        self.assertEqual(self.matches, 2)
        golden = self.folder / "tests/golden/red_wins.input.state.json"
        score = json.loads(golden.read_text())["lua"]["Match"]
        self.assertEqual((score["red"], score["blue"]), (1, 0))


if __name__ == "__main__":
    unittest.main()
