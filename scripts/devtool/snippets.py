"""Keeps the code in the docs equal to the code that is built.

A source brackets some lines with `// [name]` and `// [/name]`. A page puts
`<!-- snippet: path/to/file.cpp#name -->` on the line before a fence, or leaves out `#name` to show
the whole file.
"""

import re
import textwrap
from pathlib import Path

from devtool.paths import ROOT
from devtool.shell import Failure

BLOCK = re.compile(
    r"^(?:<!-- snippet: (?P<reference>\S+) -->\n)?```(?P<language>\S*)\n(?P<code>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
MARKER = re.compile(r"\s*(?://|#) \[(/?[\w-]+)\]\s*")


def snippet(reference: str, root: Path) -> str:
    path, _, name = reference.partition("#")
    if not (root / path).is_file():
        raise Failure(f"there is no file {path}")
    lines = (root / path).read_text(encoding="utf-8").splitlines()
    markers = [match[1] if (match := MARKER.fullmatch(line)) else None for line in lines]
    start, end = 0, len(lines)
    if name:
        if markers.count(name) != 1 or markers.count(f"/{name}") != 1:
            raise Failure(f"{path} needs one '// [{name}]' and one '// [/{name}]'")
        start, end = markers.index(name), markers.index(f"/{name}")
    code = "\n".join(lines[index] for index in range(start, end) if not markers[index])
    return textwrap.dedent(code).strip("\n") + "\n"


def check_page(page: Path, fix: bool, root: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    problems: list[str] = []
    # From the end, so that a replacement moves none of the blocks still to come.
    for block in reversed(list(BLOCK.finditer(text))):
        line = text.count("\n", 0, block.start()) + 1
        try:
            if block["reference"]:
                wanted = snippet(block["reference"], root)
                if wanted != block["code"] and not fix:
                    raise Failure(f"this differs from {block['reference']}; run ./dev lint --fix")
                text = text[: block.start("code")] + wanted + text[block.end("code") :]
            elif block["language"] in ("cpp", "c++"):
                raise Failure(
                    "C++ in the docs needs <!-- snippet: FILE#NAME --> on the line before"
                )
        except Failure as failure:
            problems.insert(0, f"{page}:{line}: {failure}\n")
    if fix:
        page.write_text(text, encoding="utf-8")
    return problems


def check_snippets(pages: list[Path], fix: bool, root: Path = ROOT) -> str:
    return "".join(problem for page in pages for problem in check_page(page, fix, root))
