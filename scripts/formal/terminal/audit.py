"""What `formal audit` prints."""

import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from textwrap import indent

from formal.audit import Audit, Finding, Verdict
from formal.terminal.console import say, show_facts

_STEPS_SHOWN = 5
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def show_audit(audit: Audit) -> None:
    """The findings by their cause, then what was not read, then the verdict."""
    if audit.build_log:
        say(f"{audit.build_log}\n")
    if not audit.baseline:
        places = groupby(audit.sorries, key=lambda place: place.file)
        _section("Each sorry", [", ".join(f"{f}:{p.line}" for p in ps) for f, ps in places])
    diffs = {change.name: change.diff for change in audit.lock.changes} if audit.lock else {}
    causes: dict[str, list[str]] = {}
    for finding in audit.failures:
        causes.setdefault(_cause(finding), []).append(_entry(finding, diffs))
    for cause, entries in causes.items():
        _section(f"{cause} ({len(entries)})", entries, "red")
    for axiom, users in audit.allowed.items():
        _section(f"Allowed: {axiom} ({len(users)})", list(map(_placed, users)))
    _section("Unused", [f"{_placed(each)} is unused" for each in audit.unused or []], "yellow")
    if audit.baseline:
        _section("Fixed since the baseline, which --update-baseline renews", audit.baseline.fixed)
    _section("Not read: in no library", audit.unread, "yellow")
    _section("Modules with metaprograms of their own", audit.metaprograms)

    show_facts({"Project": str(audit.root), **audit.facts(), **_limits(audit)})
    for warning in audit.warnings:
        say(f"{'Warning':<15}{warning}", "yellow")
    remark = ", with no gap beyond the baseline" if audit.verdict != Verdict.CLEAN else ""
    verdict = f"{audit.verdict}{remark if audit.passed else ''}"
    say(f"{'Verdict':<15}{verdict}", "bold green" if audit.passed else "bold red")


def _section(title: str, entries: list[str], style: str | None = None) -> None:
    if entries:
        say(title, "bold")
        say(indent("\n".join(entries), "  ") + "\n", style)


def _cause(finding: Finding) -> str:
    if not finding.gaps:
        return "Other faults"
    holder = f" in {finding.chain[-2]}" if finding.gaps[0] == "sorry" and finding.chain[1:] else ""
    return f"Because of {finding.gaps[0]}{holder}"


def _placed(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}: {finding.name}"


def _entry(finding: Finding, diffs: dict[str, str]) -> str:
    entry, steps = f"{_placed(finding)} {finding.reason}", finding.chain
    if len(steps) > _STEPS_SHOWN:  # the next step has an entry too, so the chain can be followed
        steps = (*steps[:2], f"({len(steps) - 4} more)", *steps[-2:])
    if len(steps) > 2:
        return f"{entry}\n    {' -> '.join(steps)}"
    if not steps and finding.name in diffs:
        return f"{entry}\n{indent(diffs[finding.name], '  ')}"
    return entry


def _limits(audit: Audit) -> dict[str, str]:
    """What qualifies the verdict."""
    facts = {}
    if audit.graph:
        facts["Metaprograms"] = f"in {_count(audit.metaprograms, 'module')}"
    if audit.allowed:
        facts["Allowed"] = ", ".join(audit.allowed)
    if baseline := audit.baseline:
        counts = baseline.known_count, len(baseline.new), len(baseline.fixed)
        facts["Baseline"] = "{} known, {} new, {} fixed".format(*counts)
    if audit.excluded:
        facts["Excluded"] = _count(audit.excluded, "file")
    if audit.unread:
        facts["Not read"] = f"{_count(audit.unread, 'file')} in no library, listed above"
    return facts


def _count(things: list[str], noun: str) -> str:
    return f"{len(things) or 'no'} {noun}{'s' if len(things) > 1 else ''}"


def annotations_for_github(audit: Audit) -> Iterator[str]:
    """Workflow commands that mark each fault at its line, with paths from the repository."""
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()

    def command(level: str, file: str, line: int, message: str) -> str:
        path = Path(os.path.relpath(audit.root / file, workspace)).as_posix()
        place = f"file={path.translate(str.maketrans(_IN_PROPERTY))},line={line}"
        return f"::{level} {place}::{message.translate(str.maketrans(_IN_MESSAGE))}"

    for error in audit.errors:
        yield command("error", error.file, error.line, error.message)
    # GitHub shows only the first few, so the causes come before what rests on them.
    for finding in sorted(audit.failures, key=lambda finding: len(finding.chain)):
        yield command("error", finding.file, finding.line, f"{finding.name} {finding.reason}")
    failed = {finding.file for finding in audit.failures}
    for file in audit.unread:
        if file not in failed:
            yield command("warning", file, 1, "This file is in no library, so it was not audited.")
