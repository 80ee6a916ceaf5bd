"""The claims in print that are false, as `docs/corrections.md` lists them."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

CORRECTIONS_FILE = "docs/corrections.md"
_NAME = re.compile(r"`([^`]+)`")


@dataclass(frozen=True)
class Correction:
    """A row of the list. `printed` and `repair` are Markdown."""

    namespace: str
    printed: str
    counterexamples: list[str]
    """Their full names."""
    repair: str

    @property
    def repairs(self) -> list[str]:
        """The full names of what the repair mentions."""
        return [f"{self.namespace}.{name}" for name in _NAME.findall(self.repair)]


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
