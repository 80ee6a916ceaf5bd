"""Track-and-Stop, as a test that is told its rewards one at a time."""

import json
import math
from pathlib import Path
from typing import Literal, Self

import numpy as np

from formal.atomic import write_atomically
from formal.numerics._arguments import plain_numbers, probability, real, whole
from formal.numerics.chernoff import declared, proved_threshold, unproved_threshold
from formal.numerics.families import family_named
from formal.numerics.tracking import Targets, next_arm

_FORMAT, _VERSION = "formal.track-and-stop", 1
_MAX_ARMS = 10**6
_MAX_COUNT = 10**15
_MAX_TOTAL = 1e300


class TrackAndStop:
    """Finds the arm with the greatest mean, and is wrong with probability at most `delta`.

    Until `stopped`, `ask` for an arm, draw it and `tell` the reward. Then read `answer`. Arms are
    numbered from 0. Between equal best arms it will probably never stop, so set a budget.
    Gaussian arms need `sigma`, their known standard deviation. Too small a one voids the guarantee.

    `threshold="unproved"` takes the threshold of the paper's experiments. It stops sooner, but it
    has no guarantee, and it often names a winner among equal arms.
    """

    @plain_numbers
    def __init__(
        self,
        arms: int,
        delta: float,
        family: str = "bernoulli",
        sigma: float | None = None,
        *,
        threshold: Literal["proved", "unproved"] = "proved",
    ) -> None:
        if (arms := whole("arms", arms, least=2)) > _MAX_ARMS:
            raise ValueError(f"arms must be at most {_MAX_ARMS:,}, not {arms}")
        probability("delta", delta)
        if threshold not in ("proved", "unproved"):
            raise ValueError(f"threshold must be 'proved' or 'unproved', not {threshold!r}")
        if sigma is None and family == "gaussian":
            raise ValueError("gaussian arms need sigma, the known standard deviation of a reward")
        sigma = 1.0 if sigma is None else sigma
        self._targets = Targets(family, sigma)
        self._law = family_named(family, sigma)
        self._family = family
        self._settings = {
            "delta": float(delta),
            "family": family,
            "sigma": float(sigma),
            "threshold": threshold,
        }
        proved = proved_threshold(family, arms, delta)
        self._threshold = proved if threshold == "proved" else unproved_threshold(delta)
        self._counts, self._totals, self._means = [0] * arms, [0.0] * arms, [0.0] * arms
        self._answer: int | None = None

    @property
    def stopped(self) -> bool:
        """Whether the stopping rule has fired."""
        return self._answer is not None

    @property
    def answer(self) -> int | None:
        """The arm that it named on stopping, and None until then."""
        return self._answer

    @property
    def counts(self) -> list[int]:
        """How many rewards each arm has given."""
        return self._counts.copy()

    @property
    def totals(self) -> list[float]:
        """The sum of each arm's rewards."""
        return self._totals.copy()

    @property
    def draws(self) -> int:
        """How many rewards it has been told."""
        return sum(self._counts)

    def ask(self) -> int:
        """The arm to draw next. It stays the same until a reward is told."""
        self._require_running()
        return next_arm(self._counts, self._targets.weights(self._means))

    def tell(self, arm: int, reward: float) -> None:
        """Record a reward. The guarantee also holds if the arm is not the one asked for."""
        self._require_running()
        if type(arm) is not int or arm < 0:
            arm = whole("arm", arm, least=0)
        if arm >= len(self._counts):
            raise ValueError(f"arm must be from 0 to {len(self._counts) - 1}, not {arm}")
        if not isinstance(reward, float | int | np.bool_):
            real("reward", reward)
        if not (abs(reward) < math.inf and self._law.can_total(1, reward)):
            raise ValueError(f"{self._family} rewards are {self._law.rewards}, not {reward}")
        if abs(int(reward)) + abs(int(self._totals[arm])) > _MAX_TOTAL:
            raise ValueError(f"the total of arm {arm} is out of the range of floating point")
        self._record(arm, self._counts[arm] + 1, self._totals[arm] + float(reward))
        self._answer = declared(self._law, self._threshold, self._counts, self._means)

    def save(self, path: Path | str) -> None:
        """Write the state as JSON, so that a reader finds the old file or the whole new one."""
        state = {"format": _FORMAT, "version": _VERSION, **self._settings}
        tallies = {"counts": self._counts, "totals": self._totals}
        write_atomically(Path(path), json.dumps(state | tallies, indent=2) + "\n")

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Resume from a file that `save` wrote."""
        try:
            return cls._from_state(json.loads(Path(path).read_text("utf-8-sig")))
        except KeyError as error:
            raise ValueError(f"{path} cannot be resumed: it has no field {error}") from None
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{path} cannot be resumed: {error}") from None

    @classmethod
    def _from_state(cls, state: object) -> Self:
        if not isinstance(state, dict) or state.get("format") != _FORMAT:
            raise ValueError("it is no saved TrackAndStop")
        if state["version"] != _VERSION:
            raise ValueError(
                f"it has version {state['version']!r}, and this release reads version {_VERSION}"
            )
        counts, totals = state["counts"], state["totals"]
        if not (
            isinstance(counts, list) and isinstance(totals, list) and len(counts) == len(totals)
        ):
            raise ValueError("counts and totals must be lists of one length")
        test = cls(
            len(counts),
            state["delta"],
            state["family"],
            state["sigma"],
            threshold=state["threshold"],
        )
        for arm, (given, total) in enumerate(zip(counts, totals, strict=True)):
            count = whole("each count", given, least=0)
            real("each total", total)
            bounded = count <= _MAX_COUNT and abs(total) <= (_MAX_TOTAL if count else 0)
            if not (bounded and test._law.can_total(count, total)):
                raise ValueError(f"{count} {test._family} rewards cannot total {total}")
            test._record(arm, count, float(total))
        test._answer = declared(test._law, test._threshold, test._counts, test._means)
        return test

    def _record(self, arm: int, count: int, total: float) -> None:
        self._counts[arm], self._totals[arm] = count, total
        self._means[arm] = total / count if count else 0.0

    def _require_running(self) -> None:
        if self._answer is not None:
            raise ValueError(f"the test has stopped, with the answer {self._answer}")
