"""A binary linear classifier, from JSON or from a fitted estimator."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Protocol, Self

import numpy as np
from pydantic import AfterValidator, model_validator
from scipy.sparse import issparse

from formal.certify.certificate import Record
from formal.certify.errors import InputError, shown
from formal.certify.files import read_json
from formal.certify.numbers import Number
from formal.certify.table import label

MAX_FEATURES = 1000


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
    classes: list[Annotated[str, AfterValidator(label)]]

    @model_validator(mode="after")
    def _binary(self) -> Self:
        if len(self.classes) != 2 or self.classes[0] == self.classes[1]:
            raise InputError("classes must be two different labels: only binary models are covered")
        if not 1 <= len(self.coef) <= MAX_FEATURES:
            raise InputError(f"coef must have 1 to {MAX_FEATURES} entries, not {len(self.coef)}")
        return self


def read_model(source: ModelLike) -> tuple[LinearModel, list[str] | None]:
    """The model, and the names of its features if it has them."""
    try:
        found = read_json(Path(source)) if isinstance(source, str | Path) else source
        return _from_fields(_fields(found))
    except InputError as error:
        raise InputError(
            "The model must be a fitted linear classifier, or JSON (never a pickle) with coef, "
            f"intercept and classes: {error}"
        ) from None


def _fields(source: object) -> dict[str, object]:
    spellings = {
        "coef": ("coef", "coef_"),
        "intercept": ("intercept", "intercept_"),
        "classes": ("classes", "classes_"),
        "features": ("features", "feature_names_in_"),
    }
    if isinstance(source, Mapping):
        return {key: source.get(a, source.get(b)) for key, (a, b) in spellings.items()}
    return {key: getattr(source, attribute, None) for key, (_, attribute) in spellings.items()}


def _from_fields(fields: dict[str, object]) -> tuple[LinearModel, list[str] | None]:
    if missing := [key for key in ("coef", "intercept", "classes") if fields[key] is None]:
        raise InputError(f"it has no {' and no '.join(missing)}")
    classes = _row("classes", fields["classes"])
    if len(classes) != 2:
        raise InputError(f"it has {len(classes)} classes, and only binary models are covered")
    intercept = _row("intercept", fields["intercept"])
    if len(intercept) != 1:
        raise InputError(f"it has {len(intercept)} intercepts, not one")
    model = LinearModel.of(
        coef=_row("coef", fields["coef"]), intercept=intercept[0], classes=classes
    )
    names = None if fields["features"] is None else _row("features", fields["features"])
    if names is not None and len(names) != len(model.coef):
        raise InputError(f"it has {len(model.coef)} weights and {len(names)} features")
    return model, names


def _row(name: str, values: object) -> list[str]:
    """A scalar, a vector or a matrix of one row, as the texts of its entries."""
    if issparse(values):
        values = values.toarray()  # type: ignore[attr-defined]
    array = np.asarray(values, dtype=None if hasattr(values, "shape") else object)
    if array.ndim > 2 or (array.ndim == 2 and len(array) != 1):
        raise InputError(f"{name} has the shape {array.shape}, and must be one row")
    entries = list(array.ravel())
    if odd := [each for each in entries if each is None or isinstance(each, list | dict)]:
        raise InputError(f"{name} holds {shown(odd[0])}")
    return list(map(str, entries))
