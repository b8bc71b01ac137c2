"""The checks of gameplay's objects, on what each compiler really emits."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from devtool.shell import quietly
from guards.code import Code
from guards.statics import write_statics
from guards.symbols import find_forbidden_symbols

COMPILERS = (("clang++-19", "-O0"), ("clang++-19", "-O2"), ("g++", "-O0"), ("g++", "-O2"))
HEADERS = ("chrono", "cmath", "cstdio", "cstdlib", "ctime", "string_view", "pthread.h", "unistd.h")
# Each line, with the code that refuses it.
CASES = {
    "float a(float x) { return std::sqrt(x) + std::floor(x) + std::fmod(x, 3.0F); }": None,
    'void b(int x) { std::printf("%d", x); }': None,
    "float c(float x) { return std::atan2(x, 2.0F); }": "gameplay-libm",
    "double d(double x) { return pow(x, 0.3); }": "gameplay-libm",
    "auto e() { return std::chrono::steady_clock::now(); }": "gameplay-clock",
    "auto f() { return time(nullptr); }": "gameplay-clock",
    "int g() { return rand(); }": "gameplay-random",
    "void h(pthread_t t) { pthread_join(t, nullptr); }": "gameplay-thread",
    'void* i() { return std::fopen("a", "r"); }': "gameplay-file",
    "void* j() { return malloc(8); }": "gameplay-heap",
    "int k() { return getpid(); }": "gameplay-unknown-call",
}
STATICS = """
namespace { int counter; }
extern const char* const NAME_table[] = {"constant"};
int NAME() { static long long calls = 5; return ++counter + int(calls += 2); }
"""
MAIN = """
#include <cstdio>
#include <cstdlib>
extern "C" char __executable_start;
int one(), two();
int main(int count, char** offsets) {
  one(), two(), two();
  for (int i = 1; i < count; ++i) printf("%d ", (&__executable_start)[strtol(offsets[i], 0, 16)]);
}
"""


class Symbols(unittest.TestCase):
    def compile(self, compiler: tuple[str, str], texts: dict[str, str]) -> Code:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a gäme ")))
        sources = [folder / name for name in texts]
        objects = [folder / f"{name}.o" for name in texts]
        for source, output, text in zip(sources, objects, texts.values(), strict=True):
            source.write_text(text)
            quietly([*compiler, "-std=c++17", "-fno-math-errno", "-c", source, "-o", output])
        return Code(sources, objects, "nm")

    def test_each_forbidden_call_is_refused_at_its_line_and_no_other(self) -> None:
        lines = [f"#include <{header}>" for header in HEADERS] + list(CASES)
        expected = [("b.cpp", lines.index(line) + 1, code) for line, code in CASES.items() if code]
        for compiler in COMPILERS:
            with self.subTest(compiler):
                code = self.compile(compiler, {"a.cpp": "", "b.cpp": "\n".join(lines)})
                found = find_forbidden_symbols(code, is_engine=False)
                self.assertEqual([(p.file.name, p.line, p.code) for p in found], expected)

    def test_a_function_that_the_game_defines_may_have_any_name(self) -> None:
        texts = {
            "a.cpp": 'extern "C" int noise() { return 4; }',
            "b.cpp": 'extern "C" int noise(); int f() { return noise(); }',
        }
        self.assertEqual(find_forbidden_symbols(self.compile(COMPILERS[0], texts), False), [])

    def test_the_list_of_statics_leads_to_their_values_in_the_running_program(self) -> None:
        for compiler in COMPILERS:
            with self.subTest(compiler):
                texts = {f"{name}.cpp": STATICS.replace("NAME", name) for name in ("one", "two")}
                code = self.compile(compiler, texts)
                player = code.objects[0].with_name("player")
                main = self.compile(compiler, {"main.cpp": MAIN})
                quietly([*compiler, *code.objects, *main.objects, "-o", player])
                write_statics(code, player)
                listing = Path(f"{player}.statics").read_text().splitlines()
                rows = [line.split("\t") for line in listing]
                values = subprocess.check_output([str(player), *(row[0] for row in rows)]).split()
                self.assertCountEqual(
                    [
                        (Path(source).name, name, int(size), int(value))
                        for (_, size, name, source), value in zip(rows, values, strict=True)
                    ],
                    [
                        ("one.cpp", "(anonymous namespace)::counter", 4, 1),
                        ("one.cpp", "one()::calls", 8, 7),
                        ("two.cpp", "(anonymous namespace)::counter", 4, 2),
                        ("two.cpp", "two()::calls", 8, 9),
                    ],
                )


if __name__ == "__main__":
    unittest.main()
