"""Configuring refuses a forbidden dependency between modules, and names the chain."""

import shutil
import tempfile
import unittest
from pathlib import Path

from devtool.paths import ROOT
from devtool.shell import attempt


class Layers(unittest.TestCase):
    """Each test adds modules to a copy of the real build, which has none of the engine's own."""

    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copy(ROOT / "CMakeLists.txt", cls.root)
        for folder in ("cmake", "scripts"):
            shutil.copytree(ROOT / folder, cls.root / folder)

    def configure(self, modules: dict[str, str]) -> tuple[bool, str]:
        for layer in ("engine", "player", "tools"):
            shutil.rmtree(self.root / layer, ignore_errors=True)
        (self.root / "tools/build").mkdir(parents=True)
        shutil.copy(ROOT / "tools/build/ProjectKeys.cmake", self.root / "tools/build")
        for path, declaration in modules.items():
            folder = self.root / path
            (folder / "src").mkdir(parents=True)
            (folder / "src/empty.cpp").touch()
            (folder / "CMakeLists.txt").write_text(f"tickwork_module({folder.name} {declaration})")
        options = ["-GNinja", "-DTICKWORK_TESTS=OFF", "-DTICKWORK_BENCH=OFF"]
        return attempt(["cmake", *options, "-S", self.root, "-B", self.root / "build"])

    def assert_refused(self, modules: dict[str, str], chain: str, reason: str) -> None:
        succeeded, output = self.configure(modules)
        self.assertFalse(succeeded)
        self.assertIn(f" {chain}\n", output)
        self.assertIn(reason, output)

    def test_a_module_may_use_its_own_layer_and_earlier_ones(self) -> None:
        succeeded, output = self.configure(
            {
                "engine/base/files": "",
                "engine/sim/a": "",
                "engine/sim/b": "USES a",
                "engine/time/c": "USES a b PRIVATE_USES files",
                "tools/d": "USES c",
            }
        )
        self.assertTrue(succeeded, output)

    def test_a_later_layer_is_refused_even_when_private(self) -> None:
        modules = {"engine/sim/a": "PRIVATE_USES render", "engine/view/render": ""}
        self.assert_refused(modules, "a -> render", "Nothing in engine/sim may use engine/view")

    def test_the_player_may_not_use_a_tool(self) -> None:
        modules = {"player/main": "USES cook", "tools/cook": ""}
        self.assert_refused(modules, "main -> cook", "Nothing in player may use tools")

    def test_the_simulation_may_not_reach_files_through_others(self) -> None:
        modules = {
            "engine/base/files": "",
            "engine/base/content": "PRIVATE_USES files",
            "engine/sim/entity": "USES content",
        }
        self.assert_refused(modules, "entity -> content -> files", "may not reach the disk")

    def test_a_cycle_is_named_in_full(self) -> None:
        modules = {"engine/sim/a": "USES b", "engine/sim/b": "USES c", "engine/sim/c": "USES a"}
        self.assert_refused(modules, "a -> b -> c -> a", "may depend on itself")

    def test_linking_a_target_directly_is_no_way_round(self) -> None:
        modules = {
            "engine/base/a": ")\ntarget_link_libraries(tickwork_a PRIVATE tickwork_b",
            "engine/time/b": "",
        }
        self.assert_refused(modules, "a -> b", "Nothing in engine/base may use engine/time")


if __name__ == "__main__":
    unittest.main()
