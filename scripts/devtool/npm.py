"""Packages from npm."""

import hashlib
import tarfile
from dataclasses import dataclass
from pathlib import Path

from devtool import packages
from devtool.recipe import Recipe
from devtool.shell import Failure, quietly


@dataclass(frozen=True)
class NpmFiles(Recipe):
    """The files of one folder of a package, which is checked and none of whose scripts are run."""

    spec: str
    sha256: str
    folder: str

    def make(self, prefix: Path, work: Path) -> None:
        packages.install(("nodejs", "npm"))
        quietly(["npm", "pack", "--ignore-scripts", self.spec], cwd=work)
        archive = next(work.glob("*.tgz"))
        found = hashlib.sha256(archive.read_bytes()).hexdigest()
        if found != self.sha256:
            raise Failure(f"{self.spec} has SHA-256 {found}, not {self.sha256}; it was not used")
        prefix.mkdir(parents=True)
        with tarfile.open(archive) as tar:
            for member in tar:
                path = Path(member.name)
                if path.parent == Path(self.folder) and (content := tar.extractfile(member)):
                    (prefix / path.name).write_bytes(content.read())
        (prefix / "package.json").write_text('{"type": "module"}\n')


@dataclass(frozen=True)
class NpmTools(Recipe):
    specs: tuple[str, ...]

    def make(self, prefix: Path, work: Path) -> None:
        packages.install(("nodejs", "npm"))
        prefix.mkdir(parents=True)
        quietly(["npm", "install", "--ignore-scripts", "--prefix", prefix, *self.specs])
