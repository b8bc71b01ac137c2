"""./dev sdk"""

import argparse
import re
from pathlib import Path

from devtool.build import PRESET_OF_ENGINE, build, build_engine, build_tickwork
from devtool.paths import ROOT
from devtool.shell import quietly, stage

ENGINES = {f"{target}-{config}": (target, config) for target, config in PRESET_OF_ENGINE}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./dev sdk",
        description="Builds tickwork and the engine for each system and configuration, packs them "
        "in one archive, and prints its path.",
        epilog="example: ./dev sdk --engine linux-release",
    )
    parser.add_argument(
        "--engine",
        action="append",
        choices=ENGINES,
        help="one to pack beside tickwork's own; may be repeated (default: all)",
    )
    parser.add_argument(
        "--system",
        choices=("linux", "windows"),
        default="linux",
        help="where the tools will run; those for Windows package only for Windows",
    )
    parser.add_argument("--out", type=Path, default=ROOT / "build/sdk", help="default: build/sdk")
    options = parser.parse_args(arguments)

    is_for_linux = options.system == "linux"
    own = build_tickwork().parents[1] if is_for_linux else build("windows-tools", ["sdk"])
    components = {own: "ALL"}
    for name in options.engine or (ENGINES if is_for_linux else ["windows-release"]):
        with stage(f"building the engine for {name}"):
            components.setdefault(build_engine(*ENGINES[name]), "engine")
    projects = ";".join(f"{folder};Tickwork;{part};/" for folder, part in components.items())
    with stage("packing"):
        settings = ["-D", f"CPACK_INSTALL_CMAKE_PROJECTS={projects}", "-B", options.out.resolve()]
        output = quietly(["cpack", *settings], cwd=own)
    print(re.findall(r"package: (.*) generated", output)[0])
    return 0
