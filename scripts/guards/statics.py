"""Lists gameplay's writable statics, so that a failed sync test can name the one that changed."""

import re
from pathlib import Path

from guards.code import Code, demangle, output_of

WRITABLE_SECTION = re.compile(r"\.(bss|data(?!\.rel\.ro))")
# What the compiler, the standard library and the engine's own headers put in a game's objects.
NOT_THE_GAMES = re.compile(r"_ZG[VR]|_ZT|_ZZ?N?K?(St|L?2tw|9__gnu_cxx)|__|DW\.ref|\.L|_ZStL")


def write_statics(code: Code, program: Path) -> None:
    """A line for each: offset from __executable_start in hexadecimal, bytes, name and source."""
    sources: dict[str, list[Path]] = {}
    for symbol in code.symbols():
        if WRITABLE_SECTION.match(symbol.section) and not NOT_THE_GAMES.match(symbol.name):
            sources.setdefault(symbol.name, []).append(code.source_of(symbol.object_file))

    found: list[tuple[int, int, str, Path]] = []
    start = 0
    # Two files can each have a static of one name. A file's own follow the symbol that names it.
    file_name = ""
    for line in output_of(["readelf", "--syms", "--wide", str(program)]):
        if " FUNC " in line:  # Nearly every line, and this runs after every edit.
            continue
        columns = line.split(maxsplit=7)
        if len(columns) < 8:
            continue
        _, address, size, kind, binding, _, _, name = columns
        if kind == "FILE":
            file_name = name
        elif name == "__executable_start":
            start = int(address, 16)
        elif kind == "OBJECT" and name in sources:
            owners = [s for s in sources[name] if binding != "LOCAL" or s.name == file_name]
            found += [(int(address, 16), int(size, 0), name, owner) for owner in owners[:1]]

    found = sorted(set(found))
    names = demangle([name for _, _, name, _ in found])
    lines = [
        f"{address - start:x}\t{size}\t{name}\t{source}\n"
        for (address, size, _, source), name in zip(found, names, strict=True)
    ]
    Path(f"{program}.statics").write_text("".join(lines), "utf-8", "surrogateescape")
