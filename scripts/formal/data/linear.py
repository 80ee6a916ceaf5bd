"""A binary linear classifier, from JSON or from a fitted estimator."""

import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from pydantic import model_validator

from formal.data.column import cell, find
from formal.data.errors import InputError, listing, shown
from formal.data.files import read_json
from formal.data.labels import key
from formal.data.record import Number, Record

MAX_FEATURES = 1000
_ATTRIBUTES = {
    "coef": "coef_",
    "intercept": "intercept_",
    "classes": "classes_",
    "features": "feature_names_in_",
}


class Fitted(Protocol):
    """A fitted linear classifier of scikit-learn's, or anything with the same attributes."""

    coef_: object
    intercept_: object
    classes_: object


ModelLike = Fitted | Mapping[str, object] | Path | str
"""An estimator, the fields of a model file, or that file's path."""


class LinearModel(Record):
    """It answers the second class where `coef . x + intercept` is positive, else the first."""

    coef: list[Number]
    intercept: Number
    classes: list[str]
    features: list[str] | None = None
    """The column of each weight. Without names, the weights go with the columns in order."""

    @model_validator(mode="after")
    def _binary(self) -> Self:
        if len(self.classes) != 2 or key(self.classes[0]) == key(self.classes[1]):
            raise InputError("classes must be two different labels: only binary models are covered")
        if not 1 <= len(self.coef) <= MAX_FEATURES:
            raise InputError(f"coef must have 1 to {MAX_FEATURES} entries, not {len(self.coef)}")
        if self.features is not None and len(set(self.features)) != len(self.coef):
            raise InputError(f"it has {len(self.coef)} weights, and needs a name for each")
        return self

    def rule(self) -> object:
        """What two files of one model share, however they spell it."""
        return self.coef, self.intercept, list(map(key, self.classes))

    def table(self, x: object, columns: Sequence[Sequence[str]]) -> object:
        """The features as its estimator takes them: those columns of a frame, or else a matrix."""
        from formal.data.frames import frame_of

        if (frame := frame_of(x)) is None or self.features is None:
            return np.array(columns, dtype=float).T
        return frame.select(self.features).to_native()

    def answers(self, columns: Sequence[Sequence[str]]) -> list[str]:
        """Its class for each row, in exact arithmetic."""
        x, w = np.array(columns, dtype=float).T, np.array(self.coef, dtype=float)
        with np.errstate(all="ignore"):
            scores = x @ w + float(self.intercept)
            positive, clear = scores > 0, abs(scores) > 1e-9 * (abs(x) @ abs(w)) + 1e-300
        for row in np.flatnonzero(~clear).tolist():
            terms = zip(self.coef, columns, strict=True)
            score = sum(Fraction(weight) * Fraction(column[row]) for weight, column in terms)
            positive[row] = score + Fraction(self.intercept) > 0
        return [self.classes[each] for each in positive.tolist()]


def read_linear(source: object) -> LinearModel:
    """The model of an estimator, of a model file's fields or of that file's path."""
    try:
        found = read_json(Path(source)) if isinstance(source, str | Path) else source
        return _from_fields(_fields(found))
    except InputError as error:
        raise InputError(
            "The model must be a fitted linear classifier, or JSON (never a pickle) with coef, "
            f"intercept, classes and perhaps features: {error}"
        ) from None


def require_same_answers(estimator: Any, x: object, answers: Sequence[str]) -> None:
    """Refuse an estimator whose own `predict` on `x` is not the rule that would be certified."""
    with warnings.catch_warnings(action="ignore"):  # such as of features that have no names
        own = [key(cell(each)) for each in np.ravel(estimator.predict(x))]
    if len(own) != len(answers):
        raise InputError(f"The estimator gives {len(own)} predictions for {len(answers)} rows.")
    if differing := [row for row, each in enumerate(answers) if key(each) != own[row]]:
        raise InputError(
            f"The estimator's own predict differs from the rule that would be certified on "
            f"{len(differing)} of {len(own)} rows, first on row {differing[0]}. To certify what it "
            "does predict, pass its predictions to risk or metrics."
        )


def _fields(source: object) -> dict[str, Any]:
    if not isinstance(source, Mapping):
        return {name: getattr(source, attribute, None) for name, attribute in _ATTRIBUTES.items()}
    names = {attribute: name for name, attribute in _ATTRIBUTES.items()}
    fields = {names.get(str(name), str(name)): value for name, value in source.items()}
    if unknown := [name for name in fields if name not in _ATTRIBUTES]:
        raise InputError(f"it has the unknown key {listing(unknown)}")
    if len(fields) < len(source):
        raise InputError("it gives one field under two names")
    return dict.fromkeys(_ATTRIBUTES) | fields


def _from_fields(fields: dict[str, Any]) -> LinearModel:
    if missing := [name for name in ("coef", "intercept", "classes") if fields[name] is None]:
        raise InputError(f"it has no {' and no '.join(missing)}")
    classes = _row("classes", fields["classes"])
    if len(classes) != 2:
        raise InputError(f"it has {len(classes)} classes, and only binary models are covered")
    intercept = _row("intercept", fields["intercept"])
    if len(intercept) != 1:
        raise InputError(f"it has {len(intercept)} intercepts, not one")
    coef, names = fields["coef"], _names(fields["coef"])
    coef = _row("coef", list(coef.values()) if isinstance(coef, Mapping) else coef)
    features = names if fields["features"] is None else _row("features", fields["features"])
    if names and features and len(names) == len(features):
        coef = [coef[find(names, name)] for name in features]
    return LinearModel.of(coef=coef, intercept=intercept[0], classes=classes, features=features)


def _names(coef: Any) -> list[str] | None:
    """The names of weights that are a mapping, a series, or a frame of one row."""
    names = list(coef.keys() if hasattr(coef, "keys") else getattr(coef, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None


def _row(name: str, values: Any) -> list[str]:
    """A scalar, a vector or a matrix of one row, as the texts of its entries."""
    values = values.toarray() if hasattr(values, "toarray") else values
    array = np.asarray(values, dtype=None if hasattr(values, "shape") else object)
    if array.ndim > 2 or (array.ndim == 2 and len(array) != 1):
        raise InputError(f"{name} has the shape {array.shape}, and must be one row")
    entries = list(array.ravel())
    if odd := [each for each in entries if each is None or isinstance(each, list | dict)]:
        raise InputError(f"{name} holds {shown(odd[0])}")
    return list(map(str, entries))
