"""./dev bench"""

import argparse
import difflib
import json
import re
import subprocess
from typing import Any

from devtool import packages
from devtool.build import build, programs
from devtool.paths import ROOT
from devtool.shell import Failure

PRESET = "release"
# These time the building of a development player.
ON_DEVELOPMENT_ENGINE = {"noop", "edit_texture", "edit_code"}
Row = dict[str, Any]


def benchmarks() -> dict[str, str]:
    """The program that holds each benchmark. Read from the sources, so only that one is built."""
    return {
        name: program
        for program, folder in programs(PRESET, "_bench").items()
        for source in sorted(folder.glob("*.cpp"))
        for name in re.findall(r"^TW_BENCH\((\w+)\)", source.read_text(), re.MULTILINE)
    }


def measure(name: str, program: str) -> list[Row]:
    """Each benchmark has a process of its own, and so starts from a fresh heap."""
    result = subprocess.run(
        [program, "--json", name], stdout=subprocess.PIPE, text=True, check=False
    )
    rows = [json.loads(line) for line in result.stdout.splitlines() if line.startswith('{"name"')]
    if result.returncode or not rows:
        raise Failure(f"the benchmark '{name}' failed")
    return rows


def table_line(name: str, ours: str, baseline: str, ratio: str, target: str, end: str) -> str:
    return f"{name:<24}{ours:>18}{baseline:>18}{ratio:>10}{target:>10}  {end}"


def format_row(row: Row) -> str:
    ours, baseline = (
        f"{value:,.{0 if value >= 1000 else 2}f} {row['unit']}"
        for value in (row["ours"], row["baseline"])
    )
    verdict = f"{'holds ' if row['holds'] else 'MISSED'}  {row['against']}"
    ratio, target = f"{row['ratio']:.3g}", f"{row['at_most']:.3g}"
    return table_line(row["name"], ours, baseline, ratio, target, verdict)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description="Measures the engine beside a baseline from the same run. A target holds when "
        "ours / baseline is at most the figure shown. A miss is reported, and is not a failure.",
        epilog="example: ./dev bench resume --json",
    )
    parser.add_argument("names", metavar="NAME", nargs="*", help="default: every benchmark")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)

    known = benchmarks()
    for name in set(options.names) - set(known):
        nearest = "".join(
            f" Did you mean '{n}'?" for n in difflib.get_close_matches(name, known, 1)
        )
        parser.error(f"there is no benchmark '{name}'.{nearest} There are: {', '.join(known)}")
    names = options.names or list(known)
    folder = build(PRESET, sorted({known[name] for name in names}))
    if ON_DEVELOPMENT_ENGINE & set(names):
        build("dev", ["sdk"])
    sources = programs(PRESET, "_bench")
    if any(sources[known[name]].is_relative_to(ROOT / "player") for name in names):
        packages.install_vulkan()

    rows: list[Row] = []
    if not options.json:
        print(table_line("name", "ours", "baseline", "ratio", "at most", "result  against"))
    for name in names:
        measured = measure(name, str(folder / "bin" / known[name]))
        rows += measured
        if not options.json:
            print("\n".join(map(format_row, measured)), flush=True)
    if options.json:
        print(json.dumps({"ok": True, "diagnostics": [], "rows": rows}, indent=2))
    return 0
