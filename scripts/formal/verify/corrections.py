"""The claims in print that are false, as `docs/corrections.md` lists them."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

CORRECTIONS_FILE = "docs/corrections.md"
_NUMBER = re.compile(r"\[?((\w+ )?\(?[\d.]*\d\)?)")
_NAME = re.compile(r"`([^`]+)`")


@dataclass(frozen=True)
class Correction:
    """A row of the list. `printed` and `repair` are Markdown."""

    namespace: str
    printed: str
    counterexamples: list[str]
    """Their full names."""
    repair: str

    def is_repaired_by(self, name: str, label: str) -> bool:
        """Whether a result is named in the repair, and has the false claim's number."""
        number = _NUMBER.match(self.printed)
        named = name.removeprefix(f"{self.namespace}.") in _NAME.findall(self.repair)
        return named and number is not None and number[1] in label


def read_corrections(root: Path) -> list[Correction]:
    """The rows of each table, whose names are in the namespace that its heading names."""
    path = root / CORRECTIONS_FILE
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    namespace, found = "", []
    for block in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children:
        if block.type == "heading" and (named := _NAME.search(block.children[0].content)):
            namespace = named[1]
        elif block.type == "table":
            for row in (row for body in block.children[1:] for row in body.children):
                printed, refutation, repair = (cell.children[0].content for cell in row.children)
                names = [f"{namespace}.{name}" for name in _NAME.findall(refutation)]
                found.append(Correction(namespace, printed, names, repair))
    return found
