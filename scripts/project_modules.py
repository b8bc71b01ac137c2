"""Prints, as a CMake list, those of the given modules for which a project.json has settings.

Usage: project_modules.py PROJECT_JSON MODULE...

The settings of physics_3d are "physics": {"3d": ...}. It passes over whatever is malformed, which
the project's loader reports with its place.
"""

import json
import sys
from pathlib import Path


def has_settings(settings: object, module: str) -> bool:
    for key in module.split("_"):
        if not isinstance(settings, dict) or key not in settings:
            return False
        settings = settings[key]
    return True


def main(project_file: Path, modules: list[str]) -> None:
    try:
        project = json.loads(project_file.read_bytes())
    except (OSError, ValueError, RecursionError):
        return
    print(";".join(module for module in modules if has_settings(project, module)), end="")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
