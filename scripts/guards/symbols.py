"""Refuses calls whose results depend on the machine, the moment or the run."""

import re
from pathlib import Path
from typing import NamedTuple

from guards.code import Code, Problem, demangle


class Rule(NamedTuple):
    code: str
    # Matches a whole symbol, demangled and without its parameters.
    pattern: str
    reason: str
    # The engine keeps catalogues and logs outside any world, which gameplay must not.
    applies_to_engine: bool = True


RULES = (
    Rule(
        "gameplay-libm",
        r"(__)?(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?"
        r"|[lt]gamma|cexp|cabs|carg|cpow|powi[sd]f2)[fl]?(_finite)?",
        "whose last bits differ between systems. Use the function of <tickwork/math/math.hpp>, "
        "such as tw::sin or tw::pow",
    ),
    Rule(
        "gameplay-libm",
        r"f(min|max)[fl]?",
        "whose result for 0 and -0 differs between systems. Use std::min or std::max",
    ),
    Rule(
        "gameplay-clock",
        r"std::chrono::.*::now|_?(time|clock|clock_gettime|gettimeofday|timespec_get|localtime)"
        r"(64|_r)?|GetTickCount(64)?|QueryPerformanceCounter",
        "which reads the clock, and a replay runs at another time. Count ticks instead",
    ),
    Rule(
        "gameplay-random",
        r"std::random_device::.*|s?rand(om)?(_r|_s)?|[dlms]rand48|arc4random.*|getrandom|getentropy",
        'whose state is outside the world. Draw from tw::random("stream")',
    ),
    Rule(
        "gameplay-thread",
        r"std::(thread::|this_thread::|__future_base::|condition_variable).*"
        r"|pthread_(create|join|detach|self)|thrd_.*|(u|nano)?sleep|sched_yield|fork",
        "and threads run in another order each time. Use a process, and wait with co_await",
    ),
    Rule(
        "gameplay-file",
        r"std::(filesystem::|basic_(i|o)?fstream|basic_filebuf|cin).*|stdin|(__isoc\d+_)?f?scanf"
        r"|(f?open(at)?|[fl]?stat)(64)?|f?read|fgets|getchar|opendir|socket|getenv|system|popen",
        "which reads from outside the world. Put the data in a scene or an asset",
    ),
    Rule(
        "gameplay-heap",
        r"(m|c|re|aligned_)alloc|posix_memalign|strdup|mmap(64)?",
        "whose memory a snapshot does not hold. Use tw::Vector, tw::String or tw::Map",
        applies_to_engine=False,
    ),
    Rule(
        "gameplay-hash",
        r"std::_Hash_bytes",
        "through std::hash, which differs between standard libraries. Use tw::Name or tw::Map",
        applies_to_engine=False,
    ),
)

# Any other function of the C library is refused. These give one exact result, or only print.
HARMLESS_C = re.compile(
    r"_.*|(mem|wmem)(cpy|move|set|cmp|chr)|bcmp|str(n?len|n?cmp|n?cpy|r?chr|str)|stpcpy|l*abs"
    r"|(sqrt|floor|ceil|trunc|l*round|l*rint|nearbyint|fabs|fmod|remainder|copysign|ldexp|frexp"
    r"|scalbn|modf|nextafter|fma)f?|v?(f|s|sn)?printf|f?puts|f?putc|putchar|fwrite|fflush"
    r"|std(out|err)|abort|atexit|free|pthread_(mutex_.*|once)|ato(i|ll)|strtou?ll|DW\.ref\..*"
    r"|(is|to)(alnum|alpha|digit|space|lower|upper)"
)
UNKNOWN_C = Rule(
    "gameplay-unknown-call",
    "",
    "which is not known to give the same result everywhere. Compile its source into src/, or call "
    "it from view/",
)


def rule_broken_by(symbol: str, name: str, is_engine: bool) -> Rule | None:
    for rule in RULES:
        if re.fullmatch(rule.pattern, name):
            return rule if rule.applies_to_engine or not is_engine else None
    is_c = not symbol.startswith("_Z")
    return UNKNOWN_C if is_c and not is_engine and not HARMLESS_C.fullmatch(name) else None


def place_of(name: str, source: Path, code: Code) -> tuple[Path, int]:
    """Where the source, or else another file, spells the call. Line 1 if a library makes it."""
    words = [word for word in re.findall(r"\w+", name) if word not in ("std", "chrono", "_V2")]
    spellings = [{word, word.removesuffix("f"), word.removeprefix("basic_")} for word in words]
    if name.startswith("sincos"):
        spellings = [{"sin", "sinf"}]
    tokens = code.tokens()
    for file in (source, *sorted(code.sources, key=lambda other: other.suffix == ".cpp")):
        found = tokens.get(file, [])
        for spelling in reversed(spellings):
            for index, token in enumerate(found):
                before = [earlier.text for earlier in found[max(index - 2, 0) : index]]
                after = found[index + 1].text if index + 1 < len(found) else ""
                is_ours = before == ["tw", "::"] or before[-1:] in (["."], ["->"])
                if token.text in spelling and not is_ours and (after == "(" or "::" in before):
                    return file, token.line
    return source, 1


def find_forbidden_symbols(code: Code, is_engine: bool) -> list[Problem]:
    symbols = code.symbols()
    defined = {symbol.name for symbol in symbols if symbol.is_defined()}
    wanted = [symbol for symbol in symbols if symbol.name not in defined]
    names = demangle([symbol.name.removeprefix("__imp_") for symbol in wanted])
    problems: dict[tuple[Path, int, str], Problem] = {}
    for symbol, signature in zip(wanted, names, strict=True):
        name = signature.partition("(")[0]
        if rule := rule_broken_by(symbol.name, name, is_engine):
            file, line = place_of(name, code.source_of(symbol.object_file), code)
            message = f"gameplay calls '{name.replace('_V2::', '')}', {rule.reason}"
            problems.setdefault((file, line, rule.code), Problem(file, line, rule.code, message))
    return sorted(problems.values())
