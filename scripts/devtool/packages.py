"""The Debian packages that each kind of work needs, and installing those that are missing."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from devtool.paths import cache_folder
from devtool.shell import Command, Failure, attempt, locked, run, say, show

BUILD = ("cmake", "ninja-build", "ccache", "g++", "binutils", "pkgconf")
CLANG = ("clang-19", "lld-19")
SANITIZERS = ("libclang-rt-19-dev", "llvm-19")
SIMULATION = (
    "libexpected-dev",
    "libxxhash-dev",
    "nlohmann-json3-dev",
    "libstb-dev",
)
IMAGES_AND_MAPS = (
    "libjpeg-dev",
    "libpng-dev",
    "libpugixml-dev",
    "libsquish-dev",
    "libzstd-dev",
    "zlib1g-dev",
)
SOUNDS = ("libsndfile1-dev", "libvorbis-dev")
FONTS = ("fonts-inter", "fonts-dejavu-core")
PACKAGING = ("libzip-dev",)
VIEW = (
    "libvulkan-volk-dev",
    "nodejs",
    "libmeshoptimizer-dev",
    *FONTS,
    *IMAGES_AND_MAPS,
    *SOUNDS,
    *PACKAGING,
)
TESTS = ("libgtest-dev", "libgmock-dev", "librapidcheck-dev", "libx11-dev", "git")
CROSS_TESTS = ("googletest",)
WINDOW_TESTS = ("xvfb", "xauth", "xdotool")
BENCH = ("liblua5.4-dev",)
VULKAN_LOADER = ("libvulkan1",)
VULKAN_DRIVER = ("mesa-vulkan-drivers",)
AARCH64 = ("g++-aarch64-linux-gnu", "qemu-user")
WINDOWS = ("g++-mingw-w64-x86-64-posix", "wine", "wine64")

# These are often installed by other means, which will do.
PROVIDED_BY_COMMAND = {"nodejs": "node", "npm": "npm", "git": "git", "cmake": "cmake"}


def missing(packages: Iterable[str]) -> list[str]:
    wanted = [
        package
        for package in dict.fromkeys(packages)
        if not (package in PROVIDED_BY_COMMAND and shutil.which(PROVIDED_BY_COMMAND[package]))
    ]
    if not wanted:
        return []
    _, listing = attempt(["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n", *wanted])
    return [package for package in wanted if f"installed {package}" not in listing.splitlines()]


def as_root(command: Command) -> Command:
    if os.geteuid() == 0:
        return command
    if not shutil.which("sudo"):
        raise Failure(f"there is no sudo here. As root, run: {show(command)}")
    say(f"using sudo to run: {show(command)}")
    return ["sudo", *command]


def apt_get(*arguments: str) -> None:
    command = ["apt-get", "-q", "-oDPkg::Lock::Timeout=600", *arguments]
    run(as_root(["env", "DEBIAN_FRONTEND=noninteractive", *command]))


def install(packages: Iterable[str]) -> None:
    """Does nothing on a system without apt, where CMake names what is missing."""
    if not shutil.which("dpkg-query") or not shutil.which("apt-get"):
        return
    if absent := missing(packages):
        say(f"installing Debian packages: {' '.join(absent)}")
        # apt waits for another's installing, but not for its updating.
        with locked(cache_folder() / "apt.lock"):
            apt_get("update")
            apt_get("install", "-y", "--no-install-recommends", *absent)


def install_vulkan() -> None:
    folders = (Path("/usr/share/vulkan/icd.d"), Path("/etc/vulkan/icd.d"))
    has_driver = any(any(folder.glob("*.json")) for folder in folders)
    install(VULKAN_LOADER + (() if has_driver else VULKAN_DRIVER))
