"""The check that the docs show code that is built."""

import tempfile
import unittest
from pathlib import Path

from devtool.snippets import check_snippets

SOURCE = "void f() {\n  // [outer]\n  a();\n  // [inner]\n  b();\n  // [/inner]\n  // [/outer]\n}\n"


def page(reference: str, code: str) -> str:
    return f"# Title\n<!-- snippet: {reference} -->\n```cpp\n{code}```\n"


class Snippets(unittest.TestCase):
    def check(self, text: str, fix: bool = False) -> tuple[str, str]:
        """What was reported, and the page afterwards."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (root / "a.cpp").write_text(SOURCE)
        (root / "a.md").write_text(text)
        return check_snippets([root / "a.md"], fix, root), (root / "a.md").read_text()

    def test_a_snippet_is_its_lines_without_indentation_or_markers(self) -> None:
        self.assertEqual(self.check(page("a.cpp#outer", "a();\nb();\n"))[0], "")

    def test_a_stale_snippet_is_reported_with_its_line_and_can_be_fixed(self) -> None:
        stale = page("a.cpp#inner", "c();\n")
        self.assertIn("a.md:2: this differs from a.cpp#inner", self.check(stale)[0])
        self.assertEqual(self.check(stale * 2, fix=True), ("", page("a.cpp#inner", "b();\n") * 2))

    def test_a_missing_file_or_name_is_reported(self) -> None:
        self.assertIn("no file b.cpp", self.check(page("b.cpp#inner", ""))[0])
        self.assertIn("'// [other]'", self.check(page("a.cpp#other", ""))[0])

    def test_cpp_from_nowhere_is_reported(self) -> None:
        self.assertIn("needs <!-- snippet", self.check("```sh\nls\n```\n```cpp\nf();\n```\n")[0])


if __name__ == "__main__":
    unittest.main()
