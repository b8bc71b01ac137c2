"""A dependency that is made once, into a folder of the user's cache named after how it is made."""

import hashlib
import shutil
import tempfile
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from devtool.paths import cache_folder
from devtool.shell import locked, say


@dataclass(frozen=True)
class Recipe(ABC):
    """Every field is part of the key. Raise `revision` when only the code of `make` changes."""

    name: str
    revision: int

    @abstractmethod
    def make(self, prefix: Path, work: Path) -> None:
        """Fills `prefix`, which does not exist yet. `work` is scratch space."""

    def prefix(self) -> Path:
        key = hashlib.sha256(repr(self).encode()).hexdigest()[:12]
        return cache_folder() / "dependencies" / f"{self.name}-{key}"

    def ensure(self) -> Path:
        prefix = self.prefix()
        # Conda environments cannot be renamed, so a marker tells a whole folder from a partial one.
        marker = prefix / ".complete"
        if marker.exists():
            return prefix
        with locked(prefix.with_name(f"{prefix.name}.lock")):
            if not marker.exists():
                say(f"preparing {self.name} in {prefix} (once)")
                shutil.rmtree(prefix, ignore_errors=True)
                with tempfile.TemporaryDirectory(prefix="tickwork-") as work:
                    self.make(prefix, Path(work))
                marker.touch()
        return prefix
