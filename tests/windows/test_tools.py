"""The SDK for Windows, installed and used under Wine. `./dev test --windows` runs this."""

import base64
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from devtool.cross import WINE_PREFIX, wine_environment, wine_running
from devtool.editor_window import Desktop, EditorWindow, desktop
from devtool.paths import ROOT
from devtool.shell import attempt, quietly
from test_mcp import SCENE, Agent

BUILD = Path(os.environ["TICKWORK_BINARY_DIR"])
DRIVE = WINE_PREFIX / "drive_c"
SDK = DRIVE / "Program Files/Tickwörk 工具"
TICKWORK = ("wine", SDK / "bin/tickwork.exe")
PLAY = ("--headless", "--seed=3", "--input=random", "--ticks=200")


def as_on_windows(path: Path) -> str:
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


def as_here(path: str) -> Path:
    return DRIVE / path.removeprefix("C:/")


class WindowsTools(unittest.TestCase):
    screen: ClassVar[Desktop]

    @classmethod
    def setUpClass(cls) -> None:
        cls.screen = cls.enterClassContext(desktop(BUILD))
        cls.enterClassContext(wine_running(cls.screen.display))
        os.environ.update(wine_environment(), DISPLAY=cls.screen.display)
        shutil.rmtree(SDK, ignore_errors=True)
        quietly(["cmake", "--install", BUILD, "--prefix", SDK])

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir=DRIVE)))
        self.game = self.folder / "my gäme 世界 100%"
        self.tickwork("new", "--template=lua")

    def call(self, *command: str | Path, status: int = 0) -> dict[str, Any]:
        result = subprocess.run(
            [*command, "--json"], cwd=self.folder, capture_output=True, check=False, timeout=300
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return dict(json.loads(result.stdout))

    def tickwork(self, command: str, *flags: str, status: int = 0) -> dict[str, Any]:
        return self.call(*TICKWORK, command, as_on_windows(self.game), *flags, status=status)

    def agent(self) -> Agent:
        agent = Agent(as_on_windows(self.game), "level-bot", TICKWORK)
        self.addCleanup(agent.kill)
        return agent

    def test_the_system_layer_passes_its_own_tests(self) -> None:
        quietly(["wine", BUILD / "bin/host_test.exe"])
        self.assertTrue(self.call(*TICKWORK, "doctor")["found"]["vulkan"])

    def test_a_game_plays_as_on_linux_and_its_package_outlives_the_project(self) -> None:
        self.tickwork("test")  # The template's golden files were made on Linux.
        played = self.tickwork("run", *PLAY)
        built = self.tickwork("build", "--config=dev", "--zip")
        again = self.tickwork("build", "--config=dev", "--zip")
        self.assertEqual([step["name"] for step in again["steps"] if step["ran"]], [])
        with zipfile.ZipFile(as_here(built["zip"])) as archive:
            archive.extractall(self.folder / "unpacked")
        shutil.rmtree(self.game)
        (program,) = (self.folder / "unpacked").glob("*/*.exe")
        self.assertEqual(self.call("wine", program, *PLAY)["hash"], played["hash"])

    def test_images_maps_models_and_sounds_cook_to_content_that_linux_agrees_with(self) -> None:
        shutil.rmtree(self.game)
        shutil.copytree(ROOT / "samples/cavern", self.game, ignore=shutil.ignore_patterns(".*"))
        self.tickwork("test")
        self.tickwork("check")
        model = self.folder / "crate.glb"
        shutil.copy(ROOT / "samples/playground/art/crate.glb", model)
        shown = self.call(*TICKWORK, "preview", model.name, "--headless", "--screenshot=model.png")
        self.assertGreater(shown["triangles"], 0)
        self.assertTrue((self.folder / "model.png").exists())

    def test_a_mistake_has_its_place_and_a_game_in_cpp_is_sent_to_linux(self) -> None:
        (self.game / "src/wrong.lua").write_bytes(b"\xef\xbb\xbf\r\n\r\nlocal = 3")
        (problem,) = self.tickwork("check", status=1)["diagnostics"]
        self.assertTrue(problem["file"].endswith("100%/src/wrong.lua"), problem)
        self.assertEqual(problem["line"], 3)
        (self.game / "src/wrong.lua").rename(self.game / "src/game.cpp")
        (problem,) = self.tickwork("run", *PLAY, status=1)["diagnostics"]
        self.assertEqual(problem["code"], "build.needs_linux")

    def test_a_saved_script_reaches_the_running_game_and_a_kill_leaves_nothing(self) -> None:
        def player_runs() -> bool:
            return attempt(["pgrep", "--full", f"{self.folder.name}.*game_headless.exe"])[0]

        endless = ("--headless", "--live", "--ticks=1000000000", "--no-record")
        command = (*TICKWORK, "run", as_on_windows(self.game), *endless)
        script = self.game / "src/hello.lua"
        script.write_text(script.read_text() + '\nprint("old code")\n')
        log = self.folder / "log"
        with log.open("w") as output:
            game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output)
        self.addCleanup(game.communicate)
        self.addCleanup(game.kill)
        self.wait(lambda: "old code" in log.read_text(), log)
        script.write_text(script.read_text().replace("old code", "new code"))
        self.wait(lambda: "new code" in log.read_text(), log)
        self.assertTrue(player_runs())
        game.kill()
        self.wait(lambda: not player_runs(), log)

    def wait(self, holds: Callable[[], bool], log: Path) -> None:
        deadline = time.monotonic() + 120
        while not holds():
            self.assertLess(time.monotonic(), deadline, log.read_text())
            time.sleep(0.2)

    def test_two_agents_share_a_project_and_stay_inside_it(self) -> None:
        owner, guest = self.agent(), self.agent()
        self.assertTrue(owner.finish(owner.add("by owner"))["ok"])
        self.assertTrue(guest.add("by guest 世界")["ok"])
        self.assertEqual(owner.ids()[-2:], ["by owner", "by guest 世界"])
        for outside in ("..\\main.scene.json", "C:/main.scene.json", "../main.scene.json"):
            refused = guest.tool("entities", document=outside)["diagnostics"]
            self.assertEqual(refused[0]["code"], "authoring.outside_project")
        answer = guest.ask("tools/call", name="picture", arguments={"document": SCENE})
        images = [part["data"] for part in answer["result"]["content"] if part["type"] == "image"]
        self.assertTrue(images and base64.b64decode(images[0]).startswith(b"\x89PNG"), answer)
        owner.kill()
        self.assertTrue(guest.tool("project")["ok"])

    def test_the_editor_changes_plays_and_builds_a_game(self) -> None:
        window = EditorWindow(self.screen, TICKWORK, self.folder, as_on_windows(self.game))
        self.addCleanup(window.kill)
        window.see("The game compiles")
        window.rest(2)  # Wine takes a while to learn where the window has been put.
        window.click("cog", inside="scene.tree")
        window.click("sprite.layer")
        window.enter("7")
        self.assertTrue(self.agent().add("by agent")["ok"])
        window.see("by agent", inside="scene.tree")
        window.press("ctrl+s")
        window.wait("the save", lambda: "by agent" in (self.game / SCENE).read_text())
        self.assertIn('"layer": 7', (self.game / SCENE).read_text())

        window.press("F5")
        window.wait("a second of play", lambda: int(window.text_of("time.tick") or 0) > 60, 180)
        window.raise_window()
        window.click("play.stop")
        window.command("View: Build")
        window.click("build.config")
        window.click("Development")
        window.click("build.start")
        succeeded = "The build succeeded"
        window.wait("the build", lambda: window.text_of("build.status").startswith(succeeded), 180)
        self.assertEqual(len(list((self.game / ".tickwork/packages").glob("*/*.exe"))), 1)
        window.press("ctrl+q")
        self.assertEqual(window.process.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
