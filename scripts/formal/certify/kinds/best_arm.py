"""Whether an A/B test may stop, and with which winner: Chernoff's rule on counts and totals."""

import textwrap
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import StrictInt, StrictStr, model_validator

from formal.certify.certificate import THEOREM, Certificate, docstring
from formal.certify.duel import BITS, ROOM, Duel
from formal.certify.errors import InputError, Rejected, shown
from formal.certify.kernel import certified
from formal.certify.numbers import MAX_DIGITS, NumberLike, canonical, lean_rat, percent, rounded
from formal.certify.table import column_of
from formal.certify.tallies import Tallies, from_counts, from_file, from_rows
from formal.lean.lake import OnProgress, no_progress
from formal.numerics.forecast import further_draws

_PLACES = 6
_STRICT = ("bernoulli", "gaussian")
"""The families whose threshold also bounds the chance of a winner among equal arms by delta."""


class BestArmCertificate(Certificate):
    """`best` is the arm that the rule declares, or None.

    `lower` and `upper` enclose the statistic of the leading arm against its closest rival.
    """

    kind: Literal["best-arm"] = "best-arm"
    best: StrictInt | StrictStr | None
    inputs: Tallies
    folder = "BestArm"

    @model_validator(mode="after")
    def _best(self) -> Self:
        if self.best is not None and self.best not in _names(self.inputs):
            raise InputError(f"best is {shown(self.best)}, which is none of the arms")
        return self

    def claim(self) -> str:
        given, duel = self.inputs, Duel.of(self.inputs)
        level = percent(given.confidence)
        if self.best is None:
            verdict = (
                f"At {level} confidence the stopping rule has not fired on these counts: "
                "no arm is named yet."
            )
        else:
            winner = given.name(_names(given).index(self.best))
            finding = (
                f"{winner} is the best: it has the greatest true mean."
                if given.family in _STRICT
                else f"{winner} is the best: no arm has a greater true mean."
            )
            verdict = f"With {level} confidence, {finding}"
        if duel.threshold is None:
            return (
                f"{verdict} There is no trial of {given.name(duel.rival)}, so its statistic is "
                f"between {self.lower} and {self.upper}."
            )
        return (
            f"{verdict} The statistic of {given.name(duel.leader)} against "
            f"{given.name(duel.rival)} is between {self.lower} and {self.upper}, and the threshold "
            f"to pass is {_bar(duel)}, to within 0.000001."
        )

    def assumes(self) -> list[str]:
        given = self.inputs
        spread = f" with the standard deviation {given.sigma}" if given.sigma else ""
        tallies = "; ".join(
            f"{given.name(arm)}, {total} in {count}"
            for arm, (total, count) in enumerate(zip(given.totals, given.counts, strict=True))
        )
        return [
            f"Each reward is a fresh draw from its arm's {given.family} law{spread}, which does "
            "not change over time.",
            f"These {len(given.counts)} arms are all the arms. They and the confidence were fixed "
            "before the first trial, and no trial since then is left out.",
            f"The sums of the rewards and the numbers of trials are: {tallies}.",
        ]

    def notes(self) -> list[str]:
        given = self.inputs
        notes = [
            "The confidence belongs to the method, however often you look and however you split "
            f"the trials: in at least {percent(given.confidence)} of tests it never names a wrong "
            "arm."
        ]
        if self.best is None:
            return [
                *self._advice_in_words(),
                "This does not show that the arms are equal. If they are, the test will probably "
                "never end, so set a budget.",
                *notes,
            ]
        if given.family not in _STRICT:
            notes.append(
                "The arm may be tied for best. The chance of ever naming an arm that is not "
                "strictly the best is at most K / (K - 1) times 1 - confidence, for K arms."
            )
        return [*notes, "It does not say by how much. The winner's average tends to flatter it."]

    def next_shares(self) -> list[str] | None:
        """How to split the next trials, if no arm is declared. The kernel does not check it."""
        if self.best is not None:
            return None
        counts = self.inputs.counts
        draws = _forecast(self.inputs) or [int(n == 0 or 0 not in counts) for n in counts]
        return [canonical(round(each / sum(draws), 3)) for each in draws]

    def estimated_trials(self) -> int | None:
        """How many more would do if the averages stayed. The kernel does not check it."""
        draws = None if self.best is not None else _forecast(self.inputs)
        return int(float(f"{sum(draws):.2g}")) if draws else None

    def _advice_in_words(self) -> list[str]:
        given, more = self.inputs, self.estimated_trials()
        shares = enumerate(self.next_shares() or [])
        split = ", ".join(f"{percent(share)} to {given.name(arm)}" for arm, share in shares)
        if more:
            estimate = (
                f"An estimate, not checked: about {more:,} more trials, if the averages stay as "
                "they are. It can be far off, most of all when they are close."
            )
        elif 0 in given.counts:
            estimate = "There is no estimate of the trials needed until every arm has been tried."
        else:
            estimate = (
                "There is no estimate of the trials needed: the best averages tie, or are too "
                "close or too extreme for one."
            )
        return [
            f"Advice, not checked: of the next trials, give {split}. Then look again.",
            estimate,
        ]

    def words(self) -> dict[str, Any]:
        advice = {"next_shares": self.next_shares(), "estimated_trials": self.estimated_trials()}
        return super().words() | advice

    def lean_declarations(self) -> str:
        given, duel = self.inputs, Duel.of(self.inputs)
        family = f"(.gaussian {lean_rat(given.sigma)})" if given.sigma else f".{given.family}"
        arms = ",\n".join(
            f"⟨{count}, {lean_rat(total)}⟩"
            for count, total in zip(given.counts, given.totals, strict=True)
        )

        def arm(position: int) -> str:
            return f"⟨{position}, by decide +kernel⟩"

        best = "none" if self.best is None else f"some {arm(_names(given).index(self.best))}"
        meaning = (
            "On these tallies Chernoff's rule declares the arm `best` and no other, or none. Under "
            "every strategy it ever declares a wrong arm with probability at most `1 - confidence`."
        )
        return f"""{docstring("Each arm's number of rewards, and their sum.")}
def arms : List BestArm.Tally := [
{textwrap.indent(arms, "  ")}]

{docstring(meaning)}
theorem {THEOREM} : BestArm.Claim ℝ {family} arms (confidence := {lean_rat(given.confidence)})
    (best := {best}) (leader := {arm(duel.leader)}) (rival := {arm(duel.rival)})
    (lower := {lean_rat(self.lower)}) (upper := {lean_rat(self.upper)}) (bar := {_bar(duel)}) :=
  BestArm.sound ℝ (bits := {BITS}) (by decide +kernel)"""

    def compare(self, data: Path) -> None:
        given = self.inputs
        if given.arm is None or given.reward is None:
            raise InputError("This certificate was not made from a file, so it names no columns.")
        # Any number is a Gaussian reward, so a file of other rewards differs and is not unusable.
        settings = {"sigma": 1, "confidence": given.confidence}
        found = from_file(data, given.arm, given.reward, "gaussian", **settings)
        for field in ("labels", "counts", "totals"):
            if getattr(found, field) != getattr(given, field):
                raise Rejected(f"The data differ: the arms of {data} have other {field}.")
        try:
            from_file(
                data, given.arm, given.reward, given.family, **settings | {"sigma": given.sigma}
            )
        except InputError as error:
            raise Rejected(f"The data differ: {error}") from None


def best_arm(
    arms: Iterable[object] | None = None,
    rewards: Iterable[NumberLike] | None = None,
    *,
    successes: Iterable[NumberLike] | None = None,
    trials: Iterable[NumberLike] | None = None,
    family: str = "bernoulli",
    sigma: NumberLike | None = None,
    confidence: float | str = 0.95,
    progress: OnProgress = no_progress,
) -> BestArmCertificate:
    """Certify the rule's verdict, from each trial's arm and reward, or from each arm's two sums.

    `successes` are the totals of the rewards, in every family. `sigma` is the known standard
    deviation of Gaussian rewards, and is 1 if it is left out.
    """
    settings = {"sigma": sigma, "confidence": confidence}
    if arms is not None and rewards is not None and successes is None and trials is None:
        inputs = from_rows(
            column_of("arms", arms), column_of("rewards", rewards), family, **settings
        )
    elif arms is None and rewards is None and successes is not None and trials is not None:
        inputs = from_counts(successes, trials, family, **settings)
    else:
        raise InputError("Give either arms and rewards, or successes and trials.")
    return certified(search(inputs), progress)


def search(inputs: Tallies) -> BestArmCertificate:
    """The verdict that the checker should accept. Nothing has checked it yet."""
    duel = Duel.of(inputs)
    z, threshold = duel.statistic, duel.threshold
    if z >= 10 ** (MAX_DIGITS - _PLACES - 1):
        raise InputError(f"The statistic is past the limit of {MAX_DIGITS} digits. Is sigma right?")
    if threshold is not None and abs(z - threshold) < ROOM:
        raise InputError(
            "The statistic equals the threshold to 30 places, so interval arithmetic cannot say "
            "which is larger. Go on, and look again after one more trial."
        )
    averages = inputs.averages()
    exact = threshold is None or averages[duel.leader] == averages[duel.rival]
    room = 0 if exact else ROOM * (1 + z)
    return BestArmCertificate.of(
        lower=rounded(z - room, _PLACES, up=False),
        upper=rounded(z + room, _PLACES, up=True),
        best=_names(inputs)[duel.leader] if threshold is not None and z > threshold else None,
        inputs=inputs,
    )


def _names(tallies: Tallies) -> list[int | str]:
    return [*(tallies.labels or range(len(tallies.counts)))]


def _bar(duel: Duel) -> str:
    return rounded((duel.threshold or 0) + Fraction(1, 2 * 10**_PLACES), _PLACES, up=False)


def _forecast(tallies: Tallies) -> list[int] | None:
    """The further draws of each arm, unless floating point finds no positive number of them."""
    if 0 not in tallies.counts:
        with suppress(ValueError, ArithmeticError):
            means, delta = (
                [*map(float, tallies.averages())],
                float(1 - Fraction(tallies.confidence)),
            )
            sigma = float(tallies.sigma or 1)
            draws = further_draws(tallies.counts, means, delta, tallies.family, sigma)
            return draws if draws and any(draws) else None
    return None
