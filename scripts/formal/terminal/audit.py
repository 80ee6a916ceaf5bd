"""What `formal audit` prints."""

from __future__ import annotations

from itertools import groupby
from textwrap import indent
from typing import TYPE_CHECKING

from formal.audit import Audit, Verdict
from formal.terminal.console import say, show_facts

if TYPE_CHECKING:
    pass


def show_audit(audit: Audit) -> None:
    """The findings, then the verdict."""
    if audit.build_log:
        say(f"{audit.build_log}\n")
    if audit.sorries:
        say("Each sorry", "bold")
        for file, places in groupby(audit.sorries, key=lambda place: place.file):
            say(f"  {', '.join(f'{file}:{place.line}' for place in places)}")
        say()
    diffs = {change.name: change.diff for change in audit.lock.changes} if audit.lock else {}
    for finding in audit.declarations:
        say(f"{finding.file}:{finding.line}: {finding.name} {finding.reason}", "red")
        if len(finding.chain) > 2:
            say(f"    {' -> '.join(finding.chain)}")
        elif not finding.chain and finding.name in diffs:
            say(indent(diffs[finding.name], "    "))
    for finding in audit.unused or []:
        say(f"{finding.file}:{finding.line}: {finding.name} is unused", "yellow")
    if audit.declarations or audit.unused:
        say()
    show_facts({"Project": str(audit.root), **audit.facts()})
    style = "bold green" if audit.verdict == Verdict.CLEAN else "bold red"
    say(f"{'Verdict':<15}{audit.verdict}", style)
