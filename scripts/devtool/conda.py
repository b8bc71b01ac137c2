"""Packages from conda-forge, for what Debian lacks."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from devtool.recipe import Recipe
from devtool.shell import Failure, quietly


def conda_client() -> str:
    for name in ("micromamba", "mamba", "conda"):
        if path := shutil.which(name):
            return path
    raise Failure(
        "micromamba (or mamba, or conda) must be on PATH: a few libraries come from conda-forge. "
        "Install one of them and run this again."
    )


def keep_licenses(prefix: Path) -> None:
    """Conda leaves them in its package cache, which may be emptied."""
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        licenses = Path(package["extracted_package_dir"]) / "info/licenses"
        if licenses.is_dir():
            shutil.copytree(licenses, prefix / "share/licenses" / package["name"])


@dataclass(frozen=True)
class CondaPackages(Recipe):
    specs: tuple[str, ...]
    # Headers need no run-time libraries, which could otherwise be found in place of the system's.
    headers_only: bool = False

    def make(self, prefix: Path, work: Path) -> None:
        command = [conda_client(), "create", "-y", "-q", "-p", str(prefix)]
        command += ["--override-channels", "-c", "conda-forge"]
        command += ["--no-deps"] if self.headers_only else []
        quietly([*command, *self.specs])
        if self.headers_only:
            keep_licenses(prefix)


@dataclass(frozen=True)
class VulkanTestRuntime(CondaPackages):
    """Lavapipe and the validation layer, laid out under test/ for any program to load.

    Putting the environment's whole lib/ on the library path would also change the libraries of
    the compilers that tests start, so the manifests name their libraries by full path instead.
    """

    def make(self, prefix: Path, work: Path) -> None:
        super().make(prefix, work)
        (prefix / "test/layers").mkdir(parents=True)
        (prefix / "test/lib").mkdir()
        for library in ("libvulkan.so.1", "libstdc++.so.6", "libgcc_s.so.1"):
            (prefix / "test/lib" / library).symlink_to(prefix / "lib" / library)
        for pattern, section, copy in (
            ("icd.d/lvp_icd*.json", "ICD", "lavapipe.json"),
            ("explicit_layer.d/*khronos_validation.json", "layer", "layers/validation.json"),
        ):
            manifest = json.loads(next((prefix / "share/vulkan").glob(pattern)).read_text())
            library = Path(manifest[section]["library_path"]).name
            manifest[section]["library_path"] = str(prefix / "lib" / library)
            (prefix / "test" / copy).write_text(json.dumps(manifest))
