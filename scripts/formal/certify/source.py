"""The rows behind a certificate. Whatever a kind reads of them goes into their digest."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field

from formal.data.column import Column, folded
from formal.data.errors import InputError, listing, shown
from formal.data.labels import key, labels, likeness, require_predictions
from formal.data.numbers import numbers, require_no_totals
from formal.data.record import Record, Whole
from formal.data.tables import Reading, read_table

Cells = dict[str, list[str]]
"""The cells that were used, by role. The features are `x0`, `x1` and so on."""

Features = Sequence[str] | bool
"""The names of a model's features, True for all the other columns, or False for none."""

_SHARED_ROLES = ("group", "unit")


class Data(Record):
    """What a certificate says of its rows. It holds none of them."""

    rows: Annotated[Whole, Field(ge=1)]
    columns: dict[str, str | None]
    """The name of the column of each role, if it had one."""
    classes: dict[str, list[str]]
    """The labels in the columns of a role, unless they are so many as to give the rows away."""
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None
    """Of the cells that were used. A certificate of format 1 has none."""


@dataclass
class Source:
    """Columns by their role. A kind's `summarise` reads them through these methods."""

    columns: dict[str, Column]
    feature_columns: list[Column]
    how: Reading
    named: bool = True
    """Whether the features have names."""
    spellings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each role's labels as a certificate spells them, where these rows are compared with it."""
    loose: bool = False
    """Whether those are of format 1, which merged all the spellings of a number."""
    cells: Cells = field(default_factory=dict)
    _classes: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        every = self.columns | dict(zip(["x"], self.feature_columns, strict=False))
        sizes = {role: len(column.cells) for role, column in every.items()}
        if len(set(sizes.values())) > 1:
            found = ", ".join(f"{size} for {role}" for role, size in sizes.items())
            raise InputError(f"The numbers of rows differ: {found}.")
        if not any(sizes.values()):
            raise InputError("There are no rows.")

    @classmethod
    def of_file(
        cls, path: Path, names: Mapping[str, str], features: Features, how: Reading
    ) -> Self:
        """Read the named columns of a file."""
        return cls._of_table(partial(read_table, path, how=how), names, features, how)

    @classmethod
    def of_frame(
        cls, frame: object, names: Mapping[str, str], features: Features, how: Reading
    ) -> Self:
        """Read the named columns of a data frame."""
        from formal.data.frames import columns_of, frame_of

        if frame_of(frame) is None:
            raise InputError("The data must be a file, or a data frame whose columns have names.")
        return cls._of_table(partial(columns_of, frame), names, features, how)

    @classmethod
    def _of_table(
        cls,
        read: Callable[[Sequence[str], bool], list[Column]],
        names: Mapping[str, str],
        features: Features,
        how: Reading,
    ) -> Self:
        listed = [] if isinstance(features, bool) else features
        found = read([*names.values(), *listed], features is True)
        columns, rest = dict(zip(names, found, strict=False)), found[len(names) :]
        own = [each for role, each in columns.items() if role not in _SHARED_ROLES]
        counts = Counter(column.name for column in own + rest)
        if twice := [name for name, count in counts.items() if count > 1]:
            raise InputError(f"The same column is given twice: {listing(twice)}.")
        return cls(columns, rest, how)

    @classmethod
    def of_arrays(
        cls, arrays: Mapping[str, object], x: object, features: Features, how: Reading
    ) -> Self:
        """Read an array for each role, and the features from the table `x`."""
        from formal.data.frames import column_of, columns_of, frame_of, require_one_order

        require_one_order({**arrays, "x": x})
        columns = {}
        for role, values in arrays.items():
            name = getattr(values, "name", None)
            columns[role] = column_of(
                name if isinstance(name, str) and name else f"<{role}>", values
            )
        if features is False:
            return cls(columns, [], how)
        found = columns_of(x, [] if features is True else features, features is True)
        return cls(columns, found, how, named=frame_of(x) is not None)

    @classmethod
    def of_cells(cls, cells: Cells) -> Self:
        """Read the rows that a certificate holds. Their doubts were settled when it was made."""
        found = {role: Column(role, each, range(len(each))) for role, each in cells.items()}
        count = sum(role.startswith("x") for role in found)
        try:
            features = [found.pop(f"x{j}") for j in range(count)]
        except KeyError as error:
            raise InputError(f"The certificate's rows have no column {error}.") from None
        literal = {cell for column in found.values() for cell in column.cells}
        literal |= {cell for column in features for cell in column.cells[-1:]}
        return cls(found, features, Reading.of(decimal=".", literal=[*literal]), named=False)

    def has(self, role: str) -> bool:
        """Whether an optional column was given."""
        return role in self.columns

    def labels(self, *roles: str, classes: Sequence[str] = ()) -> list[list[str]]:
        """Columns that share their labels. With `classes`, each must be one, and is spelt as it."""
        columns = [self.columns[role] for role in roles]
        found = labels(columns, [*self.how.literal, *classes])
        require_no_totals(columns, found, self.how.literal)
        known = classes or [each for role in roles for each in self.spellings.get(role, ())]
        alike = likeness if self.loose else folded if classes else key
        spelling = {alike(each): each for each in known} | {key(each): each for each in known}
        for role, column, cells in zip(roles, columns, found, strict=True):
            spelt = {a: spelling.get(key(a), spelling.get(alike(a), a)) for a in set(cells)}
            if classes and (strays := sorted(set(spelt.values()) - set(classes))):
                cause = f"{shown(strays[0])} is none of the model's classes, {listing(classes)}"
                raise column.refuse(column.cells[cells.index(strays[0])], cause)
            self.cells[role] = [spelt[each] for each in cells]
            self._classes[role] = sorted(set(spelt.values()))
        return [self.cells[role] for role in roles]

    def predictions(self, *roles: str) -> list[list[str]]:
        """The true labels, then the predicted ones of each role."""
        truth, *guesses = self.labels("label", *roles)
        for each in guesses:
            require_predictions(truth, each, self.how.literal)
        return [truth, *guesses]

    def identifiers(self, role: str) -> list[str]:
        """Labels that name people or items, which the certificate must not list."""
        (found,) = labels([self.columns[role]], self.how.literal)
        return self.use(role, list(map(key, found)))

    def numbers(self, *roles: str) -> list[list[str]]:
        """Columns of canonical decimals."""
        return self._numbers(roles, [self.columns[role] for role in roles])

    def features(self) -> list[list[str]]:
        """The model's features, as columns of canonical decimals."""
        roles = [f"x{j}" for j in range(len(self.feature_columns))]
        return self._numbers(roles, self.feature_columns)

    def use(self, role: str, cells: list[str]) -> list[str]:
        """Put cells in the digest. They must be spelt in one way, whatever the file's format."""
        self.cells[role] = cells
        return cells

    def _numbers(self, roles: Sequence[str], columns: Sequence[Column]) -> list[list[str]]:
        found = numbers(columns, self.how.decimal)
        require_no_totals(columns, found, self.how.literal)
        return [self.use(role, cells) for role, cells in zip(roles, found, strict=True)]

    def data(self) -> Data:
        """What the certificate says of the rows, once all of them have been read."""
        if unread := [role for role in self.columns if role not in self.cells]:
            raise InputError(f"Nothing that was asked for uses {listing(unread)}. Leave it out.")
        rows = len(next(iter(self.cells.values())))
        names = {role: column.name for role, column in self.columns.items()}
        most = max(10, min(100, rows // 5))
        return Data.of(
            rows=rows,
            columns={role: None if name == f"<{role}>" else name for role, name in names.items()},
            classes={role: each for role, each in self._classes.items() if len(each) <= most},
            sha256=self.digest(),
        )

    def digest(self) -> str:
        """The SHA-256 of the cells that have been read. The order of the rows does not matter."""
        roles, spelt = sorted(self.cells), []
        for role in roles:
            cells = self.cells[role]
            keys = {each: key(each) for each in self._classes.get(role, ())}
            spelt.append([keys[each] for each in cells] if keys else cells)
        counts = Counter(zip(*spelt, strict=True))
        rows = sorted(_digest(row) * count for row, count in counts.items())
        return hashlib.sha256(b"".join([_digest(roles), *rows])).hexdigest()


def _digest(row: Sequence[str]) -> bytes:
    return hashlib.sha256(json.dumps(row).encode()).digest()
