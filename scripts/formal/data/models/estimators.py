"""A fitted estimator of scikit-learn's, LightGBM's or XGBoost's, as a classifier."""

import copy
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from formal.data.column import find
from formal.data.errors import InputError
from formal.data.frames import frame_of
from formal.data.models.boosters import LightGBM, XGBoost
from formal.data.models.building import Derived, Fit, Score, assembled, is_missing, plain
from formal.data.models.classifier import Classifier
from formal.data.models.ensembles import Leaf, Slot, boosted, entry, nodes_of, tables_of
from formal.data.models.steps import is_sparse, transformed
from formal.data.scaling import THRESHOLDS, threshold_of, unwrapped

_LIBRARIES = ("sklearn", "lightgbm", "xgboost")
_TREES = ("DecisionTreeClassifier", "ExtraTreeClassifier")
_FORESTS = (*_TREES, "RandomForestClassifier", "ExtraTreesClassifier")
_LOGISTIC = ("LogisticRegression", "LogisticRegressionCV", "LinearDiscriminantAnalysis")


def booster_of(estimator: Any) -> LightGBM | XGBoost | None:
    """The saved form of an estimator or a `Booster` of either library."""
    if hasattr(booster := getattr(estimator, "booster_", estimator), "model_to_string"):
        return LightGBM(booster.model_to_string())
    if hasattr(estimator, "get_booster"):
        return XGBoost(json.loads(estimator.get_booster().save_raw("json")), by_estimator=True)
    return (
        XGBoost(json.loads(estimator.save_raw("json"))) if hasattr(estimator, "save_raw") else None
    )


def of_booster(booster: LightGBM | XGBoost) -> Classifier:
    """With no estimator to name them, its classes are 0, 1 and so on."""
    fit = booster.fit(Derived.columns(booster.width))
    return assembled(fit, range(max(2, len(fit.scores))), booster.names, booster.width)


def of_estimator(estimator: Any) -> Classifier:
    """A classifier, perhaps after the steps of a pipeline, in a search or under a threshold."""
    steps, last = unwrapped(estimator)
    wrapper = last if type(last).__name__ in THRESHOLDS else None
    if wrapper is not None:
        inner, last = unwrapped(getattr(wrapper, "estimator_", wrapper.estimator))
        steps += inner
    name = type(last).__name__
    if name == "Booster" and (booster := booster_of(last)):
        return of_booster(booster)
    first = [*steps, last][0]
    if not (hasattr(last, "classes_") and hasattr(first, "n_features_in_")):
        raise InputError(f"its {name} is no fitted classifier")
    if getattr(last, "n_outputs_", 1) > 1:
        raise InputError(f"its {name} has several targets. Pass a classifier of one")
    features = transformed(steps, Derived.columns(first.n_features_in_))
    names = getattr(first, "feature_names_in_", None)
    if booster := booster_of(last):
        names = names if steps else booster.names
        if isinstance(booster, XGBoost):
            for gap in [0] * is_sparse(steps) + [last.missing] * (not is_missing(last.missing)):
                features = [each.then("replace", plain(gap), None) for each in features]
        fit = booster.fit(features)
    elif name in _FORESTS:
        fit = _forest(last, features, wrapper)
    elif name in ("GradientBoostingClassifier", "HistGradientBoostingClassifier"):
        fit = _boosting(last, features)
    else:
        fit = _linear(last, features)
    if wrapper is not None and name not in _FORESTS:
        _move_threshold(fit, wrapper, last)
    return assembled(fit, last.classes_, names, first.n_features_in_)


def require_unaltered(estimator: Any) -> None:
    """Refuse code of the user's own, where there are no rows on which to compare its answers."""
    steps, last = unwrapped(estimator)
    for each in estimator, *steps, last:
        library = type(each).__module__.partition(".")[0]
        if library not in _LIBRARIES or "predict" in getattr(each, "__dict__", ()):
            raise InputError(
                f"The {type(each).__name__} is not just as scikit-learn, LightGBM or XGBoost makes "
                "it, so its file might predict otherwise. Pass it to certify.metrics, which "
                "compares its predictions."
            )
    if type(last).__name__ in THRESHOLDS:
        require_unaltered(getattr(last, "estimator_", last.estimator))


def _forest(forest: Any, features: Sequence[Derived], wrapper: Any) -> Fit:
    """Each tree votes with the shares of the classes in its leaf."""
    from treelite.sklearn import import_model

    if type(forest).__name__ in _TREES:  # Treelite reads a tree only as a forest of one
        from sklearn.ensemble import RandomForestClassifier

        tree, forest = forest, RandomForestClassifier(1)
        shared = ("n_features_in_", "n_outputs_", "n_classes_", "classes_")
        vars(forest).update({name: getattr(tree, name) for name in shared}, estimators_=[tree])
    tables = list(tables_of(import_model(forest)))
    slots = [Slot(each, single=True) for each in features]

    def score(leaf: Leaf, intercept: Fraction = Fraction(0)) -> Score:
        return Score(intercept, [nodes_of(table, slots, leaf) for table in tables])

    if wrapper is not None:
        positive, threshold, _ = threshold_of(wrapper, forest)
        # Ten votes of a hundred reach 0.1 in floating point, though that float is above a tenth.
        needed = len(tables) * min(Fraction(threshold), Fraction(repr(threshold)))
        sign = 1 if positive else -1
        votes = score(lambda shares: sign * Fraction(shares[positive]), -sign * needed)
        return Fit([votes], ties_to_second=bool(positive))
    if len(forest.classes_) == 2:
        return Fit([score(lambda shares: Fraction(shares[1]) - Fraction(shares[0]))])
    return Fit([score(entry(k)) for k in range(len(forest.classes_))])


def _boosting(model: Any, features: Sequence[Derived]) -> Fit:
    from treelite.sklearn import import_model

    if hasattr(model, "estimators_"):
        slots = [Slot(each.complete(), single=True) for each in features]
        slope = 2 if model.loss == "exponential" else 1
        return Fit(boosted(import_model(model), slots), slope, ties_to_second=True)
    slots = [Slot(each, single=False) for each in features]
    if model.is_categorical_ is not None:
        # Its own encoder puts the categorical columns first. Treelite takes no text categories.
        encoder = model._preprocessor.named_transformers_["encoder"]
        places, coded = np.flatnonzero(model.is_categorical_).tolist(), []
        for j, categories in zip(places, encoder.categories_, strict=True):
            feature, codes = features[j].coded([x for x in categories if not is_missing(x)])
            coded.append(Slot(feature, single=False, codes=codes, others_missing=True))
        slots = coded + [slots[j] for j in np.flatnonzero(~model.is_categorical_)]
        model = copy.copy(model)
        model._preprocessor = None
    return Fit(boosted(import_model(model), slots), 1)


def _linear(model: Any, features: Sequence[Derived]) -> Fit:
    name = type(model).__name__
    if not (hasattr(model, "coef_") and hasattr(model, "intercept_")):
        raise InputError(
            f"its {name} is not covered, and only trees, forests, gradient boosting and linear "
            "classifiers are. Give the model's predictions instead"
        )
    if name in ("SVC", "NuSVC") and len(model.classes_) > 2:
        raise InputError(f"its {name} votes over pairs of classes. Give its predictions instead")
    rows = np.atleast_2d(model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_)
    inputs = [each.complete() for each in features]
    scores = [
        Score(plain(intercept), weights=list(zip(inputs, map(plain, row), strict=True)))
        for row, intercept in zip(rows, np.broadcast_to(model.intercept_, len(rows)), strict=True)
    ]
    logistic = name in _LOGISTIC or getattr(model, "loss", None) == "log_loss"
    return Fit(scores, 1 if logistic else None)


def _move_threshold(fit: Fit, wrapper: Any, model: Any) -> None:
    """A threshold on a probability becomes one on the margin, as the nearest `float64`."""
    positive, threshold, probability = threshold_of(wrapper, model)
    if probability:
        if fit.slope is None or not 0 < threshold < 1:
            raise InputError(
                f"its {type(wrapper).__name__} needs a logistic probability and a threshold "
                "strictly between 0 and 1. Give the model's predictions instead"
            )
        threshold = math.log(threshold / (1 - threshold)) / fit.slope
    fit.scores[0].intercept -= Fraction(threshold if positive else -threshold)
    fit.ties_to_second = bool(positive)


@dataclass(frozen=True)
class Asked:
    """An estimator or a `Booster`, asked for its class on each row of the model's columns."""

    estimator: Any
    model: Classifier

    def predict(self, x: Any) -> Any:
        """A frame may have further columns, and have them in another order."""
        if (frame := frame_of(x)) is not None and self.model.features:
            names = []
            for name in self.model.features:
                with suppress(InputError):  # the model does not use this one
                    names.append(frame.columns[find(frame.columns, name)])
            x = frame.select(names).to_native()
        try:
            found = getattr(self.estimator, "inplace_predict", self.estimator.predict)(x)
        except Exception as error:
            raise InputError(f"The estimator's own predict fails on x: {error}") from error
        if type(self.estimator).__name__ != "Booster":
            return found
        if found.ndim == 2:
            return found.argmax(axis=1)
        return found if len(self.model.classes) > 2 else (found > 0.5).astype(int)
