"""Classifiers as data: trees and linear models, with what a pipeline does to their columns."""

import json
from pathlib import Path

from formal.atomic import write_atomically
from formal.data.models.classifier import Classifier

__all__ = ["Classifier", "read_model", "save_model"]


def read_model(source: object) -> Classifier:
    """The model of a fitted estimator, of a model file's fields or of that file's path."""
    from formal.data.models.reading import classifier_of

    return classifier_of(source)


def save_model(estimator: object, path: Path | str) -> None:
    """Write a fitted estimator as JSON, for `--model` of `formal certify metrics`."""
    from formal.data.models.estimators import require_unaltered

    if hasattr(estimator, "predict"):
        require_unaltered(estimator)
    fields = read_model(estimator).model_dump(mode="json")
    write_atomically(Path(path), f"{json.dumps(fields)}\n")
