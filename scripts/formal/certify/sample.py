"""What the certificates share that are about labelled rows and a linear model."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import StrictBool

from formal.certify.certificate import Bounded
from formal.certify.options import Option
from formal.certify.scoring import Rows
from formal.certify.source import Cells, Data, Features, Source
from formal.certify.words import Assumption
from formal.data.errors import InputError, listing
from formal.data.linear import LinearModel, read_linear, require_same_answers, weight_names

EXACT = Assumption(
    "The model is applied to the features as they stand in these rows, in exact arithmetic.",
    "A program that rounds may answer otherwise for a case that lies right on the boundary.",
)


Exactly = StrictBool
"""Whether the kernel must take the scores with no rounding, whatever that costs. Format 1 did."""


def features_of(cells: Cells) -> list[list[str]]:
    """The columns of the features, in the model's order."""
    return [cells[f"x{j}"] for j in range(len(cells) - 1)]


class LinearCertificate(Bounded):
    """The kernel reads the rows and the model themselves."""

    class Options(Bounded.Options):
        model: Annotated[
            LinearModel,
            Option("MODEL", "JSON with coef, intercept and classes.", load=read_linear),
        ]

    data: Data
    columns = ("label",)

    @property
    def about_rows(self) -> bool:
        return True

    @classmethod
    def features(cls, options: Options) -> Features:
        return options.model.features or True

    @classmethod
    def summarise(cls, options: Options, source: Source) -> Mapping[str, object]:
        model, names = options.model, [column.name for column in source.feature_columns]
        if len(names) != len(model.coef):
            raise InputError(
                f"The model has {len(model.coef)} weights, and the data have {len(names)} other "
                f"columns: {listing(names)}. List the model's columns as its `features`."
            )
        source.labels("label", classes=model.classes)
        source.features()
        source.cells = Rows(source.cells)
        return {"model": model.model_copy(update={"features": names}) if source.named else model}

    @classmethod
    def adopt(cls, inputs: dict[str, Any], source: Source, estimator: Any, x: object) -> None:
        if isinstance(estimator, Mapping) and not source.named:
            if weight_names(estimator.get("coef", estimator.get("coef_"))):
                raise InputError("The weights have names, so x must be a frame with those columns.")
        elif hasattr(estimator, "predict"):
            columns = features_of(source.cells)
            model = inputs["model"]
            require_same_answers(estimator, model.table(x, columns), model.answers(columns))
