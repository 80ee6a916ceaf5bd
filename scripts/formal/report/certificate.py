"""A certificate as a page, for someone who knows no statistics and no Lean. It holds no row."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from formal.certify import Certificate
from formal.certify.words import STATUS_WORDS, Line, Value
from formal.report.pages import templates

_LONGEST_THEOREM = 20_000


@dataclass(frozen=True)
class _Section:
    """Lines that share an axis."""

    title: str
    lines: list[Line]
    low: Fraction
    high: Fraction

    @classmethod
    def of(cls, title: str, lines: list[Line]) -> "_Section":
        values = [
            Fraction(value)
            for line in lines
            for value in (line.estimate, line.lower, line.upper, *line.marks)
            if value is not None
        ]
        low, high = min(values, default=Fraction(0)), max(values, default=Fraction(0))
        if all(line.unit == "share" for line in lines):
            return cls(title, lines, min(low, Fraction(0)), _above(high))
        if not any(line.marks for line in lines) and len(lines) == 1:
            low, high = min(low, Fraction(0)), max(high, Fraction(0))
        return cls(title, lines, low, high if high > low else low + 1)

    def at(self, value: Value | None, otherwise: int = 0) -> str:
        """A value's place across the plot. An open end reaches its edge."""
        if value is None:
            return f"{otherwise}%"
        return f"{4 + 92 * float((Fraction(value) - self.low) / (self.high - self.low)):.2f}%"

    def ends(self) -> tuple[str, str]:
        """The labels of the axis."""
        axis = Line("", "", None, self.low, self.high, self.lines[0].unit)
        return axis.text(self.low), axis.text(self.high)


def _above(share: Fraction) -> Fraction:
    """A round share, at least as large, for the end of an axis."""
    steps = (Fraction(each, 100) for each in (1, 2, 5, 10, 25, 50, 100))
    return next((step for step in steps if step >= share), share)


def certificate_page(certificates: Sequence[tuple[Certificate, Path | None]]) -> str:
    """One file that needs no other, for certificates that the kernel has accepted."""
    sections = [certificate_section(*each) for each in certificates]
    title = certificates[0][0].headline() if len(sections) == 1 else f"{len(sections)} certificates"
    return templates().get_template("certificate.html").render(title=title, sections=sections)


def certificate_section(certificate: Certificate, file: Path | None = None) -> Markup:
    """The part of a page that shows one certificate, with its style."""
    lean = "" if certificate.about_rows else certificate.lean()
    lines = groupby(certificate.lines(), lambda line: line.section)
    saved = file is not None and file.is_file()
    return Markup(
        templates()
        .get_template("accepted.html")
        .render(
            certificate=certificate,
            status=certificate.status(),
            verdict=STATUS_WORDS[certificate.status()],
            sections=[_Section.of(title, list(members)) for title, members in lines],
            file=file.name if file and saved else None,
            digest=hashlib.sha256(file.read_bytes()).hexdigest() if file and saved else None,
            lean=lean if len(lean) <= _LONGEST_THEOREM else "",
        )
    )
