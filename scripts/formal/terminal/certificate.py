"""What `formal certify` and `formal check` print."""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from formal.terminal.console import out, say

if TYPE_CHECKING:
    from formal.certify import Certificate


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


def show_certificate(certificate: Certificate, last_line: str) -> None:
    """A certificate that the kernel has accepted."""
    _paragraph(certificate.claim(), style="bold")
    for title, items in (
        ("It assumes, and cannot check:", certificate.assumes()),
        ("Note:", certificate.notes()),
    ):
        if items:
            say(f"\n{title}")
        for item in items:
            _paragraph(item, "- ")
    say(f"\nChecked by Lean's kernel, through {certificate.theorem}.", "green")
    if last_line:
        say(last_line)


def comparison(certificate: Certificate, data: Path) -> str:
    """What was compared with a file. The certificate chose the columns, so they are shown."""
    roles = (
        f"{role} {', '.join(map(repr, names))}" for role, names in certificate.columns().items()
    )
    model = " The model is the certificate's own." if "features" in certificate.columns() else ""
    return f"The data are those of {data}, in these columns: {'; '.join(roles)}.{model}"


def warn_of_words(fields: list[str]) -> None:
    """Say that the words in a file are not those of its numbers."""
    print(
        f"warning: the file's own wording ({', '.join(fields)}) is not what was checked. "
        "Rely on this output alone.",
        file=sys.stderr,
    )
