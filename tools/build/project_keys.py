"""Writes <project_keys.hpp>: a typed key for each that a project.json declares.

Usage: project_keys.py PROJECT_JSON HEADER

It is a script so that it also runs in a cross build. It passes over whatever is malformed, which
the project's loader reports with its place.
"""

import json
import re
import sys
from pathlib import Path

CPP_TYPES = {
    "bool": "bool",
    "int": "int",
    "float": "float",
    "name": "tw::Name",
    "vec2": "tw::Vec2",
    "vec3": "tw::Vec3",
    "ivec2": "tw::IVec2",
    "rect": "tw::Rect",
    "color": "tw::Color",
    "entity": "tw::Entity",
}

RESERVED = """
alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
constinit continue decltype default delete do double dynamic_cast else enum errno explicit export
extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
nullptr operator or or_eq private protected public register reinterpret_cast requires return short
signed sizeof static static_assert static_cast struct switch template this thread_local throw true
try typedef typeid typename union unsigned using virtual void volatile wchar_t while xor xor_eq
"""


def declared_keys(project_file: Path) -> dict[str, object]:
    try:
        keys = json.loads(project_file.read_bytes())["keys"]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return {}
    return keys if isinstance(keys, dict) else {}


def declare(name: str, declaration: object) -> str:
    details = declaration if isinstance(declaration, dict) else {"type": declaration}
    cpp_type = CPP_TYPES.get(str(details.get("type")))
    if cpp_type is None or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        return ""
    # A line break would end the comment, and a backslash would extend it over the key.
    words = str(details.get("description", "")).replace("\\", "/").replace("??", "?").split()
    description = "".join(letter for letter in " ".join(words) if letter.isprintable())
    comment = f"/// {description}\n" if description else ""
    identifier = f"{name}_" if name in RESERVED.split() else name
    return f'{comment}inline const tw::Key<{cpp_type}> {identifier}{{"{name}"}};\n'


def main(project_file: Path, header: Path) -> None:
    keys = "".join(declare(*key) for key in declared_keys(project_file).items())
    text = (
        "// Generated from the keys in project.json.\n#pragma once\n\n"
        "#include <tickwork/entity/entity.hpp>\n\n"
        f"namespace keys {{\n\n{keys}\n}}  // namespace keys\n"
    ).encode()
    # Left alone when it would not change, so that editing another setting compiles nothing.
    if not header.exists() or header.read_bytes() != text:
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_bytes(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
