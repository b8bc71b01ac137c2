"""The manual's links lead somewhere, it lists each module, and it quotes the guards rightly."""

import re
import unittest
from pathlib import Path

from devtool.paths import ROOT
from guards.symbols import RULES, UNKNOWN_C

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("samples/*/README.md")]


def prose_of(page: Path) -> str:
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_in(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Manual(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self) -> None:
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!https:)([^)\s]+)\)", prose_of(page)):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors_in(target)):
                    broken.append(f"{page.relative_to(ROOT)}: {link}")
        self.assertEqual(broken, [])

    def test_the_readme_lists_each_page(self) -> None:
        listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text()))
        self.assertEqual(listed, {page.name for page in ROOT.glob("docs/*.md")})

    def test_each_module_is_listed_with_its_page(self) -> None:
        lists = [*ROOT.glob("engine/*/*/CMakeLists.txt"), *ROOT.glob("[pt]*/*/CMakeLists.txt")]
        declared = re.findall(r"tickwork_module\(\s*(\w+)", "".join(map(Path.read_text, lists)))
        rows = re.findall(r"^\|(.*?)\|.*\.md", (ROOT / "docs/modules.md").read_text(), re.MULTILINE)
        self.assertCountEqual(re.findall(r"`(\w+)`", "".join(rows)), declared)

    def test_each_rule_of_the_build_is_shown_with_its_message(self) -> None:
        page = (ROOT / "docs/determinism.md").read_text()
        for rule in (*RULES, UNKNOWN_C):
            self.assertIn(f"{rule.reason} [{rule.code}]", page)


if __name__ == "__main__":
    unittest.main()
