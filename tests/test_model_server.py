"""A game's model server and its clients as programs, over ENet on loopback."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PLAYER = Path(os.environ["TICKWORK_BINARY_DIR"]) / "bin/planted_headless"


class ModelServer(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a sërver ")))

    def serve(self) -> tuple[subprocess.Popen[str], str]:
        """Gives the first thing that it says."""
        command = [str(PLAYER), "--listen=127.0.0.1:0", "--state=state", "--password=sesame"]
        server = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        assert server.stderr
        return server, server.stderr.readline()

    def send(self, greeting: str, *flags: str) -> dict[str, Any]:
        address = re.findall(r"127\.0\.0\.1:\d+", greeting)[0]
        command = [
            str(PLAYER),
            f"--server={address}",
            "--account=ada",
            "--password=sesame",
            "--json",
            *flags,
        ]
        return dict(
            json.loads(subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE).stdout)
        )

    def test_a_kill_loses_no_acknowledged_command(self) -> None:
        server, greeting = self.serve()
        coins = self.send(greeting)["state"]["coins"]
        self.assertIn("another server is using this folder", self.serve()[1])
        self.assertEqual(
            self.send(greeting, "--password=barley")["diagnostics"][0]["code"], "net.password"
        )
        for spent in (1, 2, 3):
            self.assertEqual(
                self.send(greeting, '--command={"Bet": {"coins": 1}}')["state"]["coins"],
                coins - spent,
            )
            server.kill()
            server.wait()
            server, greeting = self.serve()
        self.assertEqual(self.send(greeting)["state"]["coins"], coins - 3)
        server.terminate()
        self.assertEqual(server.wait(), 0)
        self.assertEqual(
            json.loads((self.folder / "state/state.json").read_text())["model"]["Purse"],
            {"coins": coins - 3},
        )


if __name__ == "__main__":
    unittest.main()
