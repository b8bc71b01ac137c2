"""Runs clang-tidy at a price that lets it cover everything, tests included.

Most of its time goes on parsing library headers, so the files of a target are checked as one
translation unit. A unit that passed is not checked again until something that it reads changes.
"""

import hashlib
import json
import platform
import re
import shlex
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from devtool.build import build, jobs
from devtool.dependencies import CLANG_TIDY
from devtool.paths import ROOT, cache_folder
from devtool.shell import attempt

PRESET = "debug"
CONFIG = ROOT / ".clang-tidy"


class Unit(NamedTuple):
    sources: tuple[Path, ...]
    flags: tuple[str, ...]


class Compilation(NamedTuple):
    target: str
    flags: tuple[str, ...]


def flags_of(command: str) -> tuple[str, ...]:
    """Without the compiler, its input and output, and any precompiled header."""
    words = shlex.split(command)
    words = words[1 : words.index("-o")]
    return tuple(
        word
        for index, word in enumerate(words)
        if "-Xclang" not in (word, words[index - 1]) and word != "-Werror"
    )


def compilations(build_folder: Path) -> dict[Path, Compilation]:
    """How each source is compiled, looking through the files of a unity build."""
    found = {}
    for entry in json.loads((build_folder / "compile_commands.json").read_text()):
        file, command = Path(entry["file"]), entry["command"]
        target = re.findall(r"CMakeFiles/([\w-]+)\.dir/", command)[-1]
        is_unity = file.parent.name == "Unity"
        for source in re.findall(r'#include "(.*)"', file.read_text()) if is_unity else [file]:
            found[Path(source)] = Compilation(target, flags_of(command))
    return found


def generate_headers(needed: list[Compilation], build_folder: Path) -> None:
    """Ninja has a target for all that must exist before a CMake target is compiled."""
    targets = {
        f"cmake_object_order_depends_target_{each.target}"
        for each in needed
        if any(flag.startswith(f"-I{build_folder}") for flag in each.flags)
    }
    if targets:
        build(PRESET, sorted(targets))


def units_for(files: list[Path], known: dict[Path, Compilation]) -> list[Unit]:
    flags = {source: compilation.flags for source, compilation in known.items()}
    # Templates and test projects are built only as games, outside this tree.
    includes = {word for words in flags.values() for word in words if word.startswith("-I")}
    game_flags: tuple[str, ...] = ("-std=c++20", "-DTICKWORK_DEVELOPMENT=1")
    game_flags += tuple(sorted(word for word in includes if word.endswith("/include")))

    groups: dict[tuple[tuple[str, ...], Path | None], list[Path]] = {}
    for file in files:
        if file in flags:
            groups.setdefault((flags[file], None), []).append(file)
        elif file.suffix == ".cpp":
            own_headers = f"-I{file.parent.parent / 'src'}"
            groups.setdefault(((*game_flags, own_headers), file.parent), []).append(file)
    return [Unit(tuple(sources), key[0]) for key, sources in groups.items()]


def fingerprint(unit: Unit, main_file: Path, version: str) -> str | None:
    """The same in every checkout. None if the unit's includes cannot be followed."""
    succeeded, rule = attempt(["clang++-19", *unit.flags, "-w", "-M", main_file])
    if not succeeded:
        return None
    digest = hashlib.sha256(version.encode() + CONFIG.read_bytes())
    digest.update(repr(unit).replace(str(ROOT), "").encode())
    for name in re.findall(r"(?:\\ |[^\s\\])+", rule)[2:]:
        digest.update(Path(name.replace("\\ ", " ")).read_bytes())
    return digest.hexdigest()


def check_unit(unit: Unit, version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        main_file = Path(folder) / "unit.cpp"
        main_file.write_text("".join(f'#include "{s}"  // NOLINT\n' for s in unit.sources))
        key = fingerprint(unit, main_file, version)
        passed = cache_folder() / "clang-tidy" / str(key)
        if key and passed.exists():
            return ""
        own_files = "^" + re.escape(str(ROOT)) + "/(engine|player|tools|samples|tests|bench)/"
        options = ["--quiet", f"--config-file={CONFIG}", f"--header-filter={own_files}"]
        # conda-forge's Clang would look for conda's own C++ library.
        flags = [f"--target={platform.machine()}-linux-gnu", *unit.flags]
        tidy = CLANG_TIDY.prefix() / "bin/clang-tidy"
        succeeded, output = attempt([tidy, *options, main_file, "--", *flags])
    if "[clang-diagnostic-error]" in output and len(unit.sources) > 1:
        # Two files use one private name, which is legal. Smaller units are only slower.
        half = len(unit.sources) // 2
        halves = (unit.sources[:half], unit.sources[half:])
        output = "".join(check_unit(Unit(sources, unit.flags), version) for sources in halves)
        succeeded = not output
    if not succeeded:
        return re.sub(r"(?m)^\d+ warnings? .*generated\.\n", "", output) or "clang-tidy failed\n"
    if key:
        passed.parent.mkdir(parents=True, exist_ok=True)
        passed.touch()
    return ""


def check_with_clang_tidy(files: list[Path], _fix: bool) -> str:
    """A header is checked through the sources that include it."""
    folder = build(PRESET, ["build.ninja"])
    known = compilations(folder)
    generate_headers([known[file] for file in files if file in known], folder)
    units = units_for(files, known)
    version = CLANG_TIDY.ensure().name
    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))
    with ThreadPoolExecutor(jobs()) as pool:
        return "".join(pool.map(lambda unit: check_unit(unit, version), units))
