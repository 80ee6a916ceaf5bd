"""The scalers before a linear model, and how they are found in a scikit-learn pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
from pydantic import field_validator

from formal.data.decimals import Exact
from formal.data.errors import InputError
from formal.data.record import Number, Record

MAX_SCALERS = 3
"""One after another."""

THRESHOLDS = ("FixedThresholdClassifier", "TunedThresholdClassifierCV")

_NEUTRAL = {"subtract": "0", "divide": "1", "multiply": "1", "add": "0"}
SCALERS = "StandardScaler, MinMaxScaler, RobustScaler, MaxAbsScaler"

F = TypeVar("F")


class Scaler(Record):
    """Takes a feature `x` to `(x - subtract) / divide * multiply + add`. Each has one for each."""

    subtract: list[Number] | None = None
    divide: list[Number] | None = None
    multiply: list[Number] | None = None
    add: list[Number] | None = None

    @field_validator("divide", "multiply")
    @classmethod
    def _not_zero(cls, numbers: list[Exact] | None) -> list[Exact] | None:
        if numbers and not all(numbers):
            raise InputError("must hold no 0")
        return numbers

    def after(self, j: int, center: Fraction, factor: Fraction) -> tuple[Fraction, Fraction]:
        """The center and the factor of feature `j`, if these scale it first."""
        subtract, divide, multiply, add = (
            Fraction(neutral if (numbers := getattr(self, name)) is None else numbers[j])
            for name, neutral in _NEUTRAL.items()
        )
        both = factor / divide * multiply
        return center + subtract / factor - add / both, both


@dataclass(frozen=True)
class _Feature:
    """A column of the estimator's input, with the numbers of each scaler that it passes."""

    source: int
    steps: tuple[dict[str, str], ...] = ()


def unwrapped(estimator: Any) -> tuple[list[Any], Any]:
    """The last estimator of any searches and pipelines, after the steps that come before it."""
    if hasattr(estimator, "best_estimator_"):
        return unwrapped(estimator.best_estimator_)
    if type(estimator).__name__ == "FrozenEstimator":
        return unwrapped(estimator.estimator)
    if not hasattr(estimator, "named_steps"):
        return [], estimator
    *steps, last = (step for _, step in estimator.steps)
    inner, last = unwrapped(last)
    return [step for step in steps + inner if step not in (None, "passthrough")], last


def threshold_of(wrapper: Any, model: Any) -> tuple[int, float, bool]:
    """The position of the positive class, its threshold, and whether that is a probability."""
    method = wrapper.response_method
    probability = method == "predict_proba" or (
        method == "auto" and hasattr(model, "predict_proba")
    )
    if hasattr(wrapper, "best_threshold_"):
        label, threshold = wrapper._curve_scorer._get_pos_label(), wrapper.best_threshold_
    else:
        label, threshold = wrapper.pos_label, wrapper.threshold
    positive = 1 if label is None else list(model.classes_).index(label)
    return positive, float(probability / 2 if threshold == "auto" else threshold), probability


def scalers_of(steps: Sequence[Any], count: int) -> tuple[list[int], list[dict[str, list[str]]]]:
    """The input column of each of the last estimator's features, and the fields of the scalers.

    `count` is the number of those features. The scalers have them in the same order.
    """
    features = [_Feature(j) for j in range(getattr(steps[0], "n_features_in_", count))]
    for step in steps:
        features = through(step, features, _scaled)
    sources = [each.source for each in features]
    if len(set(sources)) != count or len(sources) != count:
        raise InputError("its steps must give the classifier each column at most once")
    scalers = []
    for depth in range(max(len(each.steps) for each in features)):
        own = [each.steps[depth] if depth < len(each.steps) else {} for each in features]
        used = [name for name in _NEUTRAL if any(name in each for each in own)]
        scalers.append({name: [each.get(name, _NEUTRAL[name]) for each in own] for name in used})
    return sources, scalers


def through(step: Any, features: list[F], apply: Callable[[Any, list[F]], list[F]]) -> list[F]:
    """The features after a step. `apply` is for the steps that hold no others."""
    name = type(step).__name__
    if step in (None, "passthrough") or (name == "FunctionTransformer" and step.func is None):
        return features
    if name == "FrozenEstimator":
        return through(step.estimator, features, apply)
    if name == "Pipeline":
        for _, inner in step.steps:
            features = through(inner, features, apply)
        return features
    if not hasattr(step, "n_features_in_") and name.endswith(("Scaler", "ColumnTransformer")):
        raise InputError(f"its {name} has not been fitted")
    if name == "ColumnTransformer" and not step.transformer_weights:
        parts = [(inner, _selected(step, columns)) for _, inner, columns in step.transformers_]
        kept = [(inner, places) for inner, places in parts if places and inner != "drop"]
        outputs = (through(inner, [features[j] for j in places], apply) for inner, places in kept)
        return [each for output in outputs for each in output]
    return apply(step, features)


def _scaled(step: Any, features: list[_Feature]) -> list[_Feature]:
    numbers = numbers_of(step)
    return [
        replace(each, steps=(*each.steps, {part: str(numbers[part][j]) for part in numbers}))
        for j, each in enumerate(features)
    ]


def _selected(step: Any, columns: Any) -> list[int]:
    """The positions that a `ColumnTransformer` gives one of its parts."""
    names = list(getattr(step, "feature_names_in_", []))
    if isinstance(columns, slice) and str in map(type, (columns.start, columns.stop)):
        last = columns.stop and names.index(columns.stop) + 1
        columns = slice(columns.start and names.index(columns.start), last)
    if not isinstance(columns, slice):
        columns = [names.index(each) if isinstance(each, str) else each for each in columns]
    return list(np.arange(step.n_features_in_)[columns].tolist())


def numbers_of(step: Any, covered: str = SCALERS) -> dict[str, Any]:
    """The fields of a scaler, as in `Scaler`. Refuses another step, and says what is `covered`."""
    return {part: each for part, each in _numbers(step, covered).items() if each is not None}


def _numbers(step: Any, covered: str) -> dict[str, Any]:
    match type(step).__name__, getattr(step, "clip", False):
        case "StandardScaler", _:
            return {"subtract": step.mean_ if step.with_mean else None, "divide": step.scale_}
        case "RobustScaler", _:
            return {"subtract": step.center_, "divide": step.scale_}
        case "MaxAbsScaler", False:
            return {"divide": step.scale_}
        case "MinMaxScaler", False:
            return {"multiply": step.scale_, "add": step.min_}
        case name, clips:
            raise InputError(
                f"its step {name}{' with clip=True' * bool(clips)} is not covered, and only "
                f"{covered} are. Pass the transformed rows, `pipeline[:-1].transform(x)`, with "
                "the classifier alone, `pipeline[-1]`"
            )
