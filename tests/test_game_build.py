"""A game outside the tree, with CMake of its own, built on the engine as it stands."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from devtool.paths import ROOT
from devtool.shell import attempt, quietly

ENGINE = Path(os.environ["TICKWORK_BINARY_DIR"])
CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.25)
project(MyGame CXX)
find_package(Tickwork REQUIRED)
tickwork_game(my_game "${PROJECT_SOURCE_DIR}")
"""
# A flag that would change results, given where a user would give it.
CARELESS_FLAGS = "-DCMAKE_CXX_FLAGS=-ffp-contract=fast"
MISTAKES = """#include <cstdlib>
#include <tickwork/tickwork.hpp>
int roll() { return std::rand(); }
tw::Vec2 anywhere() { return tw::Vec2(tw::random("a").unit(), tw::random("a").unit()); }
"""


class GameBuild(unittest.TestCase):
    project: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.project = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "my gäme 世界"
        shutil.copytree(ROOT / "samples/hello", cls.project, ignore=shutil.ignore_patterns(".*"))
        (cls.project / "CMakeLists.txt").write_text(CMAKE_LISTS)
        options = [f"-DTickwork_DIR={ENGINE}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        quietly(["cmake", "-GNinja", "-Bbuild", CARELESS_FLAGS, *options], cwd=cls.project)

    def build(self) -> tuple[bool, str]:
        return attempt(["ninja", "-Cbuild", "my_game_headless"], cwd=self.project)

    def test_it_plays_to_the_hash_of_the_same_game_built_in_the_tree(self) -> None:
        def play(player: Path) -> str:
            options = ["--headless", "--json", "--seed=3", "--input=random", "--ticks=300"]
            output = subprocess.check_output([str(player), f"--project={self.project}", *options])
            return str(json.loads(output)["hash"])

        self.assertTrue(*self.build())
        in_tree = play(ENGINE / "bin/hello_headless")
        self.assertEqual(play(self.project / "build/my_game_headless"), in_tree)

    def test_only_its_own_files_are_compiled_and_the_engines_flags_win(self) -> None:
        entries = json.loads((self.project / "build/compile_commands.json").read_text())
        self.assertTrue(entries)
        for entry in entries:
            self.assertTrue(Path(entry["file"]).is_relative_to(self.project), entry["file"])
            self.assertTrue(entry["command"].rpartition("-ffp-contract=")[2].startswith("off"))

    def test_a_new_file_with_mistakes_fails_each_build_until_it_is_removed(self) -> None:
        source = self.project / "src/dice roll.cpp"
        source.write_text(MISTAKES)
        self.addCleanup(source.unlink, missing_ok=True)
        for _ in range(2):
            succeeded, output = self.build()
            self.assertFalse(succeeded)
            self.assertIn(f"{source}:3: error: gameplay calls 'rand'", output)
            self.assertIn(f"{source}:4: error: two random draws in one expression", output)
        source.unlink()
        self.assertTrue(*self.build())


if __name__ == "__main__":
    unittest.main()
