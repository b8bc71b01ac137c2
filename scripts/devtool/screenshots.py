"""./dev screenshots"""

import argparse
import shutil
import tempfile
from pathlib import Path

from devtool import packages
from devtool.build import build_tickwork
from devtool.editor_window import Desktop, EditorWindow, desktop, tickwork_in
from devtool.paths import ROOT
from devtool.shell import stage

SIZE = (1600, 940)
COMPILE_SECONDS = 1200


def pose_editor(window: EditorWindow) -> None:
    window.click("art", inside="assets.grid", times=2)
    window.click("viewport.grid")
    window.click("windmill", inside="scene.tree")
    window.click("dock.tab.timeline")


def pose_debugger(window: EditorWindow) -> None:
    """The boss's fight, at the tick that last hurt the hero."""

    def fill(field: str, text: str) -> None:
        window.click(field)
        window.rest()
        window.enter(text)

    window.command("Open a replay")
    fill("dialog.path", str(ROOT / "samples/arena/tests/golden/boss_rewound.input.twreplay"))
    window.see("game.picture", seconds=COMPILE_SECONDS)
    window.raise_window()
    x, y = window.see("time.track").at(0.5, 0)
    splitter_y = y - 63
    window.drag((x, splitter_y), (x, splitter_y - 90))
    window.rest()
    fill("time.tick", "300")
    window.click("Boss#18 “boss” · Volleys", inside="processes.tree")
    window.click("hero", inside="state.entities")
    window.click("left", inside="state.values")
    window.rest()
    window.click("state.last_change")
    window.wait("the change", lambda: window.text_of("state.finding").startswith("Tick"))


POSES = {"editor": ("platformer", pose_editor), "time-debugger": ("arena", pose_debugger)}


def take(name: str, screen: Desktop, build: Path, folder: Path, out: Path) -> None:
    sample, pose = POSES[name]
    project = folder / sample
    shutil.copytree(ROOT / "samples" / sample, project, ignore=shutil.ignore_patterns(".*"))
    window = EditorWindow(screen, tickwork_in(build), folder, project, size=SIZE)
    try:
        window.see("The game compiles", seconds=COMPILE_SECONDS)
        pose(window)
        window.point((SIZE[0], SIZE[1]))
        window.rest(3)
        window.save_picture(out / f"{name}.png")
    finally:
        window.kill()


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./dev screenshots",
        description="Makes the manual's pictures of the editor, by working its window under Xvfb.",
        epilog="example: ./dev screenshots --only editor",
    )
    parser.add_argument("--only", choices=POSES, help="default: all")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "docs/images", help="default: docs/images"
    )
    options = parser.parse_args(arguments)

    packages.install(packages.WINDOW_TESTS)
    packages.install_vulkan()
    build = build_tickwork().parents[1]
    with tempfile.TemporaryDirectory() as scratch, desktop(Path(scratch)) as screen:
        for name in [options.only] if options.only else POSES:
            with stage(f"{name}.png"):
                take(name, screen, build, Path(scratch), options.out)
    return 0
