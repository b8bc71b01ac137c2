"""The headless player as several programs, which meet on loopback."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from devtool.net import free_port

BIN = Path(os.environ["TICKWORK_BINARY_DIR"]) / "bin"
ARENA = Path(__file__).parent.parent / "samples" / "arena"
PATIENCE_SECONDS = 300


class Network(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a mätch ")))
        shutil.copy(ARENA / "project.json", self.folder)
        self.address = f"127.0.0.1:{free_port()}"

    def start(self, flags: str, game: str = "arena") -> subprocess.Popen[str]:
        command = [str(BIN / f"{game}_headless"), "--json", *flags.split()]
        program = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.addCleanup(program.communicate)
        self.addCleanup(program.kill)
        return program

    def host(self, flags: str = "") -> subprocess.Popen[str]:
        return self.start(f"--host {self.address} --net-timeout 100 {flags}")

    def join(self, flags: str = "", game: str = "arena") -> subprocess.Popen[str]:
        return self.start(f"--join {self.address} --net-timeout 100 {flags}", game)

    def answer(self, status: int, program: subprocess.Popen[str]) -> dict[str, Any]:
        printed = program.communicate(timeout=PATIENCE_SECONDS)[0]
        self.assertEqual(program.returncode, status, printed)
        answer: dict[str, Any] = json.loads(printed)
        return answer

    def refusal(self, status: int, program: subprocess.Popen[str]) -> str:
        return str(self.answer(status, program)["diagnostics"][-1]["code"])

    def test_players_and_their_own_recordings_end_on_one_hash(self) -> None:
        flags = "--input random --net-sim rtt=40,jitter=5,loss=10 --password sésame"
        peers = [self.host(f"--players 2 --ticks 90 --seed 4 {flags}"), self.join(flags)]
        host, guest = (self.answer(0, peer) for peer in peers)
        self.assertNotEqual(host["recording"], guest["recording"])
        offline = self.answer(0, self.start(f"--replay {guest['recording']}"))
        for answer in (guest, offline):
            self.assertEqual((answer["ticks"], answer["hash"]), (90, host["hash"]))
        self.assertEqual((guest["seed"], guest["network"]["seat"]), (4, 1))

    def test_a_host_refuses_strangers_with_a_reason_and_goes_on_waiting(self) -> None:
        host = self.host("--password right --ticks 10")
        self.assertEqual(self.refusal(1, self.join("--password wrong")), "net.password")
        self.assertEqual(self.refusal(1, self.join("--password right", "skirmish")), "net.game")
        guest = self.answer(0, self.join("--password right"))
        self.assertEqual(self.answer(0, host)["hash"], guest["hash"])

    def test_a_host_with_no_end_stops_when_its_guests_have_gone(self) -> None:
        host = self.host()
        self.assertEqual(self.answer(0, self.join("--ticks 20"))["ticks"], 20)
        self.assertGreaterEqual(self.answer(0, host)["ticks"], 20)

    def test_a_host_that_never_answers_is_a_time_out(self) -> None:
        host = self.host()
        host.send_signal(signal.SIGSTOP)
        guest = self.start(f"--join {self.address} --net-timeout 1")
        self.assertEqual(self.refusal(1, guest), "net.no_answer")

    def test_flags_that_make_no_sense_are_a_wrong_call(self) -> None:
        for flags in (
            "--join 7777",
            "--host 127.0.0.1:99999",
            "--net-sim rtt=150",
            f"--host {self.address} --net-sim lag=1",
            f"--host {self.address} --join {self.address}",
            f"--host {self.address} --players 5",
            f"--host {self.address} --input-delay 61",
            f"--host {self.address} --password=",
        ):
            with self.subTest(flags):
                self.assertEqual(self.refusal(2, self.start(flags)), "player.usage")


if __name__ == "__main__":
    unittest.main()
