"""What the commands print. Text from Lean is never read as markup."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from formal.audit import Audit, Verdict
from formal.lean.lake import OnProgress

if TYPE_CHECKING:
    from formal.benchmark import Figures
    from formal.report import Verification
    from formal.sanity import Outcome

_out = Console(markup=False, highlight=False, emoji=False)
_errors = Console(markup=False, highlight=False, emoji=False, stderr=True)
_PROBLEMS_SHOWN = 12


def _say(text: str = "", style: str | None = None) -> None:
    _out.print(text, style=style, soft_wrap=True)


def _marked(text: str, good: bool) -> Text:
    return Text(text, style="green" if good else "bold red")


def _tally(good: Sequence[bool], word: str) -> Text:
    return _marked(f"{sum(good)}/{len(good)} {word}" if good else "", all(good))


def _table(*headers: str, numeric: Sequence[str] = ()) -> Table:
    columns = (
        Column(header, justify="right" if header in numeric else "left", overflow="fold")
        for header in headers
    )
    return Table(*columns, box=None, pad_edge=False)


def complain(message: str) -> None:
    """Print an error."""
    _errors.print(Text.assemble(("error: ", "bold red"), message), soft_wrap=True)


@contextmanager
def progress() -> Iterator[OnProgress]:
    """A bar on standard error, or a line now and then where that is not a terminal."""
    if not _errors.is_terminal:
        shown = set()

        def line(stage: str, done: int, total: int | None) -> None:
            if (step := (stage, 10 * done // total if total else 0)) not in shown:
                shown.add(step)
                _errors.print(f"{stage} {done}/{total}" if done else stage)

        yield line
        return
    columns = (TextColumn("{task.description}"), BarColumn(), TimeElapsedColumn())
    with Progress(*columns, console=_errors, transient=True) as bar:

        def update(stage: str, done: int, total: int | None) -> None:
            if not bar.tasks or not bar.tasks[0].description.startswith(stage):
                for earlier in bar.task_ids:
                    bar.remove_task(earlier)
                bar.add_task(stage, total=total)
            description = f"{stage} {done}/{total}" if total else stage
            bar.update(bar.task_ids[0], description=description, completed=done, total=total)

        yield update


def _show_facts(facts: dict[str, str]) -> None:
    for name, value in facts.items():
        _say(f"{name:<15}{value}")


def show_audit(audit: Audit) -> None:
    """The findings, then the verdict."""
    if audit.build_log:
        _say(f"{audit.build_log}\n")
    if audit.sorries:
        _say("Each sorry", "bold")
        for file, places in groupby(audit.sorries, key=lambda place: place.file):
            _say(f"  {', '.join(f'{file}:{place.line}' for place in places)}")
        _say()
    diffs = {change.name: change.diff for change in audit.lock.changes} if audit.lock else {}
    for finding in audit.declarations:
        _say(f"{finding.file}:{finding.line}: {finding.name} {finding.reason}", "red")
        if len(finding.chain) > 2:
            _say(f"    {' -> '.join(finding.chain)}")
        elif not finding.chain and finding.name in diffs:
            _say(indent(diffs[finding.name], "    "))
    for finding in audit.unused or []:
        _say(f"{finding.file}:{finding.line}: {finding.name} is unused", "yellow")
    if audit.declarations or audit.unused:
        _say()
    _show_facts({"Project": str(audit.root), **audit.facts()})
    style = "bold green" if audit.verdict == Verdict.CLEAN else "bold red"
    _say(f"{'Verdict':<15}{audit.verdict}", style)


def show_sanity(outcomes: Sequence[Outcome], seed: int) -> None:
    """A table for each paper, then the instance behind each failure."""
    for paper in dict.fromkeys(outcome.paper for outcome in outcomes):
        _say(paper, "bold underline")
        numeric = ("Trials", "Violations", "Slack")
        table = _table("", "Check and Lean name", "Kind", *numeric, numeric=numeric)
        for outcome in outcomes:
            if outcome.paper == paper:
                theorem = outcome.theorem.removeprefix(f"{paper}.")
                table.add_row(
                    _marked("ok" if outcome.passed else "FAIL", outcome.passed),
                    Text.assemble(f"{outcome.name}\n", (theorem, "dim")),
                    outcome.kind,
                    str(outcome.trials),
                    str(outcome.violations),
                    "" if outcome.slack is None else f"{outcome.slack:.3g}",
                )
        _out.print(table, "")
    failed = [outcome for outcome in outcomes if not outcome.passed]
    for outcome in failed:
        cause = f"violated by {outcome.instance}" if outcome.violations else "it rejected nothing"
        _say(f"{outcome.name} ({outcome.theorem}): {cause}", "red")
    _say(
        f"{len(outcomes) - len(failed)} of {len(outcomes)} checks passed with seed {seed}. "
        "A control passes when it has violations.",
        "bold red" if failed else "bold green",
    )


def show_verification(verification: Verification, page: Path) -> None:
    """The whole run on one screen."""
    table = _table("Paper", "Results", "Examples", "Checks")
    for column in table.columns[1:]:
        column.no_wrap = True
    for paper in verification.papers:
        headlines = f"\n  {', '.join(paper.headlines)}" if paper.headlines else ""
        table.add_row(
            Text.assemble((paper.name, "bold"), headlines),
            _tally([result.proved for result in paper.results], "proved"),
            _tally([example.proved for example in paper.examples], "proved"),
            _tally([check.passed for check in paper.checks], "passed"),
        )
    if verification.papers:
        _out.print(table, "")
    _show_facts({**verification.facts(), "Report": str(page)})
    _say()
    for problem in verification.problems[:_PROBLEMS_SHOWN]:
        _say(problem, "red")
    if (more := len(verification.problems) - _PROBLEMS_SHOWN) > 0:
        _say(f"The report lists {more} more.", "red")
    if verification.passed:
        _say("Verified: every result is proved, and every check passed.", "bold green")
    else:
        _say("NOT VERIFIED", "bold red")


def show_benchmark(figures: Figures) -> None:
    """Each figure beside its target."""
    table = _table("What", "Measured", "Target", numeric=("Measured", "Target"))
    for row in (
        ("Cold build", f"{figures.build_seconds:.0f} s", "about 480 s"),
        ("Kernel replay", f"{figures.replay_seconds:.0f} s", ""),
        ("Cold build against replay", f"{figures.build_ratio:.2f} times", "2.5 times"),
        (f"Slowest file, {figures.slowest_module}", f"{figures.slowest_seconds:.1f} s", "30 s"),
        ("formal audit, nothing changed", f"{figures.audit_seconds:.1f} s", "15 s"),
        ("Sanity checks", f"{figures.sanity_seconds:.1f} s", "60 s"),
        ("Peak memory", f"{figures.peak_bytes / 1e9:.2f} GB", "4 GB"),
    ):
        table.add_row(*row)
    _out.print(table, "")
    for speedup in figures.speedups:
        _say(
            f"{speedup.name}: {speedup.seconds:.3g} s, {speedup.ratio:.0f} times as fast as "
            f"{speedup.baseline} ({speedup.baseline_seconds:.3g} s)"
        )
    _say(f"{figures.module_count} modules, {figures.cores} cores, Lean {figures.lean_version}")
