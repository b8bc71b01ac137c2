"""Another project takes the simulation's libraries from a git URL, and compiles what it links."""

import json
import shutil
import tempfile
import unittest
from pathlib import Path

from devtool.paths import ROOT
from devtool.shell import quietly

CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.25)
project(Own CXX)
include(FetchContent)
FetchContent_Declare(Tickwork GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(Tickwork)
add_executable(own own.cpp)
target_link_libraries(own PRIVATE tickwork::math tickwork::input)
if(GAME)
  tickwork_game(game ${GAME})
endif()
"""
SOURCE = """#include <tickwork/input/tick_input.hpp>
#include <tickwork/math/math.hpp>
int main() { return tw::sin(0.5F) > 0.479F && tw::sin(0.5F) < 0.48F ? 0 : 1; }
"""
# What a simulation is built from. The rest would only slow the copy.
PARTS = ("cmake", "engine", "player", "scripts", "tools/build")


def publish(repository: Path) -> None:
    """Commits the tree as it stands, edits and all."""
    for part in PARTS:
        shutil.copytree(ROOT / part, repository / part)
    shutil.copy(ROOT / "CMakeLists.txt", repository)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "The engine"]):
        quietly([*git, *command], cwd=repository)


class FetchContent(unittest.TestCase):
    def test_only_what_is_linked_is_built_and_a_game_can_be_declared(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        publish(folder / "engine")
        (folder / "CMakeLists.txt").write_text(CMAKE_LISTS)
        (folder / "own.cpp").write_text(SOURCE)
        configure = ["cmake", "-GNinja", "-Bbuild", f"-DURL={(folder / 'engine').as_uri()}"]
        quietly([*configure, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"], cwd=folder)
        quietly(["cmake", "--build", "build", "-j1"], cwd=folder)
        quietly([folder / "build/own"])
        built = {file.stem.removeprefix("libtickwork_") for file in folder.glob("build/**/*.a")}
        self.assertEqual(built, {"core", "input", "math"})

        quietly([*configure, f"-DGAME={ROOT / 'samples/hello'}"], cwd=folder)
        plan = quietly(["ninja", "-Cbuild", "-t", "commands", "game_headless"], cwd=folder)
        self.assertIn("scripts/guard.py game", plan)
        self.assertIn("--whole-archive", plan)
        entries = json.loads((folder / "build/compile_commands.json").read_text())
        commands = [each["command"] for each in entries if each["file"].endswith("own.cpp")]
        self.assertIn("-ffp-contract=off", commands[0])


if __name__ == "__main__":
    unittest.main()
