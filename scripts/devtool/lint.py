"""./dev lint"""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from devtool import packages
from devtool.dependencies import JAVASCRIPT_LINTERS, PYTHON_LINTERS
from devtool.paths import ROOT
from devtool.shell import Command, Failure, attempt, quietly, say
from devtool.snippets import check_snippets
from devtool.tidy import check_with_clang_tidy

# Takes the files and whether to fix them, and returns what is wrong: nothing when all is well.
Linter = Callable[[list[Path], bool], str]


def complaints(*commands: Command) -> str:
    results = (attempt(command, cwd=ROOT) for command in commands)
    return "".join(output or "failed\n" for succeeded, output in results if not succeeded)


def cpp_format(files: list[Path], fix: bool) -> str:
    packages.install(("clang-format-19",))
    return complaints(["clang-format-19", *(["-i"] if fix else ["-n", "--Werror"]), *files])


def python(files: list[Path], fix: bool) -> str:
    tools = PYTHON_LINTERS.ensure() / "bin"
    ruff: Command = [tools / "ruff", "--quiet"]
    mypy: Command = [tools / "mypy", "--strict", "--python-version=3.11", "--cache-dir=build/mypy"]
    # One run for each script folder: two of them may each have a module of the same name.
    groups: dict[Path, list[Path]] = {}
    for file in files:
        groups.setdefault(file.parent, []).append(file)
    return complaints(
        [*ruff, "format", *([] if fix else ["--diff"]), *files],
        [*ruff, "check", "--output-format=concise", *(["--fix"] if fix else []), *files],
        *(["env", "MYPYPATH=scripts:tests", *mypy, *group] for group in groups.values()),
    )


def shell(files: list[Path], _fix: bool) -> str:
    packages.install(("shellcheck",))
    return complaints(["shellcheck", *files])


def lua(files: list[Path], _fix: bool) -> str:
    packages.install(("lua-check",))
    return complaints(["luacheck", "--quiet", "--no-color", "--formatter=plain", *files])


def javascript(files: list[Path], fix: bool) -> str:
    modules = JAVASCRIPT_LINTERS.ensure() / "node_modules"
    eslint: Command = [modules / ".bin/eslint", "--no-eslintrc", "--config=scripts/eslint.json"]
    tsc: Command = [modules / ".bin/tsc", "--noEmit", "--allowJs", "--checkJs", "--strict"]
    node: Command = ["--module", "node16", "--target", "es2022", "--skipLibCheck", "--typeRoots"]
    return complaints(
        [*eslint, *(["--fix"] if fix else []), *files], [*tsc, *node, modules / "@types", *files]
    )


LINTERS: dict[str, tuple[tuple[str, ...], Linter]] = {
    "clang-format": ((".cpp", ".hpp", ".h"), cpp_format),
    "snippets in the docs": ((".md",), check_snippets),
    "ruff and mypy": ((".py",), python),
    "shellcheck": ((".sh",), shell),
    "luacheck": ((".lua",), lua),
    "eslint and tsc": ((".js", ".mjs"), javascript),
    "clang-tidy": ((".cpp", ".hpp", ".h"), check_with_clang_tidy),
}


def kind_of(file: Path) -> str:
    with file.open("rb") as content:
        return ".sh" if content.read(9) == b"#!/bin/sh" else file.suffix


def files_under(paths: list[Path]) -> list[Path]:
    """Those that git tracks, or would."""
    packages.install(("git",))
    listing = quietly(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT)
    files = (ROOT / name for name in sorted(set(listing.split("\0"))))
    return [file for file in files if file.is_file() and any(map(file.is_relative_to, paths))]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./dev lint",
        description=f"Checks the repository with: {'; '.join(LINTERS)}.",
        epilog="example: ./dev lint --fix engine/sim/process",
    )
    parser.add_argument("paths", metavar="PATH", nargs="*", help="default: everything")
    parser.add_argument("--fix", action="store_true", help="reformat, and refresh the snippets")
    options = parser.parse_args(arguments)
    paths = [Path(path).resolve() for path in options.paths] or [ROOT]
    for path in paths:
        if not path.exists() or not path.is_relative_to(ROOT):
            parser.error(f"{path} is not a file or folder of this checkout")

    kinds = {file: kind_of(file) for file in files_under(paths)}
    failed = []
    for name, (suffixes, linter) in LINTERS.items():
        if files := [file for file, kind in kinds.items() if kind in suffixes]:
            say(f"{name}: {len(files)} files")
            if output := linter(files, options.fix):
                sys.stderr.write(output.replace(f"{ROOT}{os.sep}", ""))
                failed.append(name)
    if failed:
        raise Failure(f"lint failed: {'; '.join(failed)}")
    say("lint passed")
    return 0
