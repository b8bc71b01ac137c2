"""The sources and objects of one target, and what is wrong with them."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from guards.tokens import Token, tokenize


class Problem(NamedTuple):
    file: Path
    line: int
    code: str
    message: str

    def __str__(self) -> str:
        """In a compiler's form, so that editors and the command line can point at the place."""
        return f"{self.file}:{self.line}: error: {self.message} [{self.code}]"


class Symbol(NamedTuple):
    object_file: Path
    name: str
    section: str

    def is_defined(self) -> bool:
        return self.section != "*UND*"


def output_of(command: list[str], given: str = "") -> list[str]:
    result = subprocess.run(
        command,
        input=given,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="surrogateescape",
        env={**os.environ, "LC_ALL": "C"},
        check=True,
    )
    return result.stdout.splitlines()


def demangle(names: list[str]) -> list[str]:
    return output_of(["c++filt"], "".join(f"{name}\n" for name in names))


class Code(NamedTuple):
    sources: list[Path]
    objects: list[Path]
    nm: str

    @staticmethod
    def from_listing(listing: Path, nm: str) -> "Code":
        files = [Path(os.fsdecode(line)) for line in listing.read_bytes().splitlines() if line]
        sources = [file for file in files if file.suffix in (".cpp", ".hpp", ".h")]
        return Code(sources, [file for file in files if file.suffix in (".o", ".obj")], nm)

    def tokens(self) -> dict[Path, list[Token]]:
        return {
            source: tokenize(source.read_text(encoding="utf-8-sig", errors="replace"))
            for source in self.sources
        }

    def symbols(self) -> list[Symbol]:
        symbols = []
        object_file = Path()
        for line in output_of([self.nm, "--format=sysv", "--no-sort", *map(str, self.objects)]):
            if line.startswith("Symbols from "):
                object_file = Path(line.removeprefix("Symbols from ").removesuffix(":"))
            elif len(columns := line.split("|")) == 7:
                section = "*UND*" if columns[2].strip() in ("U", "w", "v") else columns[6].strip()
                symbols.append(Symbol(object_file, columns[0].strip(), section))
        return symbols

    def source_of(self, object_file: Path) -> Path:
        """CMake names an object after its source's path, with some characters replaced."""

        def backwards(path: Path) -> str:
            return "".join(letter for letter in reversed(str(path)) if letter.isalnum())

        wanted = backwards(object_file.with_suffix(""))
        return max(
            self.sources,
            key=lambda source: len(os.path.commonprefix([wanted, backwards(source)])),
            default=object_file,
        )
