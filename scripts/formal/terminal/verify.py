"""What `formal sanity` and `formal verify` print."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from formal.terminal.console import marked, out, say, show_facts, table, tally

if TYPE_CHECKING:
    from formal.sanity import Outcome
    from formal.verify import Verification

_PROBLEMS_SHOWN = 12


def show_sanity(outcomes: Sequence[Outcome], seed: int) -> None:
    """A table for each paper, then the instance behind each failure."""
    for paper in dict.fromkeys(outcome.paper for outcome in outcomes):
        say(paper, "bold underline")
        numeric = ("Trials", "Violations", "Slack")
        rows = table("", "Check and Lean name", "Kind", *numeric, numeric=numeric)
        for outcome in outcomes:
            if outcome.paper == paper:
                theorem = outcome.theorem.removeprefix(f"{paper}.")
                rows.add_row(
                    marked("ok" if outcome.passed else "FAIL", outcome.passed),
                    Text.assemble(f"{outcome.name}\n", (theorem, "dim")),
                    outcome.kind,
                    str(outcome.trials),
                    str(outcome.violations),
                    "" if outcome.slack is None else f"{outcome.slack:.3g}",
                )
        out.print(rows, "")
    failed = [outcome for outcome in outcomes if not outcome.passed]
    for outcome in failed:
        cause = f"violated by {outcome.instance}" if outcome.violations else "it rejected nothing"
        say(f"{outcome.name} ({outcome.theorem}): {cause}", "red")
    say(
        f"{len(outcomes) - len(failed)} of {len(outcomes)} checks passed with seed {seed}. "
        "A control passes when it has violations.",
        "bold red" if failed else "bold green",
    )


def show_verification(verification: Verification, page: Path) -> None:
    """The whole run on one screen."""
    rows = table("Paper", "Results", "Examples", "Checks")
    for column in rows.columns[1:]:
        column.no_wrap = True
    for paper in verification.groups:
        headlines = f"\n  {', '.join(paper.headlines)}" if paper.headlines else ""
        parts = f" ({len(paper.parts)} parts)" if len(paper.parts) > 1 else ""
        rows.add_row(
            Text.assemble((paper.name, "bold"), parts, headlines),
            tally([result.proved for result in paper.results], "proved"),
            tally([example.proved for example in paper.examples], "proved"),
            tally([check.passed for check in paper.checks], "passed"),
        )
    if verification.papers:
        out.print(rows, "")
    show_facts({**verification.facts(), "Report": str(page)})
    say()
    for problem in verification.problems[:_PROBLEMS_SHOWN]:
        say(problem, "red")
    if (more := len(verification.problems) - _PROBLEMS_SHOWN) > 0:
        say(f"The report lists {more} more.", "red")
    if verification.passed:
        say("Verified: every result is proved, and every check passed.", "bold green")
    else:
        say("NOT VERIFIED", "bold red")
