"""Which sort of model was given: an estimator, or one of the files. Never a pickle."""

import json
import struct
from collections.abc import Mapping
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Any

from treelite import TreeliteError

from formal.data.errors import InputError, shown
from formal.data.files import parse_json, read_bytes, text_of
from formal.data.linear import LinearModel, read_linear
from formal.data.models.boosters import LightGBM, XGBoost, parse_ubjson
from formal.data.models.building import Derived, Fit, Score, assembled
from formal.data.models.classifier import Classifier
from formal.data.models.estimators import of_booster, of_estimator

_FILES = (
    "it is none of LightGBM's text file, XGBoost's JSON or UBJSON file, the JSON of a linear "
    "model, and what formal.certify.save_model(estimator, path) writes. A pickle is never read, "
    "since loading one runs its code"
)
_DAMAGE = (TreeliteError, LookupError, TypeError, ValueError, RecursionError, struct.error)


def classifier_of(source: object) -> Classifier:
    """Raises `InputError`, with the cause, for a model that is not covered."""
    if isinstance(source, Classifier):
        return source
    try:
        if isinstance(source, str | Path):
            return _of_file(read_bytes(Path(source)))
        return _of_fields(source) if isinstance(source, Mapping) else of_estimator(source)
    except InputError as error:
        raise InputError(f"The model cannot be used: {str(error).removesuffix('.')}.") from None
    except (NotImplementedError, AttributeError, OverflowError, *_DAMAGE) as error:
        cause = shown(str(error).partition("\n")[0])
        raise InputError(
            f"The model cannot be read. It may be damaged or unfitted: {cause}"
        ) from None


def _of_file(contents: bytes) -> Classifier:
    if contents.startswith(b"{L\0"):
        return of_booster(XGBoost(parse_ubjson(BytesIO(contents))))
    try:
        text = text_of(contents).read().replace("\r\n", "\n").lstrip()
    except InputError:
        raise InputError(_FILES) from None
    if text.startswith("tree\n"):
        return of_booster(LightGBM(text))
    if not text.startswith("{"):
        raise InputError(_FILES)
    fields: Any = parse_json(text)
    return of_booster(XGBoost(json.loads(text))) if "learner" in fields else _of_fields(fields)


def _of_fields(fields: Mapping[str, Any]) -> Classifier:
    if "derived" in fields:
        return Classifier.read(fields)
    own = {
        name.removesuffix("_") if name != "feature_names_in_" else name: fields[name]
        for name in fields
    }
    if "coef" not in own:
        raise InputError(_FILES)
    if len(classes := own.get("classes", ())) <= 2:
        models = [read_linear(fields)]
    else:
        rows = zip(own["coef"], own["intercept"], strict=True)
        models = [
            read_linear(own | {"coef": w, "intercept": b, "classes": [0, 1]}) for w, b in rows
        ]
    fit = Fit(list(map(_score, models)))
    return assembled(fit, list(classes), models[0].features, len(models[0].coef))


def _score(model: LinearModel) -> Score:
    features = [each.complete() for each in Derived.columns(len(model.coef))]
    for part, numbers in (field for scaler in model.scalers for field in scaler if field[1]):
        features = [f.scaled(part, Fraction(c)) for f, c in zip(features, numbers, strict=True)]
    weights = list(zip(features, map(Fraction, model.coef), strict=True))
    return Score(Fraction(model.intercept), weights=weights)
