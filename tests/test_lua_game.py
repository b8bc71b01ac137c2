"""Games in Lua alone, made, played and packaged by a tickwork that can find no compiler."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from devtool.paths import ROOT

PROGRAMS = Path(os.environ["TICKWORK_BINARY_DIR"]) / "bin"
PLAY = ("--headless", "--seed=3", "--input=random", "--ticks=200")
PATIENCE_SECONDS = 120
COUNTER = """
local Counter = tw.process("Counter", { fields = { count = 0 } })
local Counting = tw.state(Counter, "Counting")
function Counter:init() self:go(Counting) end
function Counting:trans() self.count = self.count + 1 end
"""
FAULTY = """
local function misdeed(name, code) tw.state(tw.process(name, {}), "Erring", { code = code }) end
misdeed("Stale", function() local e = tw.create_entity() e:kill() tw.wait(2) e:position() end)
misdeed("Endless", function() while true do end end)
misdeed("Greedy", function() local text = "x" while true do text = text .. text end end)
"""
PHYSICIST = """
local Physicist = tw.process("Physicist", { fields = { found = tw.list("float") } })
tw.state(Physicist, "Measuring", { code = function(self)
  local floor, walker, crate = tw.create_entity(), tw.create_entity(), tw.create_entity()
  floor:add_body_3d({ kind = "static", shapes = { { size = { 99, 2, 99 } } } })
  walker:set_position_3d({ 0, 3, 0 })
  walker:add_character_3d({})
  crate:add_body({ mass = 2, gravity_scale = 0, shapes = { { size = { 10, 10 } } } })
  crate:apply_impulse({ 120, 0 })
  tw.wait(60)
  assert(walker:touching_3d()[1] == floor and walker.character_3d:jump(5))
  assert(tw.physics.overlap({ size = { 2, 2 } }, crate:position())[1] == crate)
  local hit = tw.physics_3d.cast_ray({ 9, 5, 0 }, { 9, -5, 0 })
  self.found = { hit.point.y, crate.body_2d.velocity.x }
  tw.forever()
end })
"""
PAINTER = """
local Painter = tw.view("Painter", {})
function Painter.draw_screen(frame)
  local draw, area, point = tw.draw, tw.rect(4, 4, 30, 30), tw.camera.to_screen({ 160, 90 })
  for _, fill in ipairs({ draw.stretch, draw.tile }) do fill("art/cog", area) end
  for _, fill in ipairs({ draw.rect, draw.box }) do fill(area, { color = "#ff0000" }) end
  draw.nine_slice("art/cog", area, 2)
  draw.line(point, { 0, 0 })
  draw.triangle(point, { 0, 0 }, { 9, 0 })
  draw.circle(point, 5)
  draw.arc(point, 9, 0.5)
  draw.sprite("art/cog", point, { frame = draw.clip_frame("art/cog", "spin", 7) })
  assert(draw.text("Ünï", point).width == draw.measure("Ünï").x)
  tw.ui.set("look", tw.query("score")[1].sprite)
  print("drawn", point == frame.view_size / 2, tw.device.prompt("rewind"))
  tw.query("score")[1].score = 9
end
"""


def values_of(name: str, tree: object) -> list[Any]:
    if isinstance(tree, list):
        return [value for item in tree for value in values_of(name, item)]
    if not isinstance(tree, dict):
        return []
    return [tree[name]] if name in tree else values_of(name, list(tree.values()))


class LuaGame(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"PATH": "", "HOME": str(self.scratch / "home")}
        self.game = self.scratch / "my gäme 世界"
        self.script = self.game / "src/hello.lua"
        self.tickwork("new", "--template=lua")

    def call(self, *command: str | Path, status: int = 0) -> dict[str, Any]:
        result = subprocess.run(
            [*command, "--json"],
            cwd=self.scratch,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
            timeout=PATIENCE_SECONDS,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return dict(json.loads(result.stdout))

    def tickwork(self, command: str, *flags: str, status: int = 0) -> dict[str, Any]:
        return self.call(PROGRAMS / "tickwork", command, self.game, *flags, status=status)

    def start_with(self, source: str, *processes: str) -> None:
        self.script.write_text(source)
        entities = [{"process": process} for process in processes]
        (self.game / "scenes/main.scene.json").write_text(json.dumps({"entities": entities}))

    def set_up_project(self, **settings: object) -> None:
        file = self.game / "project.json"
        file.write_text(json.dumps(json.loads(file.read_text()) | settings))

    @contextmanager
    def running(self, *command: str | Path) -> Iterator[subprocess.Popen[str]]:
        with subprocess.Popen(
            [*command, "--headless", "--live"],
            cwd=self.scratch,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        ) as game:
            watchdog = threading.Timer(PATIENCE_SECONDS, os.killpg, (game.pid, signal.SIGKILL))
            watchdog.start()
            try:
                yield game
            finally:
                if game.poll() is None:
                    os.killpg(game.pid, signal.SIGINT)
                game.communicate()
                watchdog.cancel()

    def wait_for(self, game: subprocess.Popen[str], words: str) -> str:
        said = ""
        for line in game.stdout or ():
            if words in line:
                return str(line)
            said += line
        raise AssertionError(f"the game ended without saying '{words}':\n{said[-2000:]}")

    def ask(self, game: subprocess.Popen[str], request: str, **given: int | str) -> dict[str, Any]:
        print(json.dumps({"id": 1, "do": request, "with": given}), file=game.stdin, flush=True)
        answer = self.wait_for(game, '"id"')
        return dict(json.loads(answer[answer.index("{") :])["result"])

    def test_its_package_outlives_the_project_and_nothing_is_compiled(self) -> None:
        built = self.tickwork("build", "--config=dev", "--out=package")
        compiled = [step["name"] for step in built["steps"] if step["kind"] == "compile"]
        self.assertLessEqual(set(compiled), {"the Lua player", "schema"})
        self.assertTrue((self.scratch / "package/licenses/lua.txt").exists())
        played = self.tickwork("run", *PLAY)
        shutil.rmtree(self.game)
        packaged = self.call(built["executable"], *PLAY)
        self.assertEqual((packaged["ticks"], packaged["hash"]), (200, played["hash"]))

    def test_how_a_script_was_saved_changes_no_replay(self) -> None:
        recorded = self.tickwork("run", *PLAY, "--record=run.twreplay")
        source = self.script.read_text()
        (self.game / "view/hud.lua").write_text("-- A view is no part of the result.\n")
        for encoding in ("utf-8-sig", "utf-16"):
            self.script.write_text(source, encoding=encoding, newline="\r\n")
            replayed = self.tickwork("replay", "run.twreplay", "--headless")
            self.assertEqual((replayed["hash"], replayed["diagnostics"]), (recorded["hash"], []))

    def test_a_mistake_is_reported_once_with_its_file_and_line(self) -> None:
        for path, source in (
            ("src/wrong.lua", b"\n\nlocal = 3"),
            ("src/wrong.lua", b"\n\ntw.proces('A', {})"),
            ("src/wrong.lua", b"\n\nlocal name = '\xe9'"),
            ("view/amiss.lua", b"\n\nrequire('nothing')"),
        ):
            with self.subTest(source):
                (self.game / path).write_bytes(source)
                problems = self.tickwork("check", status=1)["diagnostics"]
                (self.game / path).unlink()
                places = [(Path(each["file"]).parts[-2:], each["line"]) for each in problems]
                self.assertEqual(places, [(Path(path).parts, 3)], problems)

    def test_the_game_outlives_scripts_that_break_the_limits_of_its_settings(self) -> None:
        self.start_with(COUNTER + FAULTY, "Stale", "Endless", "Greedy", "Counter")
        self.set_up_project(lua={"memory_mb": 2, "instructions_per_tick": 400_000})
        ran = self.tickwork("run", "--headless", "--state-at=20", status=1)
        said = sorted(each["message"] for each in ran["diagnostics"])
        self.assertEqual(len(said), 3, said)
        for words in ("hello.lua:8", "hello.lua:9", "hello.lua:10", "400000", "2048 KiB"):
            self.assertIn(words, "".join(said))
        self.assertEqual(values_of("count", ran["state"]), [20])

    def test_scripts_reach_both_kinds_of_physics(self) -> None:
        self.start_with(PHYSICIST, "Physicist")
        self.set_up_project(physics={"2d": {}, "3d": {}})
        state = self.tickwork("run", "--headless", "--state-at=70")["state"]
        self.assertEqual([round(each, 2) for each in values_of("found", state)[0]], [1, 60])

    def test_a_view_draws_beside_its_layout_and_cannot_change_the_world(self) -> None:
        (self.game / "view/painter.lua").write_text(PAINTER, encoding="utf-8")
        flags = ("--headless", "--ticks=5", "--no-record", "--screenshot=shot.png")
        command = (PROGRAMS.parent / "with-vulkan", PROGRAMS / "tickwork", "run", self.game, *flags)
        said = subprocess.run(
            command, cwd=self.scratch, capture_output=True, text=True, check=False
        ).stderr
        self.assertIn("drawn\ttrue\tR", said)
        self.assertIn("error: view/painter.lua:16: ", said)
        self.assertEqual((said.count("error: "), said.count("warning: ")), (1, 0), said)

    def test_the_language_server_is_told_of_each_new_field(self) -> None:
        settings = json.loads((self.game / ".luarc.json").read_text())
        definitions = self.game / settings["workspace.library"][0] / "tickwork.lua"
        self.start_with(
            COUNTER.replace("count = 0", "count = 0, path = tw.list('vec2')"), "Counter"
        )
        self.tickwork("run", *PLAY)
        text = definitions.read_text()
        for line in (
            "---@field path tw.Vec2[]",
            "---@class Counter.Counting: Counter, tw.State",
            "function tw.draw.text(text, position, style) end",
        ):
            self.assertIn(line + "\n", text)

    def test_a_saved_script_is_taken_up_with_the_state_kept_unless_it_is_broken(self) -> None:
        self.start_with(COUNTER.replace("+ 1", "+ 1 print('old code')"), "Counter")
        endless = ("--ticks=1000000000", "--no-record")
        with self.running(PROGRAMS / "tickwork", "run", self.game, *endless) as game:
            self.wait_for(game, "old code")
            self.script.write_text(COUNTER + "end")
            self.wait_for(game, "The game goes on")
            self.wait_for(game, "old code")
            told = "+ 1 print('new code', self.count == tw.tick(), self.added)"
            self.script.write_text(COUNTER.replace("+ 1", told).replace("= 0", "= 0, added = 7"))
            self.assertEqual(self.wait_for(game, "new code").split()[-2:], ["true", "7"])

    def test_an_open_replay_is_run_again_on_a_saved_script(self) -> None:
        self.start_with(COUNTER, "Counter")
        self.tickwork("run", *PLAY, "--record=run.twreplay")
        player = next(self.game.glob(".tickwork/build-*/bin/game_headless"))
        flags = (f"--project={self.game}", "--replay=run.twreplay", "--inspect")
        with self.running(player, *flags) as game:
            self.ask(game, "seek", tick=50)
            self.script.write_text(COUNTER.replace("+ 1", "+ 3"))
            self.tickwork("run", "--headless", "--ticks=1")
            self.wait_for(game, "reload.done")
            self.assertEqual(self.ask(game, "status")["tick"], 50)
            self.assertEqual(values_of("count", self.ask(game, "read", path="")), [150])

    def test_cavern_passes_the_sync_test_in_the_player_that_comes_built(self) -> None:
        play = ("--headless", "--players=2", "--seed=1", "--input=random", "--ticks=120")
        shutil.rmtree(self.game)
        shutil.copytree(ROOT / "samples/cavern", self.game, ignore=shutil.ignore_patterns(".*"))
        prebuilt = self.tickwork("run", *play, "--sync-test")
        linked = self.call(PROGRAMS / "cavern_headless", f"--project={self.game}", *play)
        self.assertEqual(prebuilt["hash"], linked["hash"])


if __name__ == "__main__":
    unittest.main()
