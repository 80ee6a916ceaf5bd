"""A classifier as `Formal/Certificate/Model/Defs.lean` defines it, and as JSON holds it."""

import math
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, PlainSerializer, PlainValidator, StrictBool, StrictInt, model_validator

from formal.data.errors import InputError, shown
from formal.data.labels import key
from formal.data.record import Record

MAX_CLASSES = 100
MAX_COLUMNS = 2000
MAX_TERMS = 10_000
MAX_NODES = 150_000
MAX_DEPTH = 200
_MAX_STEPS, _MAX_TEXT = 24, 1000
_MAX_SCALING_BITS = 2048
"""Of all the numbers by which one feature is scaled, as fractions."""

_ARGUMENTS = {"double": 0, "single": 0, "add": 1, "multiply": 1, "divide": 1, "replace": 2}
ARITHMETIC = ("add", "multiply", "divide")


def _value(value: object) -> Fraction:
    if isinstance(value, Fraction):
        return value
    with suppress(ValueError, OverflowError, ZeroDivisionError):
        if isinstance(value, str | int | float) and len(text := str(value)) <= _MAX_TEXT:
            top, slash, bottom = text.partition("/")
            return Fraction(int(top), int(bottom)) if slash else Fraction(float(text))
    raise InputError(f"{shown(value)} is no finite number of moderate length")


def _text(value: Fraction) -> str:
    with suppress(OverflowError):
        if float(value) == value:
            return repr(float(value))
    return f"{value.numerator}/{value.denominator}"


Value = Annotated[Fraction, PlainValidator(_value), PlainSerializer(_text, return_type=str)]
"""JSON holds it as text: a fraction such as `1/10`, or a decimal that stands for its `float64`."""

Index = Annotated[StrictInt, Field(ge=0)]


def rounded(x: Fraction, bits: int, tiny: int) -> Fraction:
    """The nearest number with so many bits of fraction that is a multiple of `2**-tiny`."""
    units = abs(x.numerator) << tiny
    shift = max(0, (units // x.denominator).bit_length() - 1 - bits)
    up, rest = divmod(2 * units + (x.denominator << shift), x.denominator << shift + 1)
    nearest = (up if rest else up - up % 2) * (-1 if x.numerator < 0 else 1)
    return (
        Fraction(nearest, 1 << tiny - shift) if shift < tiny else Fraction(nearest << shift - tiny)
    )


class Step(NamedTuple):
    """One thing that is done to a value. None is a missing value."""

    name: Literal["double", "single", "add", "multiply", "divide", "replace", "indicator"]
    arguments: tuple[Value | None, ...] = ()

    def apply(self, x: Fraction | None) -> Fraction | None:
        """What it makes of a value."""
        if self.name == "indicator":
            return Fraction(x in self.arguments)
        if self.name == "replace":
            return self.arguments[1] if x == self.arguments[0] else x
        if x is None:
            return None
        if self.name not in ARITHMETIC:
            return rounded(x, 52, 1074) if self.name == "double" else rounded(x, 23, 149)
        c = self.arguments[0] or 0
        return x + c if self.name == "add" else x * c if self.name == "multiply" else x / c

    @property
    def special(self) -> tuple[Fraction | None, ...]:
        """The values that it treats unlike their neighbours."""
        return {"replace": self.arguments[:1], "indicator": self.arguments}.get(self.name, ())


def applied(steps: Iterable[Step], x: Fraction | None) -> Fraction | None:
    """What some steps make of a value."""
    for step in steps:
        x = step.apply(x)
    return x


class Input(Record):
    """How one of the model's columns is read, and which cells its library refuses."""

    column: Index
    categories: tuple[str, ...] | None = None
    """With these, a cell is its position among them, and any other cell is their number."""
    closed: StrictBool = False
    """Whether a cell must be one of the categories or, with none, a whole number."""
    complete: StrictBool = False
    """Whether no cell may be missing."""


class Feature(Record):
    """An input, after some steps."""

    input: Index
    steps: Annotated[tuple[Step, ...], Field(max_length=_MAX_STEPS)]

    @model_validator(mode="after")
    def _well_formed(self) -> Self:
        for name, arguments in self.steps:
            if len(arguments) != _ARGUMENTS.get(name, len(arguments)):
                raise InputError(f"{name} takes {_ARGUMENTS[name]} arguments")
            if name in ARITHMETIC and arguments[0] in (None, 0 if name == "divide" else None):
                raise InputError(f"it cannot {name} with {arguments[0]}")
        numbers = [step.arguments[0] or 0 for step in self.steps if step.name in ARITHMETIC]
        if sum((x.numerator * x.denominator).bit_length() for x in numbers) > _MAX_SCALING_BITS:
            raise too_large(f"{_MAX_SCALING_BITS:,} bits for the scaling of one feature")
        return self


class Test(NamedTuple):
    """The question at a node, and its answer for a missing value."""

    feature: Index
    comparison: Literal["<", "<="]
    threshold: Value
    missing: StrictBool

    def answer(self, x: Fraction | None) -> bool:
        """For a value of the feature."""
        if x is None:
            return self.missing
        return x < self.threshold if self.comparison == "<" else x <= self.threshold


class Tree(Record):
    """A part of the score of one class. An intercept is a tree of one leaf."""

    owner: Index
    nodes: list[Annotated[Test | Value, Field(union_mode="left_to_right")]]
    """A test is followed by its tree for yes, and then by its tree for no. A number is a leaf."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        depths = [0]
        for node in self.nodes:
            if not depths:
                raise InputError("a tree has nodes after its last leaf")
            if (depth := depths.pop()) > MAX_DEPTH:
                raise too_large(f"{MAX_DEPTH} levels in a tree")
            depths += [depth + 1] * 2 * isinstance(node, Test)
        if depths:
            raise InputError("a tree lacks some of its leaves")
        return self


class Weight(NamedTuple):
    """A part of the score of one class: a feature, times a number."""

    owner: Index
    feature: Index
    value: Value


def too_large(limit: str) -> InputError:
    """The refusal of a model that the kernel cannot evaluate in reasonable time and memory."""
    return InputError(
        f"The model is past the limit of {limit}. Give its predictions with --prediction instead."
    )


class Classifier(Record):
    """It predicts the first class with the highest score, the sum of its trees and weights."""

    classes: list[str]
    features: list[str] | None
    """The name of each column. Without names, the columns are taken in order."""
    width: Index
    """The number of columns."""
    inputs: list[Input]
    derived: list[Feature]
    trees: list[Tree]
    weights: list[Weight]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for count, limit, name in (
            (len(self.classes), MAX_CLASSES, "classes"),
            (max(self.width, len(self.inputs)), MAX_COLUMNS, "columns"),
            (len(self.terms), MAX_TERMS, "trees and weights"),
            (sum(len(tree.nodes) for tree in self.trees), MAX_NODES, "nodes"),
        ):
            if count > limit:
                raise too_large(f"{limit:,} {name}")
        for labels in self.classes, *(each.categories or () for each in self.inputs):
            if len(set(map(key, labels))) < len(labels):
                raise InputError("two of its classes or categories differ only in their spelling")
        if len(self.classes) < 2:
            raise InputError("it must have at least two classes")
        if self.features is not None and len(self.features) != self.width:
            raise InputError(f"it has {self.width} columns, and needs a name for each")
        tests = [node for tree in self.trees for node in tree.nodes if isinstance(node, Test)]
        asked = [each.feature for each in tests] + [each.feature for each in self.weights]
        for name, indexes, count in (
            ("column", [each.column for each in self.inputs], self.width),
            ("input", [each.input for each in self.derived], len(self.inputs)),
            ("feature", asked, len(self.derived)),
            ("class", [each.owner for each in self.terms], len(self.classes)),
        ):
            if max(indexes, default=-math.inf) >= count:
                raise InputError(f"it has no {name} {max(indexes)}")
        for weight in self.weights:
            if any(
                step.name in ("double", "single") for step in self.derived[weight.feature].steps
            ):
                raise InputError("a feature that has a weight must not be rounded")
        return self

    @property
    def terms(self) -> list[Tree | Weight]:
        """The parts of all the scores."""
        return [*self.trees, *self.weights]

    @property
    def used(self) -> list[int]:
        """The columns that its predictions depend on."""
        return sorted({each.column for each in self.inputs})

    def rule(self) -> object:
        """What two files of one model share, however they spell it."""
        parts = self.width, self.inputs, self.derived, self.trees, self.weights
        return list(map(key, self.classes)), parts
