"""Source packages from another Debian release, fetched without touching the system's apt state."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from devtool import packages
from devtool.paths import ROOT
from devtool.recipe import Recipe
from devtool.shell import Failure, quietly, say

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def system_mirror() -> str:
    """The address from which this system takes Debian's main archive."""
    row = "$(LABEL)|$(REPO_URI)"
    for line in quietly(["apt-get", "indextargets", "--format", row]).splitlines():
        label, _, address = line.partition("|")
        if label == "Debian":
            return address
    raise Failure(
        "apt knows no Debian mirror. Run `sudo apt-get update`, or install the library yourself "
        "and configure with -DTICKWORK_FETCH=OFF (see docs/building.md)."
    )


def fetch_source(package: str, version_prefix: str, suite: str, work: Path) -> Path:
    """Unpacks the signed source package under `work`, and returns its folder."""
    packages.install(("dpkg-dev",))
    if not quietly(["apt-get", "indextargets"]):
        packages.apt_get("update")
    for folder in ("lists/partial", "cache/archives/partial", "parts", "source"):
        (work / folder).mkdir(parents=True)
    sources = work / "sources.list"
    sources.write_text(f"deb-src [signed-by={KEYRING}] {system_mirror()} {suite} main\n")
    settings = [
        f"-oDir::Etc::SourceList={sources}",
        f"-oDir::Etc::SourceParts={work / 'parts'}",
        f"-oDir::State::Lists={work / 'lists'}",
        f"-oDir::Cache={work / 'cache'}",
    ]
    quietly(["apt-get", *settings, "--error-on=any", "update"])
    listing = quietly(["apt-cache", *settings, "showsrc", "--only-source", package])
    versions: list[str] = re.findall(r"^Version: (\S+)", listing, re.MULTILINE)
    wanted = [version for version in versions if version.startswith(version_prefix)]
    if not wanted:
        raise Failure(f"Debian {suite} has {package} {versions}, but {version_prefix} is needed")
    quietly(["apt-get", *settings, "source", f"{package}={wanted[-1]}"], cwd=work / "source")
    return next(path for path in (work / "source").iterdir() if path.is_dir())


def build_with_cmake(source: Path, work: Path, prefix: Path, options: Iterable[str]) -> None:
    build = work / "build"
    flags = f"-Os -DNDEBUG -ffunction-sections -fdata-sections -ffile-prefix-map={work}=."
    settings = (
        "CMAKE_BUILD_TYPE=Release",
        f"CMAKE_C_FLAGS_RELEASE={flags}",
        f"CMAKE_CXX_FLAGS_RELEASE={flags}",
        "CMAKE_POSITION_INDEPENDENT_CODE=ON",
        "CMAKE_INSTALL_LIBDIR:STRING=lib",  # With no type, some take it from the working folder.
        f"CMAKE_INSTALL_PREFIX={prefix}",
        *options,
    )
    quietly(["cmake", "-GNinja", "-S", source, "-B", build, *(f"-D{s}" for s in settings)])
    quietly(["cmake", "--build", build, "--target", "install"])


@dataclass(frozen=True)
class DebianSource(Recipe):
    """A static library built by CMake from a Debian source package."""

    package: str
    version_prefix: str
    suite: str
    build_packages: tuple[str, ...]
    options: tuple[str, ...]

    def compiler_setting(self) -> str:
        return "CMAKE_C_COMPILER=gcc"

    def make(self, prefix: Path, work: Path) -> None:
        packages.install((*packages.BUILD, *self.build_packages))
        source = fetch_source(self.package, self.version_prefix, self.suite, work)
        say(f"compiling {self.name}, which takes a minute or two")
        build_with_cmake(source, work, prefix, (self.compiler_setting(), *self.options))


@dataclass(frozen=True)
class DebianCrossSource(DebianSource):
    """The same, for the system of one of the files in cmake/toolchains."""

    toolchain: str

    def compiler_setting(self) -> str:
        return f"CMAKE_TOOLCHAIN_FILE={ROOT}/cmake/toolchains/{self.toolchain}.cmake"


@dataclass(frozen=True)
class DebianSourceTree(Recipe):
    """A Debian source package, unpacked in `source/` for the engine's own build to compile."""

    package: str
    version_prefix: str
    suite: str

    def make(self, prefix: Path, work: Path) -> None:
        source = fetch_source(self.package, self.version_prefix, self.suite, work)
        shutil.copytree(source, prefix / "source", symlinks=True)
