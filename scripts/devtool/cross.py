"""./dev test --cross"""

from devtool.build import build
from devtool.shell import stage


def check(update: bool) -> None:
    for preset in ("aarch64", "windows"):
        with stage(f"building for {preset}"):
            build(preset, ["all"])
