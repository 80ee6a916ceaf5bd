"""`--model`: the rows of a model that the kernel evaluates, and the words for that."""

from typing import TYPE_CHECKING, Any

from formal.certify.kinds.metrics.inputs import Inputs
from formal.certify.source import Cells, Features, Source
from formal.certify.words import Assumption
from formal.data.errors import InputError
from formal.data.models import Classifier
from formal.data.models.cells import cells_of
from formal.data.models.classifier import Test

if TYPE_CHECKING:
    from formal.certify.kinds.metrics.evaluation import Evaluation


class _Rows(Cells):
    """Cells that keep the model's evaluation, so that the counts and the Lean text share it."""

    evaluation: "Evaluation | None" = None


def features(model: Classifier | None) -> Features:
    """The columns that the model uses or, if they have no names, all the others."""
    if model is None or model.features is None:
        return model is not None
    return [model.features[j] for j in model.used]


def named(model: Classifier | None, source: Source) -> dict[str, Classifier]:
    """The model with the names of the columns that it was given, if it had none."""
    if model is None or model.features or not source.named:
        return {}
    names = [column.name for column in source.feature_columns]
    return {"model": model.model_copy(update={"features": names})}


def read(model: Classifier, source: Source) -> None:
    """Read the labels, which must be the model's classes, and the model's columns."""
    if source.has("prediction"):
        raise InputError("Give --prediction or --model, not both. To compare, use --baseline.")
    source.labels(*filter(source.has, ("label", "baseline")), classes=model.classes)
    for j, cells in enumerate(cells_of(model, source.feature_columns, source.how.decimal)):
        source.use(f"x{j}", cells)
    source.cells = _Rows(source.cells)


def evaluation(model: Classifier, cells: Cells) -> "Evaluation":
    """The model on the rows. Raises `InputError` if that is past the kernel's limits."""
    from formal.certify.kinds.metrics.evaluation import Evaluation

    cells = cells if isinstance(cells, _Rows) else _Rows(cells)
    if cells.evaluation is None or cells.evaluation.model.rule() != model.rule():
        cells.evaluation = Evaluation.of(model, [cells[f"x{j}"] for j in range(model.width)])
    return cells.evaluation


def predictions(model: Classifier, cells: Cells) -> list[str]:
    """The model's class for each row."""
    return [model.classes[each] for each in evaluation(model, cells).winners]


def compare(model: Classifier, cells: Cells, estimator: Any, x: object) -> None:
    """Refuse an estimator whose own predictions are not those that would be certified."""
    from formal.data.linear import require_same_answers
    from formal.data.models.estimators import Asked

    if hasattr(estimator, "predict"):
        require_same_answers(Asked(estimator, model), x, predictions(model, cells))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def claim(inputs: Inputs) -> str:
    """What is proved of the model."""
    if (model := inputs.model) is None:
        return ""
    sizes = {
        "split": sum(len(each.nodes) // 2 for each in model.trees),
        "weight": len(model.weights),
    }
    parts = " and ".join(_counted(number, noun) for noun, number in sizes.items() if number)
    return (
        " The kernel computed each prediction from the rows and from the certificate's model, "
        f"which has {parts or 'no split'} on {_counted(len(model.used), 'column')}."
    )


def assumptions(inputs: Inputs) -> list[Assumption]:
    """What exact arithmetic and a model's file leave open."""
    if (model := inputs.model) is None:
        return []
    exact = Assumption(
        "The model in use predicts as this one does, whose scores are exact sums.",
        "A program that rounds its sums may answer otherwise where two classes all but tie.",
    )
    missing = Assumption(
        "The model in use takes as missing just the cells that this one does.",
        "XGBoost's own files record neither its option `missing` nor that it was given sparse "
        "rows, whose zeros it takes as missing.",
    )
    tests = (node for tree in model.trees for node in tree.nodes if isinstance(node, Test))
    return [exact, missing] if any(each.comparison == "<" for each in tests) else [exact]


def notes(inputs: Inputs) -> list[str]:
    """What the kernel did not compute."""
    if (model := inputs.model) is None:
        return []
    found = []
    if any(each.categories is not None for each in model.inputs):
        found.append(
            "A category reaches the kernel as its position in the model's own list of categories. "
            "Those that the list lacks share the next position."
        )
    if inputs.pairs or inputs.errors:
        found.append(
            "The scores are a column of the data. Nothing shows that they are this model's."
        )
    return found
