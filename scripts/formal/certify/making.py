"""From options and rows to a checked certificate. The commands and the functions both come here."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from formal.certify.certificate import Certificate
from formal.certify.kernel import certified
from formal.certify.options import options_of
from formal.certify.source import Source
from formal.data.column import cell
from formal.data.errors import InputError
from formal.data.tables import Reading
from formal.lean.lake import OnProgress, no_progress

C = TypeVar("C", bound=Certificate)


def make(
    kind: type[C],
    arrays: Mapping[str, object] | None = None,
    x: object = None,
    *,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
    **options: object,
) -> C:
    """What a kind's function calls: an array for each role that has one, and the features `x`."""
    progress("Searching", 0, None)
    how = Reading.of(literal=[literal] if isinstance(literal, str) else list(map(cell, literal)))
    return certified(find(kind, options, arrays or {}, x=x, how=how), progress)


def find(
    kind: type[C],
    options: Mapping[str, object],
    columns: Mapping[str, Any],
    *,
    file: Path | None = None,
    x: object = None,
    how: Reading | None = None,
) -> C:
    """Read and search. `columns` has names of the file's columns or, with no file, arrays.

    An option or a column that is None was not given. Nothing has checked the result yet.
    """
    given = _loaded(kind, options)
    columns = {role: each for role, each in columns.items() if each is not None}
    has_rows = bool(file or columns) or x is not None
    _require_rows_or_summaries(kind, given, columns, has_rows)
    parsed = kind.Options.read(given)
    if 2 * getattr(parsed, "confidence", 1) < 1:
        raise InputError(
            "The confidence must be at least 0.5. For a 5% chance of an error, give 0.95."
        )
    if not has_rows:
        return kind.found(kind.Inputs.read(dict(parsed)), None)
    how, features = how or Reading(), kind.features(parsed)
    if file:
        source = Source.of_file(file, columns, features, how)
    else:
        source = Source.of_arrays(columns, x, features, how)
    fields = dict(parsed) | dict(kind.summarise(parsed, source))
    if not isinstance(estimator := options.get("model"), str | Path | None):
        kind.adopt(fields, source, estimator, x)
    return kind.found(kind.Inputs.read(fields), source)


def _loaded(kind: type[Certificate], options: Mapping[str, object]) -> dict[str, object]:
    """The options that were given, with files read and lists made."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, _, option, _ in options_of(kind.Options):
        if (value := given.get(name)) is None:
            continue
        if option.load:
            given[name] = option.load(value)
        elif isinstance(value, str) and (option.split or option.repeat):
            given[name] = value.split(",") if option.split else [value]
        elif option.split:
            from formal.data.frames import column_of

            given[name] = column_of(name, value).cells
    return given


def _require_rows_or_summaries(
    kind: type[Certificate], given: Mapping[str, object], columns: Mapping[str, object], rows: bool
) -> None:
    flags = {name: flag for name, flag, option, _ in options_of(kind.Options) if option.summary}
    summaries = flags.keys() & given.keys()
    if rows and not summaries and columns.keys() >= set(kind.columns):
        return
    if not rows and summaries == flags.keys() and (flags or not kind.columns):
        return
    named = " and ".join(f"--{role}" for role in kind.columns)
    otherwise = f", or {' and '.join(flags.values())}" if flags else ""
    raise InputError(f"Give FILE with {named}{otherwise}. In Python, arrays stand for the columns.")
