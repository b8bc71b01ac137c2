"""./dev test --cross: the samples give the same bits from every compiler, system and processor."""

import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from devtool.build import build, jobs
from devtool.paths import ROOT, build_folder
from devtool.shell import Failure, quietly, say, show, stage

EXPECTED_FILE = ROOT / "tests/expected_hashes.json"
# Replays and saves are left here, for `tickwork diff` after a failure.
OUTPUT_FOLDER = Path("build/cross")
# Building its players cooks the packs, which those of every toolchain then read.
COOKING_PRESET = "debug"
# Each checkout has its own, since ending Wine ends all that runs in the prefix.
WINE_PREFIX = ROOT / "build/wine"
MINGW = "x86_64-w64-mingw32-g++-posix"
SYNC_TEST_TICKS = 600
TICKS_AFTER_LOADING = 300
Value = TypeVar("Value")


class Toolchain(NamedTuple):
    preset: str
    title: str
    emulator: tuple[str, ...] = ()
    suffix: str = ""
    # Modules whose tests run here too.
    tests: tuple[str, ...] = ()

    def command(self, program: str) -> list[str]:
        return [*self.emulator, str(build_folder(self.preset) / f"bin/{program}{self.suffix}")]


# These hold pinned hashes, and the tests that scribble over coroutine frames before a restore.
CORE_TESTS = ("hash", "math", "state", "process", "physics", "lua")
TOOLCHAINS = (
    Toolchain("debug", "Clang, not optimised"),
    Toolchain("dev", "Clang, optimised"),
    Toolchain("gcc-debug", "GCC, not optimised"),
    Toolchain("gcc", "GCC, optimised", tests=CORE_TESTS),
    Toolchain("aarch64", "GCC for aarch64, under qemu", ("qemu-aarch64",), tests=CORE_TESTS),
    Toolchain("windows", "MinGW for Windows, under Wine", ("wine",), ".exe", tests=CORE_TESTS),
)


class Scenario(NamedTuple):
    name: str
    sample: str
    players: int
    seed: int
    ticks: int

    def random_play(self, ticks: int) -> list[str]:
        return [f"--players={self.players}", f"--seed={self.seed}", *random_input(ticks)]

    def file(self, toolchain: Toolchain, suffix: str) -> Path:
        return OUTPUT_FOLDER / f"{self.name}-{toolchain.preset}{suffix}"


SCENARIOS = (
    Scenario("arena", "arena", players=1, seed=1, ticks=10_000),
    Scenario("arena-four-players", "arena", players=4, seed=2, ticks=3_000),
    Scenario("skirmish", "skirmish", players=1, seed=1, ticks=2_000),
    Scenario("platformer", "platformer", players=2, seed=1, ticks=2_000),
    Scenario("cavern", "cavern", players=2, seed=1, ticks=2_000),
)


def random_input(ticks: int) -> list[str]:
    return ["--input=random", f"--ticks={ticks}"]


def wine_environment() -> dict[str, str]:
    """A prefix of our own, which asks for no display and no downloads."""
    return {
        **{name: value for name, value in os.environ.items() if "DISPLAY" not in name},
        "WINEPREFIX": str(WINE_PREFIX),
        "LC_ALL": "C.UTF-8",  # Wine reads the names of files in the locale's encoding.
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    }


@contextmanager
def wine_running(display: str = "") -> Iterator[None]:
    """Starts Wine once for all runs. Its services must not inherit a pipe that is waited on."""

    def call(*command: str) -> None:
        silence = subprocess.DEVNULL
        env = wine_environment() | ({"DISPLAY": display} if display else {})
        subprocess.run(command, env=env, stdout=silence, stderr=silence, check=False)

    WINE_PREFIX.mkdir(parents=True, exist_ok=True)
    call("wineserver", "--persistent=60")
    call("wine", "wineboot")
    try:
        yield
    finally:
        call("wineserver", "--kill")


def output_of(
    toolchain: Toolchain, program: str, arguments: list[str], seconds: float | None = None
) -> str:
    limit = ["timeout", "--kill-after=10", f"{seconds:.0f}"] if seconds else []
    command = [*limit, *toolchain.command(program), *arguments]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        status = subprocess.run(
            command, cwd=ROOT, env=wine_environment(), stdout=output, stderr=errors, check=False
        ).returncode
        output.seek(0)
        errors.seek(0)
        text, error_text = (file.read().decode(errors="replace") for file in (output, errors))
    if status:
        raise Failure(f"{toolchain.title}: {show(command)} failed:\n{error_text}{text}")
    return text


def run_tests(toolchain: Toolchain) -> None:
    for module in toolchain.tests:
        output_of(toolchain, f"{module}_test", ["--gtest_brief=1"])
    if toolchain.tests:
        say(f"{toolchain.title}: the tests of {', '.join(toolchain.tests)} pass")


def play(toolchain: Toolchain, scenario: Scenario, arguments: list[str]) -> tuple[int, str]:
    """Runs the headless player, and returns its count of ticks and its last hash."""
    content = (build_folder(COOKING_PRESET) / f"bin/{scenario.sample}.content").relative_to(ROOT)
    game = [f"--project=samples/{scenario.sample}", f"--content={content}"]
    arguments = [*game, "--headless", "--json", *arguments]
    result = json.loads(output_of(toolchain, f"{scenario.sample}_headless", arguments))
    return int(result["ticks"]), str(result["hash"])


def on_each_toolchain(job: Callable[[Toolchain], Value]) -> list[Value]:
    with ThreadPoolExecutor(jobs()) as pool:
        return list(pool.map(job, TOOLCHAINS))


def agreed(what: str, results: list[tuple[int, str]]) -> tuple[int, str]:
    if len(set(results)) > 1:
        rows = (
            f"  {toolchain.title:<32} {ticks} ticks, hash {hash_text}\n"
            for toolchain, (ticks, hash_text) in zip(TOOLCHAINS, results, strict=True)
        )
        raise Failure(
            f"the toolchains disagree on {what}:\n{''.join(rows)}"
            f"./dev diff finds the tick and field from two of the files in {OUTPUT_FOLDER}"
        )
    return results[0]


def distinct_files(scenario: Scenario, suffix: str) -> list[Path]:
    """One of each content: reading the same bytes twice would show nothing more."""
    files = (scenario.file(toolchain, suffix) for toolchain in TOOLCHAINS)
    return list({(ROOT / file).read_bytes(): file for file in files}.values())


def check_scenario(scenario: Scenario) -> str:
    """Returns the hash on which all toolchains end."""

    def record(toolchain: Toolchain) -> tuple[int, str]:
        replay, save = scenario.file(toolchain, ".twreplay"), scenario.file(toolchain, ".twsave")
        files = [f"--record={replay}", f"--save={save}"]
        return play(toolchain, scenario, [*scenario.random_play(scenario.ticks), *files])

    def everywhere(what: str, arguments: list[str]) -> tuple[int, str]:
        return agreed(what, on_each_toolchain(lambda each: play(each, scenario, arguments)))

    ticks, hash_text = agreed(scenario.name, on_each_toolchain(record))
    if ticks != scenario.ticks:
        raise Failure(f"{scenario.name} ended after {ticks} ticks, not {scenario.ticks}")
    for replay in distinct_files(scenario, ".twreplay"):
        if everywhere(str(replay), [f"--replay={replay}"]) != (ticks, hash_text):
            raise Failure(f"{replay} does not end where its run did")
    for save in distinct_files(scenario, ".twsave"):
        everywhere(str(save), [f"--load={save}", *random_input(TICKS_AFTER_LOADING)])
    # Each compiler lays out coroutine frames in its own way, and each must survive a restore.
    everywhere("the sync test", [*scenario.random_play(SYNC_TEST_TICKS), "--sync-test"])
    say(f"{scenario.name}: {ticks} ticks end on {hash_text} in all {len(TOOLCHAINS)} builds")
    return hash_text


def compare_with_expected(hashes: dict[str, str]) -> None:
    expected = json.loads(EXPECTED_FILE.read_text())
    if changed := [name for name in hashes if hashes[name] != expected.get(name)]:
        rows = "".join(f"  {n}: {hashes[n]}, expected {expected.get(n)}\n" for n in changed)
        raise Failure(
            f"the toolchains agree, but not with {EXPECTED_FILE.relative_to(ROOT)}:\n{rows}"
            "Replays recorded before this change no longer play. If that is meant, run "
            "./dev test --cross --update"
        )


def check_tools_with_mingw() -> None:
    """Only for errors and warnings, and with this machine's headers of the tools' libraries.

    Building those libraries and the tools for Windows would take several times as long.
    """
    folder = build("gcc-debug", ["tools/plugins/include/tickwork/plugins/fingerprint.hpp"])
    headers = ("-idirafter", "/usr/include", "-idirafter", "/usr/include/x86_64-linux-gnu")
    commands = [
        [MINGW, *shlex.split(entry["command"])[1:], *headers, "-fsyntax-only"]
        for entry in json.loads((folder / "compile_commands.json").read_text())
        if re.search(r" -o tools/\w+/CMakeFiles/tickwork", entry["command"])
    ]
    with ThreadPoolExecutor(jobs()) as pool:
        list(pool.map(lambda command: quietly(command, cwd=folder), commands))


def check(update: bool) -> None:
    players = sorted({f"{scenario.sample}_headless" for scenario in SCENARIOS})
    # The debug build comes last, since in CI ./dev test is making it meanwhile.
    for toolchain in reversed(TOOLCHAINS):
        with stage(f"building: {toolchain.title}"):
            tests = [f"{module}_test" for module in toolchain.tests]
            build(toolchain.preset, players + ([] if update else tests))
    if not update:
        with stage("reading the tools with MinGW"):
            check_tools_with_mingw()
    (ROOT / OUTPUT_FOLDER).mkdir(exist_ok=True)
    with stage("playing on every toolchain"), wine_running():
        hashes = {scenario.name: check_scenario(scenario) for scenario in SCENARIOS}
        if not update:
            on_each_toolchain(run_tests)
    if update:
        EXPECTED_FILE.write_text(json.dumps(hashes, indent=2) + "\n")
        say(f"wrote {EXPECTED_FILE.relative_to(ROOT)}")
    else:
        compare_with_expected(hashes)
