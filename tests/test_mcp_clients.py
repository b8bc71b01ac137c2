"""The official MCP clients, one of each era, make a game from nothing, and its package runs."""

import json
import os
import tempfile
import unittest
import zlib
from pathlib import Path

from devtool.dependencies import MCP_CLIENTS
from devtool.paths import ROOT
from devtool.shell import Command, quietly

ENGINE = Path(os.environ["TICKWORK_BINARY_DIR"])


def variety_of(png: Path) -> int:
    """A blank picture compresses to next to nothing."""
    return len(zlib.compress(png.read_bytes()))


class OfficialClients(unittest.TestCase):
    def make_and_run_a_game(self, era: str) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="an ägent ")))
        project = folder / "game"
        project.mkdir()
        node: Command = [ENGINE / "with-vulkan", "env", "TICKWORK_RENDERER=baseline", "node"]
        script: Command = [ROOT / "tests/mcp/make_a_game.mjs", MCP_CLIENTS.ensure(), era]
        printed = quietly([*node, *script, ENGINE / "bin/tickwork", project, ROOT / "samples"])
        self.assertGreater(variety_of(folder / "flat.png"), 900)
        self.assertGreater(variety_of(folder / "yard.png"), 10_000)

        game = printed.splitlines()[-1]
        played = json.loads(quietly([game, "--headless", "--state-at=150", "--json"], cwd=folder))
        entities = played["state"]["entities"]
        crate = next(entity for name, entity in entities.items() if name.startswith("crate#"))
        self.assertTrue(-1.5 < crate["transform_3d"]["position"][1] < 0.5, crate)

    def test_with_a_handshake(self) -> None:
        self.make_and_run_a_game("handshake")

    def test_stateless(self) -> None:
        self.make_and_run_a_game("stateless")


if __name__ == "__main__":
    unittest.main()
