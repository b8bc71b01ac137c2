"""./dev fuzz"""

import argparse
import tempfile
from pathlib import Path

from devtool.build import build, programs
from devtool.paths import build_folder
from devtool.shell import quietly, run, say

PRESET = "sanitize"
LIMITS = ("-timeout=25", "-rss_limit_mb=2048", "-malloc_limit_mb=512")


def fuzzers() -> dict[str, Path]:
    """Each fuzzer's name, with the folder where its seeds would be."""
    return {
        program.removesuffix("_fuzz"): seeds for program, seeds in programs(PRESET, "_fuzz").items()
    }


def command(name: str, seeds: Path, corpus: Path) -> list[str | Path]:
    """An input that fails is kept in the build folder, and libFuzzer prints its path."""
    folder = build(PRESET, [f"{name}_fuzz"])
    corpus.mkdir(parents=True, exist_ok=True)
    folders = [corpus, seeds] if seeds.is_dir() else [corpus]
    return [folder / f"bin/{name}_fuzz", *LIMITS, f"-artifact_prefix={folder}/{name}-", *folders]


def run_briefly(runs: int) -> None:
    """From the committed seeds alone, with a fixed seed and count."""
    for name, seeds in fuzzers().items():
        with tempfile.TemporaryDirectory() as corpus:
            quietly([*command(name, seeds, Path(corpus)), "-seed=1", f"-runs={runs}"])
        say(f"{name}: {runs} inputs, no fault")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./dev fuzz",
        description="Runs libFuzzer on the readers of files. What it learns is kept in "
        f"build/{PRESET}/corpus for the next run.",
        epilog="example: ./dev fuzz --seconds 600",
    )
    parser.add_argument("names", metavar="NAME", nargs="*", help="default: every fuzzer")
    parser.add_argument("--seconds", type=int, default=60, help="for each fuzzer (default: 60)")
    options = parser.parse_args(arguments)
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    known = fuzzers()
    for name in set(options.names) - set(known):
        parser.error(f"there is no fuzzer '{name}'. There are: {', '.join(known)}")
    for name in options.names or known:
        say(f"fuzzing {name} for {options.seconds} s")
        corpus = build_folder(PRESET) / "corpus" / name
        limits = [f"-max_total_time={options.seconds}", "-verbosity=0", "-print_final_stats=1"]
        run([*command(name, known[name], corpus), *limits])
    return 0
