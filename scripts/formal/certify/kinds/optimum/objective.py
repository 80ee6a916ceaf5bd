"""The objective that a scikit-learn estimator minimised, if it is the one that is certified."""

import math
from decimal import Decimal
from typing import Any

import numpy as np

from formal.data.errors import InputError


def objective_of(
    estimator: Any, rows: int, l2: Decimal | None, no_intercept: bool
) -> dict[str, object]:
    """The inputs `l2` and `no_intercept`. What the user gave must agree with the estimator."""
    settings, names = estimator.get_params(), {each.__name__ for each in type(estimator).__mro__}
    if "LogisticRegression" in names or "LogisticRegressionCV" in names:
        own = 1 / (float(np.ravel(getattr(estimator, "C_", settings.get("C")))[0]) * rows)
    elif "SGDClassifier" in names and settings["loss"] == "log_loss":
        own = float(settings["alpha"])
    else:
        raise _other(f"it is a {type(estimator).__name__}, and not a logistic regression")
    has_intercept, penalty = bool(settings["fit_intercept"]), settings.get("penalty", "deprecated")
    mixed = penalty in ("deprecated", "elasticnet") and np.any(
        getattr(estimator, "l1_ratio_", settings.get("l1_ratio"))
    )
    faults = {
        "it has a class_weight": settings.get("class_weight") is not None,
        "it has an L1 penalty": penalty == "l1" or mixed,
        "it has no penalty": penalty in (None, "none") or own == 0,
        "liblinear penalises the intercept": settings.get("solver") == "liblinear"
        and has_intercept,
        "multi_class='multinomial' halves the penalty": settings.get("multi_class")
        == "multinomial",
        "it has an intercept, and no_intercept was given": no_intercept and has_intercept,
        f"on these {rows} rows its l2 is {own:.6g}, and not {l2}": l2 is not None
        and not math.isclose(l2, own, rel_tol=0.01),
    }
    if fault := next((cause for cause, found in faults.items() if found), None):
        raise _other(fault)
    return {"l2": own if l2 is None else l2, "no_intercept": not has_intercept}


def _other(cause: str) -> InputError:
    return InputError(
        f"The estimator minimised another objective: {cause}. To measure its weights against this "
        "one all the same, pass them as a mapping with coef, intercept and classes, and give l2."
    )
