"""The true error rate of a fixed classifier, from held-out data: the exact binomial interval."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from formal.certify.binomial import MAX_TRIALS, PLACES, fuel, upper_endpoint
from formal.certify.certificate import THEOREM, Certificate, Record, docstring
from formal.certify.errors import InputError, Rejected, shown
from formal.certify.kernel import certified
from formal.certify.numbers import DECIMAL, Probability, Whole, lean_rat, percent, rounded
from formal.certify.table import Column, column_of, folded, listing, read_columns
from formal.lean.lake import OnProgress, no_progress


class RiskInputs(Record):
    """The counts, and the columns that they came from if they came from a file."""

    errors: Whole
    total: Whole
    confidence: Probability
    label: str | None = None
    prediction: str | None = None

    @model_validator(mode="after")
    def _counts(self) -> Self:
        if not 1 <= self.total <= MAX_TRIALS:
            raise InputError(f"total must be from 1 to {MAX_TRIALS:,}, not {shown(self.total)}")
        if not 0 <= self.errors <= self.total:
            raise InputError(f"errors must be from 0 to the total, not {shown(self.errors)}")
        return self


class RiskCertificate(Certificate):
    """`lower` and `upper` are a confidence interval for the true error rate."""

    kind: Literal["risk"] = "risk"
    inputs: RiskInputs
    folder = "Risk"

    def claim(self) -> str:
        given = self.inputs
        return (
            f"With {percent(given.confidence)} confidence, the true error rate is between "
            f"{self.lower} and {self.upper}, from {given.errors} errors in {given.total} examples."
        )

    def assumes(self) -> list[str]:
        return [
            "The examples are independent draws from the distribution that you care about.",
            "The classifier, the number of examples and the confidence were fixed without seeing "
            "these examples.",
        ]

    def notes(self) -> list[str]:
        notes = [
            "The confidence belongs to the method: intervals made this way hold the true rate in "
            f"at least {percent(self.inputs.confidence)} of samples."
        ]
        lower, upper = Fraction(self.lower), Fraction(self.upper)
        if lower <= 0 and upper >= 1:
            notes.append("This interval is empty of content: every rate lies in it.")
        elif lower <= Fraction(1, 2) <= upper:
            notes.append("This interval holds 0.5, the error rate of a coin toss on two classes.")
        return notes

    def lean_declarations(self) -> str:
        given = self.inputs
        counts = f"(errors := {given.errors}) (total := {given.total})"
        meaning = (
            f"{self.claim()} `Risk.Claim` says that these ends pass the exact binomial test, and "
            "that with this confidence all ends that pass it enclose `risk P f`."
        )
        return f"""{docstring(meaning)}
theorem {THEOREM} : Risk.Claim ℝ {counts} (confidence := {lean_rat(given.confidence)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) :=
  Risk.sound (fuel := {fuel(given.total, given.errors, _tail(given))}) (by decide +kernel)"""

    def compare(self, data: Path) -> None:
        given = self.inputs
        if given.label is None or given.prediction is None:
            raise InputError("This certificate was made from counts, so it names no columns.")
        errors, total = _count(*read_columns(data, [given.label, given.prediction]))
        if (errors, total) != (given.errors, given.total):
            raise Rejected(
                f"The data differ: {data} has {errors} errors in {total} rows, and the certificate "
                f"has {given.errors} in {given.total}."
            )


def risk(
    labels: Iterable[object] | None = None,
    predictions: Iterable[object] | None = None,
    *,
    errors: int | None = None,
    total: int | None = None,
    confidence: float | str = 0.95,
    progress: OnProgress = no_progress,
) -> RiskCertificate:
    """Certify the error rate, from held-out labels and predictions, or from their two counts."""
    if labels is not None and predictions is not None and errors is None and total is None:
        errors, total = _count(column_of("labels", labels), column_of("predictions", predictions))
    elif labels is not None or predictions is not None or errors is None or total is None:
        raise InputError("Give either labels and predictions, or errors and total.")
    inputs = RiskInputs.of(errors=errors, total=total, confidence=confidence)
    return certified(search(inputs), progress)


def inputs_from_file(path: Path, label: str, prediction: str, confidence: str) -> RiskInputs:
    """Count the errors in a CSV file."""
    truth, guess = read_columns(path, [label, prediction])
    errors, total = _count(truth, guess)
    return RiskInputs.of(
        errors=errors, total=total, confidence=confidence, label=truth.name, prediction=guess.name
    )


def search(inputs: RiskInputs) -> RiskCertificate:
    """The narrowest interval that the checker should accept. Nothing has checked it yet."""
    n, k, tail = inputs.total, inputs.errors, _tail(inputs)
    return RiskCertificate.of(
        lower=rounded(1 - upper_endpoint(n, n - k, tail), PLACES, up=False),
        upper=rounded(upper_endpoint(n, k, tail), PLACES, up=True),
        inputs=inputs,
    )


def _tail(inputs: RiskInputs) -> Fraction:
    return (1 - Fraction(inputs.confidence)) / 2


def _count(labels: Column, predictions: Column) -> tuple[int, int]:
    truth, guess = labels.labels(), predictions.labels()
    if len(truth) != len(guess):
        raise InputError(f"There are {len(truth)} labels and {len(guess)} predictions.")
    known, guessed = set(truth), set(guess)
    if len({folded(each) for each in known | guessed}) < len(known | guessed):
        _refuse_clash(known | guessed)
    unknown = sorted(guessed - known)
    scores = [each for each in unknown if DECIMAL.fullmatch(each) and "." in each]
    recoded = {frozenset(known), frozenset(guessed)} == {
        frozenset({"0", "1"}),
        frozenset({"-1", "1"}),
    }
    if scores or recoded or (not known & guessed and len(known | guessed) > 2):
        raise InputError(
            f"The predictions hold {listing(unknown)}, and the labels are {listing(sorted(known))}"
            ". Give predicted labels, not scores, and spell them as the labels are."
        )
    return sum(a != b for a, b in zip(truth, guess, strict=True)), len(truth)


def _refuse_clash(names: set[str]) -> None:
    first: dict[str, str] = {}
    for name in sorted(names):
        if (other := first.setdefault(folded(name), name)) != name:
            raise InputError(
                f"The labels {shown(other)} and {shown(name)} differ in case alone, so they may "
                "be one class or two. Spell them alike, or rename one."
            )
