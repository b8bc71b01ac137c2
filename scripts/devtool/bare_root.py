"""A Debian 12 with nothing but a graphics driver and what that needs to reach a display."""

import os
from dataclasses import dataclass
from pathlib import Path

from devtool import packages
from devtool.debian_source import system_mirror
from devtool.recipe import Recipe
from devtool.shell import Command, quietly

GAME_FOLDER = "/tmp"
# The mounts are private to the command, and end with it.
ENTER = f'mount --bind "$2" "$1{GAME_FOLDER}" && mount -t proc proc "$1/proc" && root=$1 user=$3 '
ENTER += f'&& shift 3 && exec chroot --userspec="$user" "$root" env -i -C {GAME_FOLDER} "$@"'


@dataclass(frozen=True)
class BareRoot(Recipe):
    suite: str
    extra_packages: tuple[str, ...]

    def make(self, prefix: Path, work: Path) -> None:
        packages.install(("debootstrap",))
        prefix.mkdir(parents=True, exist_ok=True)
        options = ["--variant=minbase", f"--include={','.join(self.extra_packages)}"]
        root = prefix / "root"
        quietly(packages.as_root(["rm", "-rf", "--one-file-system", root]))
        quietly(packages.as_root(["debootstrap", *options, self.suite, root, system_mirror()]))

    def command(self, folder: Path, command: Command) -> Command:
        """Runs as this user with no variables, in `folder`: all of this machine that it sees."""
        settings: Command = [self.ensure() / "root", folder, f"{os.getuid()}:{os.getgid()}"]
        apart = ["unshare", "--mount", "--pid", "--fork", "--kill-child"]
        return packages.as_root([*apart, "sh", "-c", ENTER, "sh", *settings, *command])


BARE_DEBIAN = BareRoot(
    "bare-debian",
    1,
    "bookworm",
    ("mesa-vulkan-drivers", "libvulkan1", "libx11-6", "libxext6", "libxi6"),
)
