"""Mistakes in gameplay that must not compile, each beside the right code, which must."""

import os
import subprocess
import unittest

from devtool.paths import ROOT

PRELUDE = """
#include <vector>
#include <tickwork/process/process.hpp>
struct Hit {};
"""
PROCESS = """
struct P{number} : tw::Process<P{number}> {{
  using Self = P{number};
  struct Other : State {{}};
  struct Main : State {{ {hooks} }};
  void init() {{ go_later<Main>(); }}
}};
"""
# The hooks of a state: wrong, right, and a word of the compiler's answer to the wrong ones.
CASES = [
    (
        "tw::Task code(Self& self) { self.go<Other>(); co_return; }",
        "tw::Task code(Self& self) { co_await self.go<Other>(); }",
        "write co_await self.go",
    ),
    (
        "tw::Task code(Self&) { tw::ticks(3); co_return; }",
        "tw::Task code(Self&) { co_await tw::ticks(3); }",
        "nodiscard",
    ),
    (
        "tw::Task aim(const tw::Vec2&) { co_return; }",
        "tw::Task aim(tw::Vec2) { co_return; }",
        "could dangle",
    ),
    (
        "tw::Task code(Self&) { int n = 0; co_await [&]() -> tw::Task { ++n; co_return; }(); }",
        "tw::Task code(Self& self) { co_await [](Self&) -> tw::Task { co_return; }(self); }",
        "could dangle",
    ),
    (
        'tw::Task code(Self&) { TW_RESUMABLE { int n = 2; TW_WAIT("w", tw::ticks(n)); } }',
        'int n = 2; TW_FIELDS(n) tw::Task code(Self&) { TW_RESUMABLE TW_WAIT("w", tw::ticks(n)); }',
        "jump",
    ),
    (
        "std::vector<int> path; TW_FIELDS(path)",
        "tw::Vector<int> path; TW_FIELDS(path)",
        "use tw::Vector",
    ),
    (
        "bool on_event(const Hit&) { return true; }",
        "bool on_event(Self&, const Hit&) { return true; }",
        "A state has bool on_event",
    ),
]


def compile_states(states: list[str]) -> subprocess.CompletedProcess[str]:
    source = PRELUDE + "".join(
        PROCESS.format(number=number, hooks=hooks) for number, hooks in enumerate(states)
    )
    folders = [f"-I{folder}" for folder in sorted(ROOT.glob("engine/*/*/include"))]
    flags = ["-std=c++20", "-fsyntax-only", "-Werror=unused-result", "-xc++", "-"]
    command = [os.environ["CXX"], *folders, *flags]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


class CompileErrors(unittest.TestCase):
    def test_the_right_code_compiles(self) -> None:
        result = compile_states([right for _, right, _ in CASES])
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_mistake_is_refused_with_its_reason(self) -> None:
        for wrong, _, reason in CASES:
            with self.subTest(wrong):
                result = compile_states([wrong])
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(reason, result.stderr)


if __name__ == "__main__":
    unittest.main()
