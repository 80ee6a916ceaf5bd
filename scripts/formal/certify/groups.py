"""What the kinds share whose findings are by group and against a baseline: `Certificate/Scope`."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import StrictStr

from formal.certify.findings import Finding
from formal.certify.options import Option
from formal.certify.terms import lean_rat
from formal.certify.words import Line, named
from formal.data.decimals import CANONICAL
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key

MAX_FINDINGS = 1000
MAX_LABEL = 500

Reference = Annotated[
    StrictStr | None,
    Option("LABEL", "The group to compare the others with. By default the first in order."),
]


def in_order(labels: Iterable[str]) -> list[str]:
    """Each once: numbers by their value, and then the other labels by their text."""

    def place(label: str) -> tuple[bool, Decimal, str]:
        numeral = CANONICAL.fullmatch(name := key(label))
        return not numeral, Decimal(name if numeral else 0), name

    return sorted(set(labels), key=place)


def reference_among(groups: list[str], wanted: str | None) -> str | None:
    """The group that the gaps are to. None if there are no groups."""
    if wanted is None:
        return next(iter(groups), None)
    if not groups:
        raise InputError("--reference names a group, so it needs --group.")
    for group in groups:
        if key(group) == key(wanted):
            return group
    raise InputError(f"The reference {shown(wanted)} is none of the groups, {listing(groups)}.")


def require_codes(labels: list[str]) -> None:
    """Refuse labels that would not each have a `code` of their own, of moderate length."""
    if len(set(map(key, labels))) < len(labels):
        raise InputError("a label is listed twice, or in two spellings")
    for label in labels:
        if len(label) > MAX_LABEL:
            raise InputError(f"{shown(label)} is past the limit of {MAX_LABEL} characters.")


def require_one_group(unit: str, groups: set[str | None]) -> None:
    """Refuse a unit whose rows are in several groups."""
    if len(groups) > 1:
        raise InputError(
            f"The unit {shown(unit)} is in the groups {listing(sorted(map(str, groups)))}. "
            "Each unit counts once, so it must be in one group."
        )


def code(label: str | None) -> str:
    """A label's number in Lean: a byte 1, and then its text. No other row bears on it."""
    return "0" if label is None else f"0x1{key(label).encode(errors='surrogatepass').hex()}"


def lean_list(terms: Iterable[str]) -> str:
    """A list with a line for each term."""
    return "[" + ",".join(f"\n  {term}" for term in terms) + "]"


def lean_scope(finding: Finding) -> str:
    """A term of type `Scope`."""
    if finding.group is None:
        return ".all" if finding.versus is None else ".gain"
    if finding.versus is None:
        return f".group {code(finding.group)}"
    return f".gap {code(finding.group)} {code(finding.versus)}"


def ends(finding: Finding) -> tuple[Decimal, Decimal]:
    """Its lower and its upper end. These kinds have no finding that lacks one."""
    if finding.lower is None or finding.upper is None:
        raise InputError("each finding needs both its ends")
    return finding.lower, finding.upper


def lean_ends(finding: Finding) -> str:
    """Two terms of type `Rat`, with a comma between them."""
    return ", ".join(map(lean_rat, ends(finding)))


def parts(findings: list[Finding], most: int = 8) -> Iterator[slice]:
    """A few findings for each theorem, with at most one gap or gain, since those cost the most."""
    start = 0
    for end, finding in enumerate(findings, 1):
        if finding.versus is not None or end in (start + most, len(findings)):
            yield slice(start, end)
            start = end


def sign(finding: Finding) -> int:
    """Of a gap or a gain, or 0 if its interval leaves that open."""
    lower, upper = ends(finding)
    return (lower > 0) - (upper < 0)


def line_of(finding: Finding, name: str, *, share: bool) -> Line:
    """A finding's row of the table. A share is shown as a percentage."""
    unit: Literal["share", "points", "number"] = "share" if finding.versus is None else "points"
    if finding.versus is None:
        section, verdict = "All rows" if finding.group is None else "By group", ""
    else:
        gain = finding.group is None
        section = "Gain over the baseline" if gain else f"Gap to {named(finding.versus)}"
        verdict = ("undecided", "higher", "lower")[sign(finding)]
    name += "" if finding.group is None else f" in {named(finding.group)}"
    return Line(
        section,
        name[0].upper() + name[1:],
        finding.estimate,
        *ends(finding),
        unit if share else "number",
        marks=() if finding.versus is None else (Decimal(0),),
        verdict=verdict,
        status="undecided" if verdict == "undecided" else "shown",
    )


NO_GAP = "No gap between the groups is shown, which does not show that they are equal."


def comparison_notes(findings: list[Finding]) -> list[str]:
    """What the gaps and the gains are."""
    compared = [each for each in findings if each.versus is not None]
    notes = (
        "A gain is the model's value less the baseline's, on the same rows."
        if each.group is None
        else f"A gap is a group's value less that of the group {each.versus!r}."
        for each in compared
    )
    return list(dict.fromkeys(notes))
