"""./dev ship: a game's packages stand alone on Linux and Windows, and agree to the bit."""

import argparse
import json
import os
import re
import shutil
import struct
import subprocess
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from devtool import packages
from devtool.bare_root import BARE_DEBIAN
from devtool.build import build_engine, build_tickwork
from devtool.cross import wine_environment, wine_running
from devtool.paths import ROOT
from devtool.shell import Command, Failure, quietly, say, show, stage

WORK_FOLDER = ROOT / "build/ship"
# Where the archives are unpacked, and where replays and pictures are left.
PLAY_FOLDER = WORK_FOLDER / "play"
RELEASE_LIBRARIES = {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"}
REPLAY_TICKS = 1000
WINDOW_TICKS = 90
Launcher = Callable[[Command], Command]


class Package(NamedTuple):
    target: str
    program: Path  # From PLAY_FOLDER.
    symbols: Path


def json_from(command: Command, env: dict[str, str] | None = None) -> dict[str, Any]:
    """Through a file, since Wine's services would keep a pipe open."""
    with (WORK_FOLDER / "output").open("w+") as output:
        run = subprocess.run(command, cwd=PLAY_FOLDER, env=env, stdout=output, check=False)
        output.seek(0)
        text = output.read()
    if run.returncode:
        raise Failure(f"this command failed: {show(command)}\n{text}")
    return dict(json.loads(text))


def unpack(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as contents:
        for member in contents.infolist():
            file = Path(contents.extract(member, folder))
            if member.external_attr >> 16 & 0o100:
                file.chmod(0o755)


def make_package(tickwork: Path, project: Path, target: str, config: str) -> Package:
    build_engine(target, config)
    flags = [f"--target={target}", f"--config={config}", f"--out={WORK_FOLDER / target}"]
    report = json_from([tickwork, "build", project, *flags, "--zip", "--json"])
    archive = Path(report["zip"])
    unpack(archive, PLAY_FOLDER / target)
    name = Path(report["executable"]).name
    program = next(p for p in (PLAY_FOLDER / target).rglob("*") if p.name == name and p.is_file())
    say(f"{target}: {archive.name} takes {archive.stat().st_size / 1e6:.2f} MB")
    symbols = next(Path(report["symbols"]).glob("*.debug"))
    return Package(target, program.relative_to(PLAY_FOLDER), symbols)


def functions_in(files: list[Path]) -> set[str]:
    """Those of C++ that are not inline, and so are defined by one module alone."""
    listing = quietly(["nm", "--defined-only", *files])
    return set(re.findall(r"^\w+ [TB] (_Z\S+)$", listing, re.MULTILINE))


def symbols_in(file: Path) -> set[str]:
    return set(re.findall(r" (_Z\S+)$", quietly(["nm", "--defined-only", file]), re.MULTILINE))


def check_for_tools(package: Package, tickwork: Path) -> None:
    """The editor, the importers, the build service and MCP all live in tools/."""
    build_folder = tickwork.parents[1]
    of_tools = functions_in(list(build_folder.glob("tools/*/libtickwork_*.a")))
    # A player may have a function of its own with the name of a tool's.
    layers = ("engine/*", "player")
    of_engine = functions_in([f for each in layers for f in build_folder.glob(f"{each}/*/lib*.a")])
    held = symbols_in(package.symbols)
    if not of_tools & symbols_in(tickwork) or not held & of_engine:
        raise Failure(f"the symbols of {tickwork} or of {package.program} cannot be read")
    if found := sorted(held & (of_tools - of_engine)):
        names = quietly(["c++filt", *found[:10]])
        raise Failure(f"{package.program} holds {len(found)} functions of the tools:\n{names}")
    say(f"{package.target}: the player holds none of the tools' {len(of_tools)} functions")


def check_for_debug_overlay(package: Package) -> None:
    if any("ImGui" in symbol for symbol in symbols_in(package.symbols)):
        raise Failure(f"{package.program} holds Dear ImGui, which is for development alone")


def check_libraries(package: Package) -> None:
    headers = quietly(["objdump", "--private-headers", PLAY_FOLDER / package.program])
    needed = set(re.findall(r"NEEDED +(\S+)", headers))
    if not needed or needed - RELEASE_LIBRARIES:
        raise Failure(f"{package.program} needs {', '.join(sorted(needed))}")
    say(f"{package.target}: the player needs only {', '.join(sorted(needed))}")


@contextmanager
def virtual_display() -> Iterator[str]:
    """Yields the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip() if server.stdout else ""
            if not number:
                raise Failure(f"this command failed: {show(command)}")
            yield f":{number}"
        finally:
            server.terminate()


def count_values(picture: Path) -> int:
    """How many different bytes a PNG's rows hold. A picture of one colour has a handful."""
    data, at, rows = picture.read_bytes(), 8, b""
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        rows += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    return len(set(zlib.decompress(rows)))


class Machine(NamedTuple):
    package: Package
    title: str
    launcher: Launcher

    def play(self, *flags: str, display: str = "") -> tuple[int, str]:
        """Returns the count of ticks and the last hash."""
        variables = [f"DISPLAY={display}"] if display else []
        runner = ["wine"] if self.package.target == "windows" else []
        command = ["env", *variables, *runner, f"./{self.package.program}", "--json", *flags]
        report = json_from(self.launcher(command), wine_environment())
        return int(report["ticks"]), str(report["hash"])


def check_replays(machines: list[Machine]) -> None:
    play = ("--headless", "--seed=1", "--input=random", f"--ticks={REPLAY_TICKS}")
    ends = set()
    for recorder in machines:
        replay = f"{recorder.package.target}.twreplay"
        ends.add(recorder.play(*play, f"--record={replay}"))
        ends |= {machine.play("--headless", f"--replay={replay}") for machine in machines}
    if len(ends) != 1 or next(iter(ends))[0] != REPLAY_TICKS:
        raise Failure(f"the packages end on {sorted(ends)}. Their replays are in {PLAY_FOLDER}")
    say(f"each verifies its own replay and the other's: {REPLAY_TICKS} ticks, {ends.pop()[1]}")


def check_window(machine: Machine, display: str) -> None:
    picture = PLAY_FOLDER / f"{machine.package.target}.png"
    play = ("--seed=1", "--input=random", f"--ticks={WINDOW_TICKS}")
    shown = machine.play(
        *play, "--user-folder=user", f"--screenshot={picture.name}", display=display
    )
    if shown != machine.play(*play, "--headless"):
        raise Failure(f"{machine.title}: the game ends differently in a window")
    if count_values(picture) < 16:
        raise Failure(f"{machine.title}: {picture} shows next to nothing")
    say(f"{machine.title}: the game plays in a window: {os.path.relpath(picture)}")


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev ship",
        description="Packages a game for Linux and Windows, and unpacks both archives. Checks that "
        "one plays in a bare Debian 12 root (which needs root or sudo) and the other under Wine, "
        "that each verifies the other's replay, and that neither holds code of the tools.",
        epilog="example: ./dev ship samples/skirmish --config dev",
    )
    parser.add_argument("project", type=Path, nargs="?", help="default: samples/arena")
    parser.add_argument("--config", choices=("dev", "release"), help="default: release")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="use this system and not a bare root; the defaults become samples/hello and dev",
    )
    options = parser.parse_args(arguments)
    options.project = options.project or ROOT / "samples" / ("hello" if options.quick else "arena")
    options.config = options.config or ("dev" if options.quick else "release")
    return options


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    packages.install(packages.WINDOW_TESTS + packages.WINDOWS)
    packages.install_vulkan()
    tickwork = build_tickwork()
    shutil.rmtree(WORK_FOLDER, ignore_errors=True)
    PLAY_FOLDER.mkdir(parents=True)
    with stage("packaging"):
        linux, windows = (
            make_package(tickwork, options.project.resolve(), target, options.config)
            for target in ("linux", "windows")
        )
    for package in (linux, windows):
        check_for_tools(package, tickwork)
    if options.config == "release":
        check_libraries(linux)
        check_for_debug_overlay(linux)

    machines = [
        Machine(linux, "Linux", lambda command: command)
        if options.quick
        else Machine(
            linux, "bare Debian", lambda command: BARE_DEBIAN.command(PLAY_FOLDER, command)
        ),
        Machine(windows, "Wine", lambda command: command),
    ]
    with stage("playing"), virtual_display() as display, wine_running(display):
        check_replays(machines)
        for machine in machines:
            check_window(machine, display)
    return 0
