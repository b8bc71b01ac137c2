"""tickwork edit: its real window under Xvfb, worked with real mouse and key events."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from devtool.editor_window import EditorWindow, desktop, tickwork_in
from devtool.paths import ROOT
from devtool.shell import attempt, quietly
from test_mcp import SCENE, Agent, Json

BUILD = Path(os.environ["TICKWORK_BINARY_DIR"])
TICKWORK = BUILD / "bin/tickwork"
COMPILE_SECONDS = 600


class Editor(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="tickwork édit ")))
        self.project = self.folder / "my game"

    def start(self, *words: str | Path) -> EditorWindow:
        if not hasattr(self, "screen"):
            self.screen = self.enterContext(desktop(self.folder))
        window = EditorWindow(self.screen, tickwork_in(BUILD), self.folder, *words)
        self.addCleanup(window.kill)
        return window

    def make_lua_project(self) -> None:
        """It needs no compiler, which keeps a test short."""
        quietly([TICKWORK, "new", self.project, "--template", "lua"])

    def attach_agent(self) -> Agent:
        agent = Agent(self.project, "level-bot")
        self.addCleanup(agent.kill)
        return agent

    def test_a_level_is_made_shared_with_an_agent_played_backwards_and_built(self) -> None:
        window = self.start()
        window.click("template.2d")
        window.click("start.name")
        window.enter("my game")
        window.see("The game compiles", seconds=COMPILE_SECONDS)
        agent = self.attach_agent()

        def entity(name: str) -> Json:
            rows = agent.tool("entities", document=SCENE)["entities"]
            ids = [row["entity"] for row in rows if row.get("name") == name]
            return dict(agent.tool("read", document=SCENE, entity=ids[-1])["value"]) if ids else {}

        def layer() -> object:
            return entity("gear")["sprite"].get("layer")

        shutil.copy(ROOT / "samples/playground/art/crate.glb", self.folder)
        shutil.copy(ROOT / "samples/platformer/art/star_icon.png", self.folder / "gear.png")
        spot = window.see("viewport.scene").at(0.4, 0.7)
        for file, asset in (("crate.glb", "models/crate.glb"), ("gear.png", "art/gear.png")):
            window.press("ctrl+i")
            window.click(file, times=2)
            window.drag(window.see(f"asset:{asset}").at(), spot)
            window.see(Path(file).stem, inside="scene.tree")
        self.assertEqual(entity("crate")["model"], {"asset": "models/crate"})
        dropped = entity("gear")["position"]

        window.wait("its selection", lambda: window.text_of("inspector.name") == "gear")
        x_arrow = (spot[0] + 60, spot[1])
        window.drag(x_arrow, (x_arrow[0] + 120, x_arrow[1] - 60))
        window.wait("the move", lambda: entity("gear")["position"] != dropped)
        moved = entity("gear")["position"]
        self.assertTrue(moved[0] > dropped[0] and moved[1] == dropped[1], moved)

        window.click("sprite.layer")
        window.enter("7")
        window.wait("the new layer", lambda: layer() == 7)

        # No event reaches the window between the agent's edit and the look at the screen.
        window.point(window.see("status.counts").at())
        window.rest(1)
        before = window.pixels("viewport.scene")
        grow = {"op": "set", "entity": entity("gear")["id"], "path": "scale", "value": [3, 3]}
        self.assertTrue(
            agent.tool("edit", operations=[{"document": SCENE, **grow}], label="Grow")["ok"]
        )
        window.wait("the agent's edit", lambda: window.pixels("viewport.scene") != before, 10)
        window.wait("its author", lambda: "by mcp:level-bot" in window.text_of("status.latest"))

        window.press("ctrl+z")
        window.wait("the agent's edit undone", lambda: "scale" not in entity("gear"))
        self.assertEqual(layer(), 7)
        window.press("ctrl+z")
        window.wait("the layer undone", lambda: layer() is None)
        self.assertEqual(entity("gear")["position"], moved)

        self.assertTrue(window.title().startswith("* "))
        window.press("ctrl+s")
        window.wait("the save", lambda: not window.title().startswith("* "))
        self.assertIn(entity("gear"), json.loads((self.project / SCENE).read_bytes())["entities"])

        self.play_and_scrub_back(window)
        self.build_a_package(window)
        window.press("ctrl+q")
        self.assertEqual(window.process.wait(60), 0)

    def play_and_scrub_back(self, window: EditorWindow) -> None:
        def tick() -> int:
            return int(window.text_of("time.tick") or 0)

        window.press("F5")
        window.wait("two seconds of play", lambda: tick() > 120, COMPILE_SECONDS)
        window.raise_window()
        window.press("F8")
        window.see("Paused")
        window.see("gear", inside="state.entities")
        paused_at = tick()
        track = window.see("time.track")
        window.drag(track.at(0.6), track.at(0.1))
        window.wait("an earlier tick", lambda: 0 < tick() < 0.15 * paused_at)
        scrubbed_to = tick()
        window.press("F9")
        window.wait("the tick before", lambda: tick() == scrubbed_to - 1)
        window.press("shift+F5")
        window.see("Two players")

    def build_a_package(self, window: EditorWindow) -> None:
        window.command("View: Build")
        window.click("build.config")
        window.click("Development")
        window.click("build.start")
        window.wait(
            "the build",
            lambda: window.text_of("build.status").startswith("The build succeeded"),
            COMPILE_SECONDS,
        )
        (program,) = (self.project / ".tickwork/packages").glob("*/my*game")
        ran = json.loads(quietly([program, "--headless", "--ticks=30", "--json"]))
        self.assertEqual(ran["ticks"], 30)

    def test_killed_with_unsaved_edits_it_offers_them_back(self) -> None:
        self.make_lua_project()
        window = self.start(self.project)
        window.see("The game compiles", seconds=COMPILE_SECONDS)
        with window.stalled():
            window.command("Add an empty entity")
        window.see("entity", inside="scene.tree")
        window.click("inspector.name")
        window.enter("survivor")
        window.see("survivor", inside="scene.tree")
        window.kill()
        scenes = list(self.project.glob("scenes/*.scene.json"))
        self.assertFalse(any("survivor" in scene.read_text() for scene in scenes))

        window = self.start(self.project)
        window.see("Recover unsaved edits?")
        self.assertIsNone(window.find("survivor"))
        window.click("Recover")
        window.wait("the recovery", lambda: window.title().startswith("* "))
        window.press("ctrl+s")
        window.wait("the save", lambda: any("survivor" in scene.read_text() for scene in scenes))

        window.point(window.see("status.counts").at())
        window.rest(1)
        frame = window.frame()
        time.sleep(2)
        self.assertEqual(window.frame(), frame, "it drew while idle")

    def test_a_screenshot_needs_no_display_and_a_window_says_that_it_does(self) -> None:
        self.make_lua_project()
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        command: list[str | Path] = [BUILD / "with-vulkan", TICKWORK, "edit", self.project]
        picture = self.folder / "shots/editor.png"
        quietly([*command, "--screenshot", picture, "--window-size=900x600"], env=environment)
        self.assertEqual(struct.unpack_from(">2I", picture.read_bytes(), 16), (900, 600))

        refused = subprocess.run(
            [*command, "--screenshot", picture, "--command=play.strat", "--json"],
            env=environment,
            stdout=subprocess.PIPE,
            check=False,
        )
        self.assertEqual(refused.returncode, 1)
        self.assertIn("'play.start'", json.loads(refused.stdout)["diagnostics"][0]["remedy"])
        succeeded, said = attempt(command, env=environment)
        self.assertFalse(succeeded)
        self.assertIn("--screenshot", said)


if __name__ == "__main__":
    unittest.main()
