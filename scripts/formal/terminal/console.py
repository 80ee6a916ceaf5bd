"""The two consoles, tables and the progress bar. No text is read as markup."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

if TYPE_CHECKING:
    from formal.lean.lake import OnProgress

out = Console(markup=False, highlight=False, emoji=False)
_errors = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(text: str = "", style: str | None = None) -> None:
    out.print(text, style=style, soft_wrap=True)


def marked(text: str, good: bool) -> Text:
    return Text(text, style="green" if good else "bold red")


def tally(good: Sequence[bool], word: str) -> Text:
    return marked(f"{sum(good)}/{len(good)} {word}" if good else "", all(good))


def table(*headers: str, numeric: Sequence[str] = ()) -> Table:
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
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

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


def show_facts(facts: dict[str, str]) -> None:
    for name, value in facts.items():
        say(f"{name:<15}{value}")


def print_json(value: object) -> None:
    """Print a value as JSON."""
    # Reading it back turns NaN and the infinities, which JSON does not have, into null.
    print(json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None), indent=2))
