"""Configures and builds a preset of CMakePresets.json."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from devtool import packages
from devtool.paths import ROOT, build_folder
from devtool.shell import Failure, locked, quietly, say

ENGINE = packages.BUILD + packages.SIMULATION
EVERYTHING = ENGINE + packages.VIEW + packages.TESTS + packages.BENCH
PACKAGES_OF_PRESET = {
    "dev": ENGINE + packages.CLANG + packages.VIEW,
    "debug": EVERYTHING + packages.CLANG,
    "release": ENGINE + packages.CLANG + packages.VIEW + packages.BENCH,
    "sanitize": ENGINE + packages.CLANG + packages.TESTS + packages.SANITIZERS,
    "gcc": EVERYTHING,
    "gcc-debug": EVERYTHING,
    "aarch64": ENGINE + packages.AARCH64 + packages.CROSS_TESTS,
    "windows": ENGINE + packages.WINDOWS + packages.VIEW + packages.CROSS_TESTS,
    "windows-tools": ENGINE + packages.WINDOWS + packages.VIEW + packages.CROSS_TESTS,
    "windows-release": ENGINE + packages.WINDOWS + packages.VIEW,
}
# By target and configuration. tools/sdk looks in the same folders.
PRESET_OF_ENGINE = {
    ("linux", "dev"): "dev",
    ("linux", "release"): "release",
    ("windows", "dev"): "windows",
    ("windows", "release"): "windows-release",
}

PROGRESS = re.compile(r"\[\d+/\d+\] ")
CHATTER = re.compile(r"ninja: (Entering|no work)|\[\d+/\d+\] Re-checking|-- ")


def environment() -> dict[str, str]:
    """Lets ccache share objects between checkouts, and work with precompiled headers."""
    return {
        "CCACHE_BASEDIR": str(ROOT),
        "CCACHE_NOHASHDIR": "1",
        "CCACHE_SLOPPINESS": "pch_defines,time_macros,include_file_ctime,include_file_mtime",
        **os.environ,
        "NINJA_STATUS": "[%f/%t] ",
    }


def jobs() -> int:
    """Ninja would start two more than there are cores, which is no faster."""
    return int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))


def configure(preset: str) -> None:
    """Ninja notices every later change but these: an edited preset, and a moved checkout."""
    folder = build_folder(preset)
    stamp = folder / "configured-from"
    wanted = f"{ROOT}\n{(ROOT / 'CMakePresets.json').read_text()}"
    if stamp.exists() and stamp.read_text() == wanted and (folder / "build.ninja").exists():
        return
    say(f"configuring build/{preset}")
    command = ["cmake", "--preset", preset, "--fresh", "--log-level=WARNING"]
    result = subprocess.run(
        command, cwd=ROOT, env=environment(), stdout=subprocess.DEVNULL, check=False
    )
    if result.returncode:
        raise Failure(f"configuring build/{preset} failed")
    stamp.write_text(wanted)


def relay(lines: Iterable[str], preset: str) -> None:
    """Shows errors and warnings, progress only on a terminal, and nothing if nothing is stale."""
    clear_line = "\r\x1b[K" if sys.stderr.isatty() else ""
    announced = False
    for line in lines:
        if CHATTER.match(line):
            continue
        if not announced and "Re-running CMake" not in line:
            say(f"building in build/{preset}")
            announced = True
        if not PROGRESS.match(line):
            sys.stderr.write(clear_line + line)
        elif clear_line:
            sys.stderr.write(clear_line + line.rstrip()[: shutil.get_terminal_size().columns - 1])
        sys.stderr.flush()
    if announced:
        sys.stderr.write(clear_line)


def build(preset: str, targets: Sequence[str]) -> Path:
    """Returns the build folder."""
    if preset not in PACKAGES_OF_PRESET:
        raise Failure(f"there is no preset '{preset}'. Use one of {', '.join(PACKAGES_OF_PRESET)}")
    packages.install(PACKAGES_OF_PRESET[preset])
    folder = build_folder(preset)
    with locked(folder / "dev.lock"):
        configure(preset)
        with subprocess.Popen(
            ["ninja", "-C", folder, f"-j{jobs()}", *targets],
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as ninja:
            relay(ninja.stdout or (), preset)
    if ninja.returncode:
        raise Failure(f"building in build/{preset} failed")
    return folder


def tools_preset() -> str:
    return os.environ.get("TICKWORK_PRESET", "dev")


def build_tickwork() -> Path:
    """Returns the program, after building it and its own engine."""
    return build(tools_preset(), ["sdk"]) / "bin/tickwork"


def build_engine(target: str, config: str) -> Path:
    """Returns the folder of the engine that tickwork will choose: its own, if that will do."""
    own = build(tools_preset(), ["sdk"])
    described = json.loads((own / "engine.json").read_text())
    if (described["target"], described["config"]) == (target, config):
        return own
    return build(PRESET_OF_ENGINE[target, config], ["engine"])


def parts_of_all(preset: str) -> list[str]:
    """What Ninja's target `all` stands for, looking through that of each folder."""
    folder = build(preset, ["build.ninja"])
    parts: list[str] = []
    groups = ["all"]
    while groups:
        answer = quietly(["ninja", "-C", folder, "-t", "query", *groups])
        inputs = "".join(re.findall(r"  input: phony\n((?:    .*\n)*)", answer)).split()
        groups = [name for name in inputs if name.endswith("/all")]
        parts += [name for name in inputs if name not in groups]
    return parts


def programs(preset: str, suffix: str) -> dict[str, Path]:
    """The test, benchmark or fuzz programs of a preset, each with its source folder."""
    listing = build(preset, ["build.ninja"]) / "programs.txt"
    rows = (line.split("\t") for line in listing.read_text().splitlines())
    return {name: Path(folder) for name, folder in rows if name.endswith(suffix)}
