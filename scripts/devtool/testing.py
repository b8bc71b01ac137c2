"""./dev test"""

import argparse
import os
import sys

from devtool import cross, fuzz, packages
from devtool.build import build, jobs, programs
from devtool.paths import ROOT
from devtool.shell import Failure, run, stage

# What a simulation is made of. The rest is tested without the sanitizers only.
SANITIZED_FOLDERS = (ROOT / "engine/base", ROOT / "engine/sim", ROOT / "engine/time")
FUZZ_RUNS = 2000


def run_tests(preset: str, names: list[str]) -> None:
    """Builds and runs the named tests, or all."""
    has_program = programs(preset, "_test")
    targets = [f"{name}_test" if f"{name}_test" in has_program else "all" for name in names]
    folder = build(preset, targets or ["all"])
    command = ["ctest", "--test-dir", str(folder), f"-j{jobs()}", "--output-on-failure"]
    command += ["--no-tests=error", *(["-R", f"^({'|'.join(names)})$"] if names else [])]
    try:
        run(command, env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ})
    except Failure:
        raise Failure(f"tests failed in build/{preset}") from None


def sanitized_tests() -> list[str]:
    return [
        program.removesuffix("_test")
        for program, folder in programs("sanitize", "_test").items()
        if folder.parent in SANITIZED_FOLDERS
    ]


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev test",
        description="Runs every test, the simulation's again under the address and "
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
    if options.only:
        run_tests("debug", [options.only])
        return 0
    with stage("tests"):
        run_tests("debug", [])
    with stage("the simulation's tests under sanitizers"):
        run_tests("sanitize", sanitized_tests())
    with stage("a short run of each fuzzer"):
        fuzz.run_briefly(FUZZ_RUNS)
    print("All tests passed.", file=sys.stderr)
    return 0
