"""Labelled rows and a linear model: the inputs of each certificate that is about a classifier."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from pydantic import model_validator

from formal.certify.certificate import Record
from formal.certify.errors import InputError, Rejected, shown
from formal.certify.model import LinearModel, ModelLike, read_model
from formal.certify.numbers import Number
from formal.certify.table import (
    Column,
    column_of,
    columns_of,
    find,
    folded,
    listing,
    numbers,
    read_columns,
    within_limit,
)

PRIVACY = "The certificate contains your rows and your model. Share it only as you would them."


class Sample(Record):
    """A kind's inputs extend this with its own parameters."""

    label: str | None = None
    features: list[str] | None = None
    """With `label`, the columns that the rows came from, if they had names."""
    model: LinearModel
    labels: list[str]
    rows: list[list[Number]]

    @model_validator(mode="after")
    def _shapes(self) -> Self:
        width = len(self.model.coef)
        within_limit(len(self.rows) * width)
        if not self.rows or len(self.rows) != len(self.labels):
            raise InputError(f"there are {len(self.rows)} rows and {len(self.labels)} labels")
        if any(len(row) != width for row in [*self.rows, self.features or self.rows[0]]):
            raise InputError(f"the model has {width} weights, and needs as many features a row")
        if strays := set(self.labels) - set(self.model.classes):
            raise InputError(f"the label {shown(min(strays))} is none of the model's classes")
        return self

    @classmethod
    def from_file(cls, path: Path, label: str, model: ModelLike, **parameters: object) -> Self:
        """Read a CSV file. The features are those that the model names, or the other columns."""
        linear, names = read_model(model)
        labels, *features = read_columns(path, [label, *(names or [])], others=names is None)
        return cls._from_columns(linear, labels, features, named=True, **parameters)

    @classmethod
    def from_arrays(
        cls, x: object, y: Iterable[object], model: ModelLike, **parameters: object
    ) -> Self:
        """Read a table and its labels. Where both have names, the model picks its columns."""
        linear, names = read_model(model)
        features, named = columns_of(x)
        if names and named:
            present = [column.name for column in features]
            features = [features[find(present, name)] for name in names]
        labels = column_of(folded(str(getattr(y, "name", None) or "label")), y)
        return cls._from_columns(linear, labels, features, named=named, **parameters)

    @classmethod
    def _from_columns(
        cls,
        model: LinearModel,
        labels: Column,
        features: Sequence[Column],
        *,
        named: bool,
        **parameters: object,
    ) -> Self:
        names = [column.name for column in features]
        if len(features) != len(model.coef):
            raise InputError(
                f"The model has {len(model.coef)} weights, and the data have {len(features)} "
                f"other columns: {listing(names)}. List the model's columns as its `features`."
            )
        return cls.of(
            label=labels.name if named else None,
            features=names if named else None,
            model=model,
            labels=_classes(labels, model),
            rows=list(zip(*numbers(features), strict=True)),
            **parameters,
        )

    def compare(self, data: Path) -> None:
        """Raise `Rejected` unless the file holds these rows and labels, in this order."""
        if self.label is None or self.features is None:
            raise InputError("This certificate was made from arrays, so it names no columns.")
        labels, *features = read_columns(data, [self.label, *self.features])
        if len(labels.cells) != len(self.rows):
            raise Rejected(
                f"The data differ: {data} has {len(labels.cells)} rows, and the certificate has "
                f"{len(self.rows)}."
            )
        found = [_spelled(labels, self.model), *numbers(features)]
        stored = [self.labels, *zip(*self.rows, strict=True)]
        for column, theirs, ours in zip([labels, *features], found, stored, strict=True):
            for row, a, b in zip(column.rows, theirs, ours, strict=True):
                if a != b:
                    raise Rejected(
                        f"The data differ: row {row}, column {shown(column.name)} of {data} holds "
                        f"{shown(a)}, and the certificate has {shown(b)}."
                    )


def _spelled(labels: Column, model: LinearModel) -> list[str]:
    """The labels, with those that are a class in another case spelled as that class."""
    found, classes = labels.labels(), {folded(each): each for each in model.classes}
    spelling = {a: a if a in model.classes else classes.get(folded(a), a) for a in set(found)}
    return [spelling[each] for each in found]


def _classes(labels: Column, model: LinearModel) -> list[str]:
    found = _spelled(labels, model)
    for cell, each in zip(labels.cells, found, strict=True):
        if each not in model.classes:
            cause = f"{shown(cell)} is none of the model's classes, {listing(model.classes)}"
            raise labels.refuse(cell, cause)
    return found
