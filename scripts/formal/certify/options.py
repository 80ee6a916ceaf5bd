"""How a kind declares its options once, for its function, its command and its stored file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from pydantic.fields import FieldInfo

from formal.data.record import Probability, Record

CONFIDENCE = "0.95"

ROLES = {
    "label": "The column of the true labels.",
    "prediction": "The column of the model's predictions.",
    "score": "The column of the model's scores, which are higher for the positive class.",
    "baseline": "The same column for another model, to compare with on the same rows.",
    "value": "The column of the values.",
    "group": "The column that puts the rows in groups.",
    "arm": "The column of each trial's arm, which is the variant that was tried.",
    "reward": "The column of each trial's reward.",
    "unit": "The column of the user or the question, where one may have many rows.",
}
"""What a column can be for. Each is an option of the kinds that read it, and of `formal check`."""


@dataclass(frozen=True)
class Option:
    """Marks a field of a kind's `Options` as an option of its command."""

    metavar: str | None
    """What stands for the value in the help, or None for a switch."""
    help: str
    flag: str | None = None
    """By default the field's name, with dashes."""
    split: bool = False
    """It is a list, which the command takes with commas between the items."""
    repeat: bool = False
    """It is a list, and the command takes the option once for each item."""
    summary: bool = False
    """It stands in for the rows, so it is given just when there are none."""
    load: Callable[[object], object] | None = None
    """Reads the file or the estimator that was given. A stored certificate is never passed here."""


Confidence = Annotated[
    Probability,
    Option("C", "How often the method must be right, from 0.5 up to but not including 1."),
    Field(default=CONFIDENCE, validate_default=True),
]


def options_of(record: type[Record]) -> Iterator[tuple[str, str, Option, FieldInfo]]:
    """The name, the flag, the marker and the field of each option."""
    for name, field in record.model_fields.items():
        for option in (each for each in field.metadata if isinstance(each, Option)):
            yield name, option.flag or f"--{name.replace('_', '-')}", option, field
