"""Splits C++ into tokens, without comments or preprocessor lines."""

import re
from typing import NamedTuple

PATTERN = re.compile(
    r"""
      (?P<skipped> //[^\n]* | /\*.*?\*/ | ^[ \t]*\#(?:\\\r?\n|[^\n])* )
    | R"(?P<fence>[^(\s]*)\(.*?\)(?P=fence)"
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | \d[\w.']* | \w+
    | :: | -> | && | \|\| | <<=? | [-+*/%&|^<>=!]= | \S
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


class Token(NamedTuple):
    text: str
    line: int
    after_space: bool


def tokenize(source: str) -> list[Token]:
    tokens = []
    line, counted_to = 1, 0
    for match in PATTERN.finditer(source):
        if match["skipped"] is None:
            start = match.start()
            line += source.count("\n", counted_to, start)
            counted_to = start
            tokens.append(Token(match[0], line, source[start - 1 : start].isspace()))
    return tokens
