"""What `formal certify` and `formal check` print."""

import shlex
import textwrap
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from formal.certify import Certificate
from formal.certify.words import STATUS_WORDS, Line, Status
from formal.terminal.console import out, say

_STYLES: dict[Status, str] = {
    "shown": "green",
    "undecided": "yellow",
    "unmet": "red",
    "empty": "yellow",
}


def _paragraph(text: str, bullet: str = "", style: str | None = None) -> None:
    lines = textwrap.fill(
        text,
        min(out.width, 100),
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    )
    say(lines, style)


def _table(lines: Sequence[Line]) -> None:
    for section, members in groupby(lines, lambda line: line.section):
        rows = [(line, (f"  {line.name}", *line.cells(), line.verdict)) for line in members]
        _, *columns = zip(*(cells for _, cells in rows), strict=True)
        titles = zip(("Sample", "Bounds", ""), columns, strict=True)
        header = (section, *(title * any(column) for title, column in titles))
        widths = [max(map(len, each)) for each in zip(header, *(c for _, c in rows), strict=True)]

        def padded(cells: Sequence[str], widths: Sequence[int] = widths) -> str:
            pairs = zip(cells, widths, strict=True)
            return "   ".join(cell.ljust(width) for cell, width in pairs if width).rstrip()

        say(f"\n{padded(header)}", "bold")
        for line, cells in rows:
            say(padded(cells), None if line.status == "shown" else _STYLES[line.status])


def show_file(path: Path) -> None:
    """The heading of one certificate among several."""
    say(f"\n== {path}", "bold")


def show_certificate(
    certificate: Certificate,
    *,
    saved: Path | None = None,
    data: Path | None = None,
    with_rows: bool = False,
) -> None:
    """A certificate that the kernel has accepted. `data` is a file that checking it will need."""
    status = certificate.status()
    _paragraph(certificate.headline(), style="bold")
    say(f"{STATUS_WORDS[status]}.", _STYLES[status])
    _table(certificate.lines())
    for title, items in (
        (
            "It assumes, and cannot check:",
            [f"{a.text} {a.gloss}" for a in certificate.assumptions()],
        ),
        ("How to read it:", certificate.notes()),
        ("What it is about:", certificate.provenance()),
    ):
        if items:
            say(f"\n{title}")
        for item in items:
            _paragraph(item, "- ")
    say("\nThe exact claim:")
    _paragraph(certificate.claim(), "  ")
    say(f"Checked by Lean's kernel, through {certificate.theorem}.")
    if saved:
        command = ["formal", "check", str(saved), *(["--data", str(data)] if data else [])]
        say(f"Saved{', with your rows in it' * with_rows}. Anyone can run: {shlex.join(command)}")
