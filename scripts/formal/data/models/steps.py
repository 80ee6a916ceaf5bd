"""What the steps of a scikit-learn pipeline do to each column."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from formal.data.errors import InputError
from formal.data.models.building import Derived, is_missing, plain
from formal.data.models.classifier import applied
from formal.data.scaling import SCALERS, numbers_of, through

_COVERED = f"{SCALERS}, SimpleImputer, OneHotEncoder, OrdinalEncoder and feature selectors"


def transformed(steps: Sequence[Any], features: list[Derived]) -> list[Derived]:
    """The features that come out of the steps."""
    for step in steps:
        features = through(step, features, _applied)
    return features


def is_sparse(steps: Sequence[Any]) -> bool:
    """Whether they come out as a sparse matrix, in which XGBoost takes a zero as missing."""
    for k, step in reversed(list(enumerate(steps))):
        if hasattr(step, "named_steps"):
            return is_sparse([*steps[:k], *(inner for _, inner in step.steps)])
        if (
            sparse := getattr(step, "sparse_output_", getattr(step, "sparse_output", None))
        ) is not None:
            return bool(sparse)
    return False


def _applied(step: Any, features: list[Derived]) -> list[Derived]:
    name = type(step).__name__
    if name == "SimpleImputer":
        return list(_imputed(step, features))
    if name == "OneHotEncoder":
        return [x for j, each in enumerate(features) for x in _one_hot(step, j, each)]
    if name == "OrdinalEncoder" and not hasattr(step, "infrequent_categories_"):
        return [_ordinal(step, *each) for each in zip(step.categories_, features, strict=True)]
    if hasattr(step, "get_support"):
        return [features[j] for j in step.get_support(indices=True)]
    for part, numbers in numbers_of(step, _COVERED).items():
        pairs = zip(features, map(plain, numbers), strict=True)
        features = [each if number is None else each.scaled(part, number) for each, number in pairs]
    return features


def _imputed(step: Any, features: list[Derived]) -> Iterator[Derived]:
    """The imputer drops a column in which it saw no value, and then adds its indicators."""
    marker = plain(step.missing_values)
    for feature, fill in zip(features, step.statistics_, strict=True):
        if not is_missing(fill):
            yield feature.then("replace", marker, plain(fill))
    for j in step.indicator_.features_ if step.add_indicator else ():
        if isinstance(step.statistics_[j], str):
            feature, codes = features[j].coded([step.missing_values])
            yield feature.then("indicator", *codes)
        else:
            yield features[j].then("indicator", marker)


def _encoded(step: Any, categories: Any, feature: Derived) -> tuple[Derived, list[Fraction | None]]:
    raw = feature.is_raw
    feature, codes = feature.coded(categories)
    if raw and step.handle_unknown == "error":
        feature = feature.requiring(closed=True, complete=applied(feature.steps, None) not in codes)
    return feature, codes


def _one_hot(step: Any, j: int, column: Derived) -> list[Derived]:
    """The rare categories share the last column, which may also take the unknown ones."""
    categories = step.categories_[j]
    feature, codes = _encoded(step, categories, column)
    rare = getattr(step, "infrequent_categories_", {j: None})[j]
    merged = [] if rare is None else list(map(plain, rare))
    last = [code for code, each in zip(codes, categories, strict=True) if plain(each) in merged]
    common = [code for code in codes if code not in last]
    dropped = (
        [] if step.drop_idx_ is None or step.drop_idx_[j] is None else [codes[step.drop_idx_[j]]]
    )
    found = [feature.then("indicator", code) for code in common if code not in dropped]
    if not last or set(dropped) & set(last):
        return found
    if step.handle_unknown not in ("infrequent_if_exist", "warn"):
        return [*found, feature.then("indicator", *last)]
    return [*found, feature.then("indicator", *common).then("indicator", Fraction(0))]


def _ordinal(step: Any, categories: Any, raw: Derived) -> Derived:
    if not raw.is_raw:
        raise InputError("its OrdinalEncoder must come before any step but imputation")
    feature, codes = _encoded(step, categories, raw)
    other = plain(step.unknown_value)
    missing = other if None not in codes else Fraction(codes.index(None))
    if len(categories) and categories[-1] is not None and is_missing(categories[-1]):
        missing = plain(step.encoded_missing_value)
    changes: list[tuple[Any, Any]] = [(None, missing)] * (missing is not None)
    if step.handle_unknown != "error":
        changes.insert(0 if missing == feature.unknown else 1, (feature.unknown, other))
    for old, new in changes:
        feature = feature.then("replace", old, new)
    return feature
