"""./dev test"""

import argparse
import os
import sys
from pathlib import Path

from devtool import cross, fuzz, packages
from devtool.build import build, jobs, parts_of_all, programs
from devtool.paths import ROOT
from devtool.shell import Failure, run, stage

# What a simulation is made of. Its tests run under the sanitizers, and the rest without.
SANITIZED_FOLDERS = (ROOT / "engine/base", ROOT / "engine/sim", ROOT / "engine/time")
FUZZ_RUNS = 2000


def ctest(folder: Path, choice: str, names: list[str]) -> None:
    command = ["ctest", "--test-dir", str(folder), f"-j{jobs()}", "--output-on-failure"]
    command += ["--no-tests=error", choice, f"^({'|'.join(names)})$"]
    try:
        run(command, env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ})
    except Failure:
        raise Failure(f"tests failed in build/{folder.name}") from None


def run_tests(preset: str, names: list[str]) -> None:
    has_program = programs(preset, "_test")
    targets = [f"{name}_test" if f"{name}_test" in has_program else "all" for name in names]
    ctest(build(preset, targets), "--tests-regex", names)


def run_other_tests(preset: str, names: list[str]) -> None:
    """Builds and runs all but these."""
    left_out = {f"bin/{name}_test" for name in names}
    targets = [part for part in parts_of_all(preset) if part not in left_out]
    ctest(build(preset, targets), "--exclude-regex", names)


def sanitized_tests() -> list[str]:
    return [
        program.removesuffix("_test")
        for program, folder in programs("sanitize", "_test").items()
        if folder.parent in SANITIZED_FOLDERS
    ]


def check_windows_tools() -> None:
    with stage("building the tools for Windows"):
        folder = build("windows-tools", ["sdk", "host_test"])
    packages.install_vulkan()
    packages.install(("procps",))
    variables = {"PYTHONPATH": f"{ROOT}/scripts:{ROOT}/tests", "TICKWORK_BINARY_DIR": str(folder)}
    with stage("using them under Wine"):
        run([sys.executable, ROOT / "tests/windows/test_tools.py"], env=os.environ | variables)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev test",
        description="Runs every test, the simulation's under the address and "
        "undefined-behaviour sanitizers, and each fuzzer briefly. For a game's golden tests, "
        "name its folder: ./dev test samples/arena",
        epilog="example: ./dev test --only process",
    )
    parser.add_argument("--only", metavar="MODULE", help="one module's tests, without sanitizers")
    parser.add_argument(
        "--cross",
        action="store_true",
        help="instead, compare the samples' hashes across toolchains",
    )
    parser.add_argument(
        "--windows", action="store_true", help="instead, use the tools for Windows under Wine"
    )
    parser.add_argument(
        "--update", action="store_true", help="with --cross, rewrite the expected hashes"
    )
    options = parser.parse_args(arguments)
    if options.update and not options.cross:
        parser.error("--update needs --cross, or a project's folder")
    return options


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    if options.cross:
        cross.check(update=options.update)
        return 0
    packages.install(packages.WINDOW_TESTS)
    if options.windows:
        check_windows_tools()
        return 0
    if options.only:
        run_tests("debug", [options.only])
        return 0
    sanitized = sanitized_tests()
    with stage("the tests of the view, the players, the tools and the samples"):
        run_other_tests("debug", sanitized)
    with stage("the simulation's tests, under sanitizers"):
        run_tests("sanitize", sanitized)
    with stage("a short run of each fuzzer"):
        fuzz.run_briefly(FUZZ_RUNS)
    print("All tests passed.", file=sys.stderr)
    return 0
