"""The pages of the manual that the report shows too."""

import re
from pathlib import Path

TACTIC_FILES = ("docs/tactics.md", "docs/interval.md")
_NO_TACTICS = ("Idioms",)


def tactic_sections(root: Path) -> list[tuple[str, str]]:
    """The heading and the Markdown of each section. The first is the introduction."""
    tactics, interval = (root / name for name in TACTIC_FILES)
    sections = []
    if tactics.exists():
        introduction, *rest = re.split(r"^## (.+)\n", _body(tactics), flags=re.MULTILINE)
        sections = [("", introduction), *zip(rest[::2], rest[1::2], strict=True)]
    if interval.exists():
        sections.append(("interval", re.sub(r"^## ", "### ", _body(interval), flags=re.MULTILINE)))
    return sorted(sections, key=lambda section: section[0] in _NO_TACTICS)


def without_links(text: str) -> str:
    """Markdown without its links to other files of the manual, which the report does not hold."""
    return re.sub(r"\[([^\[\]]+)\]\((?!https?:)[^()\s]*(?:\.md|\.lean|#)[^()\s]*\)", r"\1", text)


def _body(path: Path) -> str:
    return without_links(path.read_text(encoding="utf-8").partition("\n")[2])
