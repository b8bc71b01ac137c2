"""What the tools link, compiled for Windows. On Linux they use Debian's own builds of the same."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from devtool import packages
from devtool.debian_source import build_with_cmake, fetch_source
from devtool.paths import ROOT
from devtool.recipe import Recipe
from devtool.shell import say

# Debian builds this one for MinGW itself.
ZLIB_PACKAGE = "libz-mingw-w64-dev"
ZLIB_PREFIX = Path("/usr/x86_64-w64-mingw32")


class Library(NamedTuple):
    package: str
    version_prefix: str
    turned_off: tuple[str, ...] = ()
    suite: str = "bookworm"
    cmake_folder: str = "."


# Each comes after those that it uses.
LIBRARIES = (
    Library("libpng1.6", "1.6.", ("PNG_SHARED", "PNG_TESTS", "PNG_EXECUTABLES")),
    Library("libjpeg-turbo", "1:2.1.", ("ENABLE_SHARED", "WITH_TURBOJPEG", "WITH_SIMD")),
    Library(
        "libzstd",
        "1.5.",
        tuple(f"ZSTD_{part}" for part in ("BUILD_SHARED", "BUILD_PROGRAMS", "LEGACY_SUPPORT")),
        cmake_folder="build/cmake",
    ),
    Library(
        "libzip",
        "1.",
        (
            *(f"BUILD_{part}" for part in ("TOOLS", "REGRESS", "OSSFUZZ", "EXAMPLES", "DOC")),
            *(f"ENABLE_{part}" for part in ("BZIP2", "LZMA", "ZSTD", "GNUTLS", "MBEDTLS")),
            *("ENABLE_OPENSSL", "ENABLE_WINDOWS_CRYPTO"),
        ),
        suite="trixie",
    ),
    Library("meshoptimizer", "0.18"),
    Library("pugixml", "1.13"),
    Library("libsquish", "1.15", ("BUILD_SQUISH_WITH_OPENMP",)),
    Library("libogg", "1.3.", ("INSTALL_DOCS",)),
    Library("libvorbis", "1.3."),
    Library(
        "flac",
        "1.4.",
        (
            *(f"BUILD_{part}" for part in ("CXXLIBS", "PROGRAMS", "EXAMPLES", "DOCS")),
            *("INSTALL_MANPAGES", "WITH_ASM", "WITH_STACK_PROTECTOR", "WITH_FORTIFY_SOURCE"),
        ),
    ),
    Library("opus", "1.5.", ("OPUS_STACK_PROTECTOR", "OPUS_FORTIFY_SOURCE"), suite="trixie"),
    Library("libsndfile", "1.2.", ("BUILD_PROGRAMS", "BUILD_EXAMPLES", "ENABLE_MPEG")),
)


@dataclass(frozen=True)
class WindowsToolLibraries(Recipe):
    libraries: tuple[Library, ...] = LIBRARIES

    def make(self, prefix: Path, work: Path) -> None:
        packages.install((*packages.BUILD, *packages.WINDOWS, ZLIB_PACKAGE))
        for folder in ("include", "lib", "share/licenses"):
            (prefix / folder).mkdir(parents=True)
        for file in ("include/zlib.h", "include/zconf.h", "lib/libz.a"):
            shutil.copy(ZLIB_PREFIX / file, prefix / file)
        shutil.copy(f"/usr/share/doc/{ZLIB_PACKAGE}/copyright", prefix / "share/licenses/zlib.txt")
        for library in self.libraries:
            say(f"compiling {library.package} for Windows")
            build_library(library, prefix, work / library.package)


def build_library(library: Library, prefix: Path, work: Path) -> None:
    source = fetch_source(library.package, library.version_prefix, library.suite, work)
    options = (
        f"CMAKE_TOOLCHAIN_FILE={ROOT}/cmake/toolchains/windows.cmake",
        f"CMAKE_PREFIX_PATH={prefix}",
        "CMAKE_C_FLAGS=-DFLAC__NO_DLL",
        f"ZLIB_LIBRARY={prefix}/lib/libz.a",
        # It would find the libraries of this machine.
        "PKG_CONFIG_EXECUTABLE=/bin/false",
        *(f"{name}=OFF" for name in ("BUILD_SHARED_LIBS", "BUILD_TESTING", *library.turned_off)),
    )
    build_with_cmake(source / library.cmake_folder, work, prefix, options)
    shutil.copy(source / "debian/copyright", prefix / f"share/licenses/{library.package}.txt")
