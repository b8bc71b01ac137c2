"""The headless player, run as a program on a game with planted faults."""

import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

BIN = Path(os.environ["TICKWORK_BINARY_DIR"]) / "bin"
PLAYER = BIN / "planted_headless"
PLANTED = Path(__file__).parent / "games" / "planted"
MEMORY_CAP_BYTES = 256 << 20


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class PlayerCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a gäme ")))
        self.project = self.folder / "planted"
        shutil.copytree(PLANTED, self.project, ignore=shutil.ignore_patterns(".tickwork"))

    def run_player(self, flags: str, *more: str | Path) -> subprocess.CompletedProcess[str]:
        command = [PLAYER, "--project=planted", *flags.split(), *more]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, preexec_fn=cap_memory
        )

    def answer(self, status: int, flags: str, *more: str | Path) -> dict[str, Any]:
        done = self.run_player(f"--json {flags}", *more)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        answer: dict[str, Any] = json.loads(done.stdout)
        self.assertEqual(answer["ok"], status == 0)
        return answer

    def error_in(self, answer: dict[str, Any]) -> str:
        errors = [each for each in answer["diagnostics"] if each["severity"] == "error"]
        return " ".join(str(value) for value in errors[0].values())

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def assert_pinned(self, answer: dict[str, Any], tick: int, field: str, hook: str) -> None:
        self.assertEqual(answer["tick"], tick)
        self.assertRegex(answer["fields"][0]["path"], rf"^processes\.\w+#\d+\.fields\.{field}$")
        self.assertRegex(answer["fields"][0]["writer"], rf"^\w+#\d+ {hook}$")


class Playing(PlayerCase):
    def test_a_run_and_its_replay_end_on_one_hash_and_use_no_heap(self) -> None:
        run = self.answer(0, "--input random --seed 3 --ticks 500 --record a --sync-test")
        replay = self.answer(0, "--replay a")
        self.assertEqual((replay["ticks"], replay["hash"]), (500, run["hash"]))
        self.assertEqual(run["heap_allocations"], 0)
        self.assertNotEqual(self.answer(0, "--input random --ticks 500")["hash"], run["hash"])

    def test_a_script_that_rewinds_ends_as_one_that_never_went_there(self) -> None:
        self.write("undone", "wait 30\ntap fire\nwait 40\nrewind 41\nwait 10")
        self.write("straight", "wait 40")
        self.answer(0, "--input undone --record a")
        self.answer(0, "--input straight --record b")
        self.assertEqual((self.folder / "a").read_bytes(), (self.folder / "b").read_bytes())

    def test_a_named_wait_a_timer_and_a_queued_message_go_on_in_a_new_program(self) -> None:
        state = self.answer(0, "--state-at 25 --save slot.json")["state"]
        self.answer(0, "--ticks 25 --save slot.twsave")
        baker = next(each for name, each in state["processes"].items() if "Baker" in name)
        self.assertIn("bake", json.dumps(baker["wait"]))
        self.assertGreater(baker["fields"]["oven"]["ends_at"], 25)
        self.assertEqual(len(state["processes"]["queue"]), 1)
        self.answer(0, "--ticks 3625 --record straight")
        for save in ("slot.json", "slot.twsave"):
            self.assertEqual(
                self.answer(0, f"--load {save} --ticks 3600 --record b")["ticks"], 3625
            )
            self.assertIsNone(self.answer(0, "--diff straight b")["tick"])

    def test_state_trace_and_watch_agree_on_what_happened(self) -> None:
        self.write("script", "at 7\ntap fire\nwait 50")
        self.answer(0, "--input script --record a")
        processes = json.loads(self.run_player("--replay a --state-at 7").stdout)["processes"]
        baker = next(name for name in processes if "Baker" in name)
        self.assertEqual(processes[baker]["fields"]["loaves"], 1)
        changes = self.answer(0, f"--replay a --watch processes.{baker}.fields.loaves")["changes"]
        self.assertEqual(
            [(each["tick"], each["before"], each["after"], each["writer"]) for each in changes],
            [(7, 0, 1, f"{baker} on_event"), (48, 1, 5, f"{baker} Baking.code")],
        )
        trace = self.run_player("--replay a --trace --trace-owner Baker").stdout.splitlines()
        self.assertIn(f"48 {baker} Baking.code", trace)
        self.assertEqual(self.answer(0, "--replay a --trace")["trace"], trace)

    def test_a_kill_or_ctrl_c_leaves_a_replay_that_plays(self) -> None:
        for number, codes in ((signal.SIGKILL, ["replay.cut_off"]), (signal.SIGINT, [])):
            recording = self.folder / str(number)
            command: list[str | Path] = [
                PLAYER,
                "--input=random",
                "--ticks=999999999",
                "--record",
                recording,
            ]
            with subprocess.Popen(
                command, cwd=self.project, stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL
            ) as game:
                while game.poll() is None and not (
                    recording.exists() and recording.stat().st_size > 2000
                ):
                    time.sleep(0.005)
                game.send_signal(number)
            replay = self.answer(0, "--replay", recording)
            self.assertGreater(replay["ticks"], 50)
            self.assertEqual([each["code"] for each in replay["diagnostics"]], codes)

    def test_wrong_calls_give_status_2_and_say_what_is_right(self) -> None:
        for flags, hint in {
            "--tiks 5": "Did you mean '--ticks'?",
            "--ticks -1": "a whole number",
            "--ticks": "--ticks needs N",
            "--sync-test save": "--sync-test=save",
            "--players 2": "max_players",
            "--update": "--update needs --test",
            "--replay a --seed 1": "--seed cannot be used with --replay",
            "--diff a": "--diff needs A B",
            "--watch a[": "a path",
        }.items():
            self.assertIn(hint, self.error_in(self.answer(2, flags)))

    def test_bad_files_are_refused_with_the_reason_under_a_memory_cap(self) -> None:
        self.answer(0, "--ticks 50 --record replay --save save")
        self.write("foreign", "Dear diary")
        with (self.folder / "huge").open("wb") as huge:
            huge.truncate(1 << 32)
        for kind, flag in (("replay", "--replay"), ("save", "--load")):
            sound = (self.folder / kind).read_bytes()
            (self.folder / "truncated").write_bytes(sound[:-1])
            (self.folder / "damaged").write_bytes(sound[:40] + b"~" + sound[41:])
            for name in ("truncated", "damaged", "foreign"):
                self.assertIn(f"{kind}.{name}", self.error_in(self.answer(1, flag, name)))
            self.assertIn("file.too_large", self.error_in(self.answer(1, flag, "huge")))
            self.assertIn("file.missing", self.error_in(self.answer(1, flag, "absent")))
        self.assertIn("0 to 50", self.error_in(self.answer(1, "--replay replay --state-at 51")))

    def test_only_a_file_of_its_own_kind_is_replaced(self) -> None:
        for _ in range(2):
            self.answer(0, "--ticks 1 --record replay --save save.json")
        for flags in ("--record save.json", "--save replay", "--save planted/project.json"):
            self.assertIn("player.would_replace", self.error_in(self.answer(1, flags)))
        self.answer(0, "--diff replay save.json")

    def test_check_reports_every_problem_in_one_run(self) -> None:
        self.answer(0, "--check")
        self.write("planted/scenes/a.scene.json", '{"entities": [{"process": "Bakr"}]}')
        self.write("planted/scenes/b.scene.json", '{"entitys": []}')
        self.write("planted/tests/c.input", "tap fier")
        subprocess.run([BIN / "tickwork-cook", "planted", "packs"], cwd=self.folder, check=True)
        answer = self.answer(1, "--check --content packs")
        files = [Path(each["file"]).name for each in answer["diagnostics"]]
        self.assertCountEqual(files, ["a.scene.json", "b.scene.json", "c.input"])


class Desyncs(PlayerCase):
    def test_a_static_variable_is_named_with_its_tick_and_field(self) -> None:
        answer = self.answer(1, "--scene scenes/static_variable --sync-test")
        self.assert_pinned(answer, 20, "ticket", "Selling.trans")
        self.assertIn("tickets_sold", answer["statics"][0]["name"])
        self.assertEqual(Path(answer["statics"][0]["file"]).name, "desyncs.cpp")

    def test_an_uninitialised_field_is_pinned(self) -> None:
        answer = self.answer(1, "--scene scenes/uninitialised_field --sync-test")
        self.assert_pinned(answer, 30, r"shields\[0\]\.charge", "Arming.trans")

    def test_an_order_that_depends_on_addresses_is_pinned(self) -> None:
        answer = self.answer(1, "--scene scenes/address_order --sync-test")
        self.assert_pinned(answer, 40, "first_to_move", "Choosing.trans")

    def test_a_std_vector_in_a_coroutine_is_caught_with_what_and_where(self) -> None:
        error = self.error_in(self.answer(1, "--scene scenes/heap_vector"))
        self.assertRegex(
            error, r"tick 50, in HeapVector#\d+ Collecting.code: 400 bytes.*tw::Vector"
        )
        counted = self.answer(0, "--scene scenes/heap_vector --count-heap --ticks 60")
        self.assertEqual(counted["heap_allocations"], 1)

    def test_the_save_test_names_plain_code_and_passes_named_waits(self) -> None:
        self.answer(0, "--input random --ticks 300 --sync-test=save")
        answer = self.answer(1, "--scene scenes/plain_code --ticks 30 --sync-test=save")
        self.assertEqual((answer["ticks"], len(answer["diagnostics"])), (30, 1))
        self.assertIn("Drummer Drumming.code did not continue exactly", self.error_in(answer))

    def test_two_builds_are_compared_and_the_clock_and_libm_do_not_build(self) -> None:
        self.answer(0, "--ticks 100 --record a")
        self.assertIsNone(self.answer(0, "--replay a --against", PLAYER)["tick"])

        source = self.project / "src" / "sound.cpp"
        source.write_text(source.read_text().replace("per_batch = 4", "per_batch = 5"))
        for unused in ("bugs.cpp", "desyncs.cpp"):
            (self.project / "src" / unused).unlink()
        command: list[str | Path] = [
            BIN / "tickwork",
            "diff",
            self.project,
            "a",
            "--json",
            "--against",
            PLAYER,
        ]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1, done.stderr)
        answer = json.loads(done.stdout)
        self.assert_pinned(answer, 48, "loaves", "Baking.code")
        self.assertEqual((answer["fields"][0]["before"], answer["fields"][0]["after"]), (5, 4))

        shutil.copytree(self.project / "refused", self.project / "src", dirs_exist_ok=True)
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertCountEqual(
            [
                (Path(each["file"]).name, each["line"])
                for each in json.loads(done.stdout)["diagnostics"]
                if each.get("line")
            ],
            [("wall_clock.cpp", 6), ("libm_call.cpp", 5)],
        )
        self.assertIn("gameplay-clock", done.stdout)
        self.assertIn("gameplay-libm", done.stdout)


class TestingGames(PlayerCase):
    def results(self, status: int, flags: str) -> list[str]:
        return [each["result"] for each in self.answer(status, f"--test {flags}")["tests"]]

    def test_golden_tests_are_stored_compared_and_updated(self) -> None:
        self.answer(0, "--input random --ticks 60 --record planted/tests/played.twreplay")
        self.assertEqual(self.results(1, ""), ["failed", "failed", "passed"])
        self.assertEqual(self.results(0, "--update"), ["updated"] * 3)
        trace = self.project / "tests" / "golden" / "baking.input.trace"
        trace.write_bytes(trace.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.results(0, ""), ["passed"] * 3)

        self.write("planted/tests/auction.input", "scene scenes/message_order\nwait 15")
        error = self.error_in(self.answer(1, "--test --filter auction"))
        self.assertRegex(error, r"expected: 10 Auction")
        self.assertIn("first differs at tick 10", error)
        self.assertIn("fields.winner: 8 -> 0", error)
        self.assertEqual(self.results(0, "--update"), ["updated", "passed", "passed"])

    def test_shuffling_finds_only_gameplay_that_depends_on_the_order_of_delivery(self) -> None:
        self.results(0, "--update")
        answer = self.answer(1, "--test --shuffle-messages 1")
        self.assertEqual([each["result"] for each in answer["tests"]], ["failed", "passed"])
        self.assertRegex(
            self.error_in(answer), r"tick 10:\s+\S+winner: 8 -> \d, written by Auction"
        )

    def test_a_soak_shrinks_an_assertion_to_the_presses_that_it_needs(self) -> None:
        self.assertEqual(self.answer(0, "--soak --runs 2 --ticks 200")["ticks"], 400)
        soak = self.answer(1, "--soak --scene scenes/assertion --record short")
        self.assertGreater(soak["unshrunk_ticks"], 50)
        self.assertLessEqual(soak["ticks"], 10)
        self.assertIn("too many balls", self.error_in(self.answer(1, "--replay short")))

    def test_a_soak_shrinks_a_crash_of_the_whole_program(self) -> None:
        soak = self.answer(1, "--soak --scene scenes/crash --record short")
        self.assertIn("soak.crash", self.error_in(soak))
        self.assertEqual(soak["ticks"], 1)
        self.assertLess(self.run_player("--replay short").returncode, 0)

    def test_a_soak_gives_the_games_own_random_commands(self) -> None:
        soak = self.answer(1, "--soak --scene scenes/command")
        self.assertIn("in debt", self.error_in(soak))
        self.assertLessEqual(soak["ticks"], 11)

    def test_a_failed_command_leaves_a_report_that_fails_again(self) -> None:
        self.write("bets", 'command Bet {"coins": 6}\nwait 1\ncommand Bet {"coins": 6}')
        error = self.error_in(self.answer(1, "--scene scenes/command --input bets"))
        (report,) = (self.project / ".tickwork" / "crashes").iterdir()
        self.assertIn(report.name, error)
        self.assertIn("in debt", self.error_in(self.answer(1, "--crash-report", report)))


if __name__ == "__main__":
    unittest.main()
