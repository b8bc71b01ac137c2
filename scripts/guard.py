"""The determinism checks that run while building. cmake/Game.cmake calls this.

guard.py game|engine NM LISTING       fails if the code could differ from one run to the next
guard.py statics NM LISTING PROGRAM   writes PROGRAM.statics

LISTING names the sources and objects of one target, one to a line.
"""

import sys
from pathlib import Path

from guards.argument_order import find_unordered_draws
from guards.code import Code
from guards.statics import write_statics
from guards.symbols import find_forbidden_symbols


def main(kind: str, nm: str, listing: str, program: str = "") -> int:
    code = Code.from_listing(Path(listing), nm)
    if kind == "statics":
        write_statics(code, Path(program))
        return 0
    problems = find_forbidden_symbols(code, is_engine=kind == "engine")
    if kind == "game":
        problems += find_unordered_draws(code.tokens())
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
