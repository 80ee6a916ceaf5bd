"""Whether a bandit may stop, and with which winner: Chernoff's rule on counts and totals."""

import textwrap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Literal, Self

from pydantic import StrictInt, StrictStr, model_validator

from formal.certify.certificate import Bounded
from formal.certify.kinds.best_arm.duel import BITS, ROOM, Duel
from formal.certify.kinds.best_arm.tallies import Tallies, TallyOptions, tally
from formal.certify.making import make
from formal.certify.options import CONFIDENCE
from formal.certify.source import Cells, Source
from formal.certify.terms import THEOREM, docstring, lean_rat, rounded
from formal.certify.words import Assumption, Line, Status, named, percent
from formal.data.decimals import MAX_DIGITS, NumberLike
from formal.data.errors import InputError, shown
from formal.data.record import Number, Record, Whole
from formal.lean.lake import OnProgress, no_progress
from formal.numerics.forecast import further_draws

_PLACES = 6
_STRICT = ("bernoulli", "gaussian")
"""The families whose threshold also bounds the chance of a winner among equal arms by delta."""


class BestArmCertificate(Bounded):
    """Whether a bandit may stop, and which arm won, by the rule of Garivier and Kaufmann.

    `best` is the arm that the rule declares, or None. `lower` and `upper` enclose the statistic of
    the leading arm against its closest rival. The kernel does not check the advice.
    """

    class Options(TallyOptions):
        pass

    class Inputs(Tallies, Options):
        pass

    class Choices(Record):
        leader: Whole
        rival: Whole
        threshold: Number

    kind: Literal["best-arm"] = "best-arm"
    inputs: Inputs
    best: StrictInt | StrictStr | None
    next_shares: list[Number] | None
    """Until there is a winner, how to split the next trials."""
    estimated_trials: Whole | None
    """Until then, how many more would do if the averages stayed as they are."""
    choices: Choices
    columns = ("arm", "reward")

    @model_validator(mode="after")
    def _arms(self) -> Self:
        names = _names(self.inputs)
        if self.best is not None and self.best not in names:
            raise InputError(f"best is {shown(self.best)}, which is none of the arms")
        if not {self.choices.leader, self.choices.rival} <= set(range(len(names))):
            raise InputError("the leader and the rival must be positions of arms")
        if len(self.next_shares or names) != len(names):
            raise InputError("next_shares must have a share for each arm")
        return self

    @classmethod
    def summarise(cls, options: Options, source: Source) -> Mapping[str, object]:
        return tally(options, source)

    @classmethod
    def search(cls, inputs: Inputs, cells: Cells) -> Mapping[str, object]:
        duel = Duel.of(inputs)
        z, threshold = duel.statistic, duel.threshold
        if z >= 10 ** (MAX_DIGITS - _PLACES - 1):
            raise InputError(
                f"The statistic is past the limit of {MAX_DIGITS} digits. Is sigma right?"
            )
        if threshold is not None and abs(z - threshold) < ROOM:
            raise InputError(
                "The statistic equals the threshold to 30 places, so interval arithmetic cannot "
                "say which is larger. Go on, and look again after one more trial."
            )
        averages, fired = inputs.averages(), threshold is not None and z > threshold
        exact = threshold is None or averages[duel.leader] == averages[duel.rival]
        room = 0 if exact else ROOM * (1 + z)
        bar = rounded((threshold or 0) + Fraction(1, 2 * 10**_PLACES), _PLACES, up=False)
        shares, more = (None, None) if fired else _advice(inputs)
        return {
            "lower": rounded(z - room, _PLACES, up=False),
            "upper": rounded(z + room, _PLACES, up=True),
            "best": _names(inputs)[duel.leader] if fired else None,
            "next_shares": shares,
            "estimated_trials": more,
            "choices": cls.Choices(leader=duel.leader, rival=duel.rival, threshold=bar),
        }

    def lean_declarations(self) -> str:
        given, duel = self.inputs, self.choices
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
theorem {THEOREM} : BestArm.Claim ℝ {given.lean_family()} arms
    (confidence := {lean_rat(given.confidence)}) (best := {best})
    (leader := {arm(duel.leader)}) (rival := {arm(duel.rival)}) (lower := {lean_rat(self.lower)})
    (upper := {lean_rat(self.upper)}) (bar := {lean_rat(duel.threshold)}) :=
  BestArm.sound ℝ (bits := {BITS}) (by decide +kernel)"""

    def claim(self) -> str:
        given, duel = self.inputs, self.choices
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
        statistic = (
            f"{verdict} The statistic of {given.name(duel.leader)} against "
            f"{given.name(duel.rival)} is between {self.lower} and {self.upper}"
        )
        if not (given.counts[duel.leader] and given.counts[duel.rival]):
            return f"{statistic}, as one of them has no trial."
        return f"{statistic}, and the threshold to pass is {duel.threshold}, to within 0.000001."

    def assumptions(self) -> list[Assumption]:
        given = self.inputs
        spread = f" with the standard deviation {given.sigma}" if given.sigma else ""
        means = "" if given.sigma else f" Each arm's true mean is {given.law.means}."
        return [
            Assumption(
                f"Each reward is a fresh draw from its arm's {given.family} distribution{spread}, "
                f"which does not change over time.{means}",
                "No user is counted twice, and the variants and their audience stay the same.",
            ),
            Assumption(
                f"These {len(given.counts)} arms are all the arms. They and the confidence were "
                "fixed before the first trial, and no trial since then is left out.",
                "No variant was added or dropped, and the data go back to the start of the test.",
            ),
        ]

    def notes(self) -> list[str]:
        given = self.inputs
        notes = [
            "The confidence belongs to the method, however often you look and however you split "
            f"the trials: in at least {percent(given.confidence)} of tests it never names a wrong "
            "arm.",
            "For an A/B test, `formal certify experiment` also bounds the lift, and usually "
            "decides with fewer trials.",
        ]
        if self.best is None:
            equal = (
                "This does not show that the arms are equal. If they are, the test will probably "
                "never end, so set a budget."
            )
            return [*self._advice_in_words(), equal, *notes]
        if given.family not in _STRICT:
            notes.append(
                "The arm may be tied for best. The chance of ever naming an arm that is not "
                "strictly the best is at most K / (K - 1) times 1 - confidence, for K arms."
            )
        return ["It does not say by how much. The winner's average tends to flatter it.", *notes]

    def _advice_in_words(self) -> list[str]:
        given, shares = self.inputs, enumerate(self.next_shares or [])
        split = ", ".join(f"{percent(share)} to {given.name(arm)}" for arm, share in shares)
        if self.estimated_trials:
            estimate = (
                f"An estimate, not checked: about {self.estimated_trials:,} more trials, if the "
                "averages stay as they are. It can be far off, most of all when they are close."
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

    def status(self) -> Status:
        return "undecided" if self.best is None else "shown"

    def headline(self) -> str:
        given, averages = self.inputs, self.inputs.averages()
        if 0 in given.counts:
            return f"No winner yet: {self._arm(given.counts.index(0))} has not been tried."
        first, second, *_ = sorted(range(len(averages)), key=lambda arm: -averages[arm])
        ahead, behind = (self.lines()[arm].cells()[0] for arm in (first, second))
        if self.best is not None:
            level = percent(given.confidence)
            return (
                f"The winner is {self._arm(first)}, with {level} confidence: {ahead} to {behind}."
            )
        if averages[first] == averages[second]:
            return f"No winner yet: {self._arm(first)} and {self._arm(second)} tie at {ahead}."
        return f"No winner yet: {self._arm(first)} leads, {ahead} to {behind}."

    def lines(self) -> list[Line]:
        given, rates = self.inputs, self.inputs.family == "bernoulli"
        arms = zip(_names(given), given.counts, given.averages(), strict=True)
        return [
            Line(
                "Success rate" if rates else "Average reward",
                f"{self._arm(arm)}, {count:,} trials",
                average if count else None,
                unit="share" if rates else "number",
                verdict="best" if name == self.best else "",
            )
            for arm, (name, count, average) in enumerate(arms)
        ]

    def _arm(self, arm: int) -> str:
        return named(self.inputs.labels[arm]) if self.inputs.labels else f"arm {arm}"


def best_arm(
    arms: Iterable[object] | None = None,
    rewards: Iterable[NumberLike] | None = None,
    *,
    successes: Iterable[NumberLike] | None = None,
    trials: Iterable[NumberLike] | None = None,
    family: str = "bernoulli",
    sigma: NumberLike | None = None,
    confidence: NumberLike = CONFIDENCE,
    literal: Iterable[object] = (),
    progress: OnProgress = no_progress,
) -> BestArmCertificate:
    """Certify the rule's verdict, from each trial's arm and reward, or from each arm's two sums.

    `successes` are the totals of the rewards, in every family. Gaussian rewards need `sigma`, their
    known standard deviation.
    """
    return make(
        BestArmCertificate,
        {"arm": arms, "reward": rewards},
        totals=successes,
        counts=trials,
        family=family,
        sigma=sigma,
        confidence=confidence,
        literal=literal,
        progress=progress,
    )


def _names(tallies: Tallies) -> list[int | str]:
    return [*(tallies.labels or range(len(tallies.counts)))]


def _advice(tallies: Tallies) -> tuple[list[float], int | None]:
    """The shares of the next trials, and their number if floating point finds one."""
    counts, draws = tallies.counts, None
    if 0 not in counts:
        with suppress(ValueError, ArithmeticError):
            means, delta = (
                [*map(float, tallies.averages())],
                float(1 - Fraction(tallies.confidence)),
            )
            draws = further_draws(counts, means, delta, tallies.family, float(tallies.sigma or 1))
    more = int(float(f"{sum(draws):.2g}")) if draws and any(draws) else None
    draws = draws if draws and more else [int(n == 0 or 0 not in counts) for n in counts]
    return [round(each / sum(draws), 3) for each in draws], more
