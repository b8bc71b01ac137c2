"""Chooses the command. Each is imported only when asked for, which keeps ./dev run quick."""

import importlib
import itertools
import os
import sys

from devtool import packages
from devtool.build import PRESET_OF_ENGINE, build_engine, build_tickwork
from devtool.shell import Failure, say

OWN_COMMANDS = {
    "test": "testing",
    "bench": "bench",
    "lint": "lint",
    "fuzz": "fuzz",
    "net": "net",
    "screenshots": "screenshots",
    "sdk": "sdk",
    "ship": "ship",
}

USAGE = """\
usage: ./dev COMMAND [ARGUMENT...]

Installs what the command lacks, builds what is stale, and runs it.

  test [--cross]     run the engine's tests; or compare hashes across four toolchains
  test --windows     build the tools for Windows, and use them under Wine
  bench [NAME]       measure speed and size against the targets
  lint [PATH...]     check formatting, code and the snippets in the docs
  fuzz [NAME]        run the fuzzers
  net play|matches   play the samples over loopback; or simulate 1,000 rough matches
  screenshots        make the manual's pictures of the editor
  sdk                make the SDK's archive, with the engines for Linux and Windows
  ship [PROJECT]     package a game for both systems, and run each package as a player would

Anything else goes to tickwork, whose commands `./dev help` lists:

  ./dev run samples/arena
  ./dev test samples/arena

TICKWORK_PRESET chooses the build of tickwork that is used (default: dev)."""


def is_for_tickwork(arguments: list[str]) -> bool:
    """`test` is a command of both. With a project after it, it is tickwork's."""
    if arguments[0] == "test":
        only = {index + 1 for index, word in enumerate(arguments) if word == "--only"}
        words = [word for index, word in enumerate(arguments) if index and index not in only]
        return any(not word.startswith("-") for word in words)
    return arguments[0] not in OWN_COMMANDS


def value_of(flag: str, arguments: list[str], default: str) -> str:
    words = [part for word in arguments for part in word.split("=", 1)]
    return dict(itertools.pairwise(words)).get(flag, default)


def run_tickwork(arguments: list[str]) -> int:
    draws = "--headless" not in arguments or any(w.startswith("--screenshot") for w in arguments)
    if arguments[0] in ("run", "replay", "preview", "edit", "mcp") and draws:
        packages.install_vulkan()
    program = build_tickwork()
    if arguments[0] == "build" and not {"-h", "--help"} & set(arguments):
        engine = (
            value_of("--target", arguments, "linux"),
            value_of("--config", arguments, "release"),
        )
        # A name that is misspelt is for tickwork to report.
        if engine in PRESET_OF_ENGINE:
            build_engine(*engine)
    os.execv(program, [str(program), *(["--help"] if arguments == ["help"] else arguments)])


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(USAGE, file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else 2
    try:
        if is_for_tickwork(arguments):
            return run_tickwork(arguments)
        command = importlib.import_module(f"devtool.{OWN_COMMANDS[arguments[0]]}")
        return int(command.main(arguments[1:]))
    except (Failure, OSError) as failure:
        say(str(failure))
        return 1
    except KeyboardInterrupt:
        say("cancelled")
        return 130
