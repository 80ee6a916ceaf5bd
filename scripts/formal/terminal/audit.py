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
    causes: dict[str, list[Finding]] = {}
    for finding in audit.failures:
        causes.setdefault(_cause(finding), []).append(finding)
    for cause, findings in causes.items():
        entries = [_entry(alike, diffs) for alike in _grouped(findings)]
        _section(f"{cause} ({len(findings)})", entries, "red")
    for axiom, users in audit.allowed.items():
        _section(f"Allowed: {axiom} ({len(users)})", list(map(_placed, _grouped(users))))
    _section("Unused", [f"{_placed([each])} is unused" for each in audit.unused or []], "yellow")
    if audit.baseline:
        _section("Fixed since the baseline (--update-baseline removes them)", audit.baseline.fixed)
    _section("Audited, but in no library", audit.outside_libraries)
    _section("Not read: in no library, and outside --lib and --module", audit.unread, "yellow")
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
    if holder == " in example":
        holder = f" in the examples of {finding.file}"
    return f"Because of {finding.gaps[0]}{holder}"


def _grouped(findings: list[Finding]) -> list[list[Finding]]:
    """The examples of a file that have the same fault go together. All else stands alone."""
    groups: dict[object, list[Finding]] = {}
    for number, each in enumerate(findings):
        key = (each.file, each.reason, each.chain) if each.name == "example" else number
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def _placed(alike: list[Finding]) -> str:
    lines = ", ".join(str(finding.line) for finding in alike)
    name = f"each of {len(alike)} examples" if alike[1:] else alike[0].name
    return f"{alike[0].file}:{lines}: {name}"


def _entry(alike: list[Finding], diffs: dict[str, str]) -> str:
    finding = alike[0]
    entry, steps = f"{_placed(alike)} {finding.reason}", finding.chain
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
        kinds = [f"{len(found)} {kind}" for kind, found in audit.compiled_code.items() if found]
        facts["Compiled code"] = ", ".join(kinds) or "nothing extern, unsafe or implemented_by"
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
