"""A classifier in the making: features that say where they come from, and sums of terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple, Self

from formal.data.column import cell
from formal.data.decimals import canonical
from formal.data.errors import InputError, shown
from formal.data.labels import key
from formal.data.models.classifier import (
    ARITHMETIC,
    Classifier,
    Feature,
    Input,
    Step,
    Test,
    Tree,
    Weight,
    applied,
)

_PART_LEAVES = 256


def is_missing(value: object) -> bool:
    """Whether it is None, NaN or pandas' own missing value."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>", "NaT"))


def plain(value: Any) -> Any:
    """A library's value as None, an exact number or a text."""
    if is_missing(value):
        return None
    value = value.item() if hasattr(value, "item") else value
    return Fraction(value) if isinstance(value, int | float) else cell(value)


def _category(value: Fraction | str) -> str:
    if isinstance(value, str):
        return value
    return canonical(value.numerator if value.denominator == 1 else float(value))


@dataclass(frozen=True)
class Derived:
    """A column of the user's, and what has been done to it so far."""

    source: Input
    steps: tuple[Step, ...] = ()
    """Until `coded` gives the column its categories, a `replace` may hold texts."""

    @classmethod
    def columns(cls, count: int) -> list[Self]:
        """So many columns, as they are."""
        return [cls(Input(column=j)) for j in range(count)]

    def then(self, name: Any, *arguments: Any) -> Self:
        """With one more step."""
        return replace(self, steps=(*self.steps, Step(name, arguments)))

    def scaled(self, part: str, number: Fraction) -> Self:
        """After one of the parts of a `Scaler`."""
        name, number = ("add", -number) if part == "subtract" else (part, number)
        return self if number == (name != "add") else self.then(name, number)

    def requiring(self, **demands: bool) -> Self:
        """With `closed` or `complete` set."""
        return replace(self, source=self.source.model_copy(update=demands))

    @property
    def is_raw(self) -> bool:
        """Whether nothing but imputation has been done to it."""
        return self.source.categories is None and all(s.name == "replace" for s in self.steps)

    def coded(self, categories: Sequence[Any]) -> tuple[Self, list[Fraction | None]]:
        """As a categorical feature, with the value that it then has for each of the categories."""
        values = list(map(plain, categories))
        if not self.is_raw:
            return self, values
        replaced = [step.arguments[0] for step in self.steps]
        known = dict.fromkeys(_category(each) for each in values + replaced if each is not None)
        places = {key(each): k for k, each in enumerate(known)}

        def code(value: Any) -> Fraction | None:
            return (
                None if value is None else Fraction(places.get(key(_category(value)), len(known)))
            )

        source = Input(column=self.source.column, categories=tuple(known))
        steps = tuple(Step("replace", tuple(map(code, step.arguments))) for step in self.steps)
        return replace(self, source=source, steps=steps), list(map(code, values))

    @property
    def unknown(self) -> Fraction:
        """What `coded` gives a cell that is none of the categories."""
        return Fraction(len(self.source.categories or ()))

    def numeric(self) -> Self:
        """The same, or a refusal if it holds a text that no encoder has made a number."""
        if texts := [a for step in self.steps for a in step.arguments if isinstance(a, str)]:
            raise InputError(f"the text {shown(texts[0])} reaches the classifier with no encoder")
        return self

    def complete(self) -> Self:
        """For a step that takes no missing value."""
        lacking = applied(self.numeric().steps, None) is None
        return self.requiring(complete=True) if lacking else self

    def in_floats(self, *, single: bool) -> Self:
        """As a library computes it: in `float64`, and then perhaps rounded to `float32`."""
        inexact = self.numeric().source.categories is None
        steps = [Step("double")] * inexact
        for step in self.steps:
            steps += [step, Step("double")] if step.name in ARITHMETIC else [step]
            new = step.arguments[-1] if step.name == "replace" else None
            inexact = step.name != "indicator" and (
                inexact or step.name in ARITHMETIC or (new is not None and new.denominator > 1)
            )
        return replace(self, steps=(*steps, *[Step("single")] * (single and inexact)))


class Split(NamedTuple):
    """A `Test` whose feature has no number yet."""

    feature: Derived
    comparison: Literal["<", "<="]
    threshold: Fraction
    missing: bool


Nodes = list[Split | Fraction]


@dataclass
class Score:
    """A sum of trees and of weighted features."""

    intercept: Fraction = Fraction(0)
    trees: list[Nodes] = field(default_factory=list)
    weights: list[tuple[Derived, Fraction]] = field(default_factory=list)


@dataclass
class Fit:
    """The last estimator of a pipeline."""

    scores: list[Score]
    """One for each class or, with two classes, that of the second less that of the first."""
    slope: float | None = None
    """The probability of the second of two classes is the logistic of this times that score."""
    ties_to_second: bool = False


def _parts(tree: Nodes) -> Iterator[Nodes]:
    """A large tree as a sum of small ones, each with some of its leaves and `0` for the others.

    The kernel checks a tree in one piece, so this bounds its memory.
    """
    ends = [0] * len(tree)  # of the subtree at each node
    for k in reversed(range(len(tree))):
        ends[k] = ends[ends[k + 1]] if isinstance(tree[k], Split) else k + 1
    leaves = [k for k, node in enumerate(tree) if not isinstance(node, Split)]
    for start in range(0, len(leaves), _PART_LEAVES):
        kept, part, k = leaves[start : start + _PART_LEAVES], Nodes(), 0
        while k < len(tree):
            outside = ends[k] <= kept[0] or k > kept[-1]
            part.append(Fraction(0) if outside else tree[k])
            k = ends[k] if outside else k + 1
        yield part


def assembled(
    fit: Fit, classes: Sequence[Any], names: Sequence[str] | None, width: int
) -> Classifier:
    """The classifier, in which each distinct input and feature is listed once."""
    scores, labels = fit.scores, list(map(cell, classes))
    if len(scores) == 1:
        scores = [Score(), *scores]
        if fit.ties_to_second:
            scores, labels = scores[::-1], labels[::-1]
    if len(scores) != len(labels):
        raise InputError(f"it has {len(fit.scores)} scores for {len(labels)} classes")
    features: dict[Derived, int] = {}
    inputs: dict[Input, int] = {}

    def number(feature: Derived) -> int:
        return features.setdefault(feature, len(features))

    trees, weights = [], []
    for owner, score in enumerate(scores):
        whole = [Nodes([score.intercept])] * bool(score.intercept) + score.trees
        for nodes in (part for tree in whole for part in _parts(tree)):
            own = [Test(number(n.feature), *n[1:]) if isinstance(n, Split) else n for n in nodes]
            trees.append(Tree.of(owner=owner, nodes=own))
        weights += [Weight(owner, number(f), weight) for f, weight in score.weights if weight]
    if not features:
        raise InputError("it uses none of its columns, so it always predicts one class")
    derived = [
        Feature.of(input=inputs.setdefault(each.source, len(inputs)), steps=each.steps)
        for each in features
    ]
    return Classifier.of(
        classes=labels,
        features=None if names is None else list(map(str, names)),
        width=int(width),
        inputs=list(inputs),
        derived=derived,
        trees=trees,
        weights=weights,
    )
