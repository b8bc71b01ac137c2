"""This build as an SDK: installed, moved, and used with the checkout and the cache out of sight."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from devtool.paths import ROOT, cache_folder
from devtool.shell import Command, attempt, quietly

ENGINE = Path(os.environ["TICKWORK_BINARY_DIR"])
HIDE = 'for folder in "$1" "$2"; do mount -t tmpfs none "$folder" || exit; done; shift 2; exec "$@"'
HIDDEN = ["unshare", "--mount", "sh", "-c", HIDE, "sh", str(ROOT), str(cache_folder())]
OWN_PROGRAM = """
cmake_minimum_required(VERSION 3.25)
project(Own CXX)
find_package(Tickwork 0.1 REQUIRED)
add_executable(own own.cpp)
target_link_libraries(own PRIVATE tickwork::json tickwork::platform)
"""
OWN_SOURCE = """#include <tickwork/json/json.hpp>
#include <tickwork/platform/window.hpp>
int main() { return tw::parse_json("7", "") == tw::Json(7) && tw::user_folder("own") ? 0 : 1; }
"""
MATERIAL = """#include "tickwork/material.slang"
void shade(inout Surface surface, SurfacePoint at) { surface.color = at.parameters; }
"""


class Sdk(unittest.TestCase):
    scratch: Path
    sdk: Path
    hiding: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        quietly(["cpack", "-G", "TZST", "-B", cls.scratch / "archive"], cwd=ENGINE)
        archive = next((cls.scratch / "archive").glob("tickwork-*.tar.zst"))
        quietly(["cmake", "-E", "tar", "xf", archive], cwd=cls.scratch)
        cls.sdk = next(cls.scratch.glob("tickwork-*")).rename(cls.scratch / "my sdk ü")
        shutil.rmtree(cls.scratch / "archive")
        # That takes root. Without it, the test of paths below has to do.
        cls.hiding = HIDDEN if attempt([*HIDDEN, "true"])[0] else []

    def call(self, *command: str | Path, path: str = os.environ["PATH"]) -> tuple[int, str]:
        variables = [f"PATH={path}", f"HOME={self.scratch / 'home'}"]
        result = subprocess.run(
            [*self.hiding, "env", "-i", *variables, *command],
            cwd=self.scratch,
            capture_output=True,
            text=True,
            check=False,
        )
        return result.returncode, result.stdout + (result.stderr if result.returncode else "")

    def succeed(self, *command: str | Path) -> str:
        status, output = self.call(*command)
        self.assertEqual(status, 0, output)
        return output

    def tickwork(self, *arguments: str) -> dict[str, Any]:
        return dict(json.loads(self.succeed(self.sdk / "bin/tickwork", *arguments, "--json")))

    def test_nothing_in_it_names_the_checkout_or_the_cache(self) -> None:
        """Compiled code may, in its line tables."""
        files = [file for file in self.sdk.rglob("*") if file.is_file()]
        self.assertFalse([file for file in self.sdk.rglob("*") if file.is_symlink()])
        for file in files:
            if file.suffix != ".a" and file.parent.name != "bin":
                content = file.read_bytes()
                for folder in (ROOT, cache_folder()):
                    self.assertNotIn(f"{folder}/".encode(), content, file)

    def test_it_holds_the_licence_of_each_library_that_players_link(self) -> None:
        names = {file.stem for file in self.sdk.glob("lib/tickwork/linux-dev/licenses/*")}
        self.assertLessEqual({"tickwork", "sdl", "entt", "xxhash", "stb", "volk"}, names)

    def test_a_new_game_with_a_shader_runs_and_its_package_outlives_the_project(self) -> None:
        play = ["--headless", "--seed=3", "--input=random", "--ticks=200"]
        self.tickwork("new", "my game")
        game = self.scratch / "my game"
        (game / "glow.slang").write_text(MATERIAL)
        settings = json.loads((game / "project.json").read_text())
        (game / "project.json").write_text(
            json.dumps(settings | {"content": {"preload": ["glow"]}})
        )

        built = self.tickwork("build", "my game", "--config=dev", "--out=package")
        self.assertIn("shader", [step["kind"] for step in built["steps"] if step["ran"]])
        played = self.tickwork("run", "my game", *play)
        shutil.rmtree(game)
        packaged = json.loads(self.succeed(built["executable"], *play, "--json"))
        self.assertEqual((packaged["ticks"], packaged["hash"]), (200, played["hash"]))

    def test_a_new_game_in_lua_runs_with_no_other_program(self) -> None:
        self.tickwork("new", "scripted", "--template=lua")
        self.assertTrue((self.scratch / "scripted/.luarc.json").exists())
        run = (self.sdk / "bin/tickwork", "run", "scripted", "--headless", "--ticks=9", "--json")
        status, output = self.call(*run, path="")
        self.assertEqual((status, json.loads(output)["ticks"]), (0, 9))

    def test_find_package_gives_headers_and_libraries_with_all_that_they_link(self) -> None:
        project = self.scratch / "own"
        project.mkdir()
        (project / "CMakeLists.txt").write_text(OWN_PROGRAM)
        (project / "own.cpp").write_text(OWN_SOURCE)
        configure: Command = ["cmake", "-GNinja", "-Sown", "-Bown/build"]
        self.succeed(*configure, f"-DCMAKE_PREFIX_PATH={self.sdk}")
        self.succeed("ninja", "-Cown/build")
        self.succeed("own/build/own")

        status, output = self.call(*configure, "-DCMAKE_BUILD_TYPE=Release")
        self.assertNotEqual(status, 0)
        self.assertIn("no linux-release engine", output)

    def test_doctor_names_what_is_lacking_and_how_to_get_it(self) -> None:
        self.assertIsNotNone(self.tickwork("doctor")["found"]["compiler"])
        tickwork = self.sdk / "bin/tickwork"
        status, output = self.call(tickwork, "doctor", "--target=windows")
        self.assertEqual(status, 1)
        self.assertIn("no release engine for windows", output)
        status, output = self.call(tickwork, "doctor", path=str(self.scratch))
        self.assertEqual(status, 1)
        for package in ("cmake", "ninja-build", "python3", "nodejs"):
            self.assertIn(f"apt-get install {package}", output)


if __name__ == "__main__":
    unittest.main()
