"""A binary linear classifier, from JSON or from a fitted estimator."""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Protocol, Self

import numpy as np
from pydantic import Field, model_validator

from formal.data.column import cell, find
from formal.data.errors import InputError, OtherAnswers, listing, shown
from formal.data.files import read_json
from formal.data.labels import key
from formal.data.record import Number, Record
from formal.data.scaling import MAX_SCALERS, THRESHOLDS, Scaler, scalers_of, threshold_of, unwrapped

MAX_FEATURES = 1000
_SCALING_BITS, _DENOMINATOR_BITS = 2**12, 2**17
"""Of one center or factor as a fraction, and of the common denominator of them all."""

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


class Wrapper(Protocol):
    """A fitted pipeline or search of scikit-learn's, around a linear classifier."""

    def predict(self, X: Any) -> Any:
        """The class of each row."""


ModelLike = Fitted | Wrapper | Mapping[str, object] | Path | str
"""An estimator, the fields of a model file, or that file's path."""


@dataclass(frozen=True)
class Affine:
    """The score `weights . ((x - centers) * factors) + intercept`, in exact fractions."""

    weights: list[Fraction]
    intercept: Fraction
    centers: list[Fraction]
    factors: list[Fraction]

    @property
    def scales(self) -> bool:
        """Whether it changes any feature before it weighs it."""
        return any(self.centers) or any(each != 1 for each in self.factors)

    def unscaled(self) -> "Affine":
        """The same score, with the scaling inside the weights and the intercept."""
        weights = [w * factor for w, factor in zip(self.weights, self.factors, strict=True)]
        moved = sum(w * center for w, center in zip(weights, self.centers, strict=True))
        count = len(weights)
        return Affine(weights, self.intercept - moved, [Fraction(0)] * count, [Fraction(1)] * count)


class LinearModel(Record):
    """It answers the second class where `coef . x + intercept` is positive, else the first."""

    coef: list[Number]
    intercept: Number
    classes: list[str]
    features: list[str] | None = None
    """The column of each weight. Without names, the weights go with the columns in order."""
    scalers: Annotated[list[Scaler], Field(max_length=MAX_SCALERS)] = []  # noqa: RUF012
    """What is done to the features first, in order. `x` is what comes of that."""

    @model_validator(mode="after")
    def _binary(self) -> Self:
        if len(self.classes) != 2 or key(self.classes[0]) == key(self.classes[1]):
            raise InputError("classes must be two different labels: only binary models are covered")
        if not 1 <= len(self.coef) <= MAX_FEATURES:
            raise InputError(f"coef must have 1 to {MAX_FEATURES} entries, not {len(self.coef)}")
        if self.features is not None and len(set(self.features)) != len(self.coef):
            raise InputError(f"it has {len(self.coef)} weights, and needs a name for each")
        for name, numbers in (field for scaler in self.scalers for field in scaler):
            if numbers is not None and len(numbers) != len(self.coef):
                raise InputError(f"it has {len(self.coef)} weights, and needs as many in {name}")
        rule, common = self.affine(), 1
        for each in rule.centers + rule.factors:
            common = math.lcm(common, each.denominator)
            size = max(abs(each.numerator), each.denominator)
            if size >> _SCALING_BITS or common >> _DENOMINATOR_BITS:
                raise InputError("the numbers of its scalers are past the limit: round them")
        return self

    def affine(self) -> Affine:
        """Its score, with all its scalers as one."""
        scalings = [(Fraction(0), Fraction(1))] * len(self.coef)
        for scaler in self.scalers:
            scalings = [scaler.after(j, *each) for j, each in enumerate(scalings)]
        centers, factors = map(list, zip(*scalings, strict=True))
        return Affine(list(map(Fraction, self.coef)), Fraction(self.intercept), centers, factors)

    def rule(self) -> object:
        """What two files of one model share, however they spell it."""
        return self.affine(), list(map(key, self.classes))

    def table(self, x: object, columns: Sequence[Sequence[str]]) -> object:
        """The features as its estimator takes them: those columns of a frame, or else a matrix."""
        from formal.data.frames import frame_of

        if (frame := frame_of(x)) is None or self.features is None:
            return np.array(columns, dtype=float).T
        return frame.select(self.features).to_native()

    def answers(self, columns: Sequence[Sequence[str]]) -> list[str]:
        """Its class for each row, in exact arithmetic."""
        raw = self.affine().unscaled()
        x, w = np.array(columns, dtype=float).T, np.array(raw.weights, dtype=float)
        with np.errstate(all="ignore"):
            scores = x @ w + float(raw.intercept)
            positive, clear = scores > 0, abs(scores) > 1e-9 * (abs(x) @ abs(w)) + 1e-300
        for row in np.flatnonzero(~clear).tolist():
            terms = zip(raw.weights, columns, strict=True)
            score = sum(weight * Fraction(column[row]) for weight, column in terms)
            positive[row] = score + raw.intercept > 0
        return [self.classes[each] for each in positive.tolist()]


def read_linear(source: object) -> LinearModel:
    """The model of an estimator, of a model file's fields or of that file's path."""
    try:
        found = read_json(Path(source)) if isinstance(source, str | Path) else source
        return _from_fields(_fields(found)) if isinstance(found, Mapping) else _of_estimator(found)
    except InputError as error:
        raise InputError(
            "The model must be a fitted linear classifier, perhaps after scalers, or JSON (never a "
            f"pickle) with coef, intercept, classes and perhaps features and scalers: {error}"
        ) from None


def require_same_answers(estimator: Any, x: object, answers: Sequence[str]) -> None:
    """Refuse an estimator whose own `predict` on `x` is not the rule that would be certified."""
    with warnings.catch_warnings(action="ignore"):  # such as of features that have no names
        try:
            own = [key(cell(each)) for each in np.ravel(estimator.predict(x))]
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"The estimator's own predict fails on x: {error}") from error
    if len(own) != len(answers):
        raise InputError(f"The estimator gives {len(own)} predictions for {len(answers)} rows.")
    if differing := [row for row, each in enumerate(answers) if key(each) != own[row]]:
        raise OtherAnswers(
            f"The estimator's own predict differs from the rule that would be certified on "
            f"{len(differing)} of {len(own)} rows, first on row {differing[0]}. To certify what it "
            "does predict, pass its predictions to risk or metrics."
        )


def _of_estimator(estimator: Any) -> LinearModel:
    steps, last = unwrapped(estimator)
    wrapper = last if type(last).__name__ in THRESHOLDS else None
    if wrapper is not None:
        inner, last = unwrapped(getattr(wrapper, "estimator_", wrapper.estimator))
        steps += inner
    fields = {name: getattr(last, attribute, None) for name, attribute in _ATTRIBUTES.items()}
    if fields["coef"] is None and hasattr(last, "predict"):
        raise InputError(
            f"its {type(last).__name__} has no coef_. Pass a fitted linear classifier, or give the "
            "model's predictions to risk or metrics"
        )
    if wrapper is not None:
        fields["intercept"] = np.asarray(fields["intercept"]) - _margin_at(wrapper, last)
    if not steps:
        return _from_fields(fields)
    model = _from_fields(fields | {"features": None})
    sources, scalers = scalers_of(steps, len(model.coef))
    order = np.argsort(sources).tolist()  # as the columns of its input are
    names = getattr(steps[0], "feature_names_in_", None)
    if names is None and len(sources) != getattr(steps[0], "n_features_in_", len(sources)):
        raise InputError("it drops columns that have no names. Fit it on a data frame")
    return LinearModel.of(
        coef=[model.coef[j] for j in order],
        intercept=model.intercept,
        classes=model.classes,
        features=None if names is None else [str(names[sources[j]]) for j in order],
        scalers=[{k: [each[j] for j in order] for k, each in one.items()} for one in scalers],
    )


def _margin_at(wrapper: Any, model: Any) -> float:
    """The score at which a threshold wrapper changes its answer."""
    positive, threshold, probability = threshold_of(wrapper, model)
    if probability and not (0 < threshold < 1 and "Logistic" in type(model).__name__):
        raise InputError("its threshold must be strictly between 0 and 1, on a logistic regression")
    margin = math.log(threshold / (1 - threshold)) if probability else threshold
    return margin if positive else -margin


def _fields(source: Mapping[str, object]) -> dict[str, Any]:
    names = {attribute: name for name, attribute in _ATTRIBUTES.items()}
    fields = {names.get(str(name), str(name)): value for name, value in source.items()}
    if unknown := [name for name in fields if name not in (*_ATTRIBUTES, "scalers")]:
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
    coef, names = fields["coef"], weight_names(fields["coef"])
    coef = _row("coef", list(coef.values()) if isinstance(coef, Mapping) else coef)
    features = names if fields["features"] is None else _row("features", fields["features"])
    if names and features and len(names) == len(features):
        coef = [coef[find(names, name)] for name in features]
    return LinearModel.of(
        coef=coef,
        intercept=intercept[0],
        classes=classes,
        features=features,
        scalers=fields.get("scalers") or [],
    )


def weight_names(coef: Any) -> list[str] | None:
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
