"""The stochastic quasi-Newton method of Byrd, Hansen, Nocedal and Singer, and its constants."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from formal.numerics._arguments import (
    Array,
    finite_array,
    nonnegative,
    plain_numbers,
    positive,
    whole,
    within_float_range,
)

Sample = TypeVar("Sample")


@dataclass(frozen=True)
class _Pair:
    s: Array
    y: Array
    curvature: float

    @classmethod
    def of(cls, s: Array, y: Array) -> "_Pair":
        # Scaling s and y alike changes no matrix, and this keeps their products in range.
        exponents = [math.frexp(np.abs(vector).max(initial=0))[1] for vector in (s, y)]
        s, y = np.ldexp([s, y], -(sum(exponents) // 2))
        return cls(s, y, float(s @ y))

    def require_curvature(self, name: str) -> None:
        if not self.s.any():
            raise ValueError(f"{name} has no positive curvature, since its step s is zero")
        if not self.curvature > 0:
            sign = "zero" if self.curvature == 0 else "negative"
            raise ValueError(f"{name} has no positive curvature: s . y is {sign}")

    @property
    def scale(self) -> float:
        """The multiple of the identity from which Algorithm 2 starts, if this pair is newest."""
        return float(self.curvature / (self.y @ self.y)) if self.curvature else 1.0


@plain_numbers
def inverse_hessian(s: ArrayLike, y: ArrayLike, memory: int) -> Array:
    """The matrix H_t of Algorithm 2, from the last `memory` pairs: one a row, oldest first."""
    memory = whole("memory", memory, least=1)
    steps, changes = finite_array("s", s, ndim=2), finite_array("y", y, ndim=2)
    if steps.shape != changes.shape:
        raise ValueError(f"the shapes disagree: s is {steps.shape} and y is {changes.shape}")
    if len(steps) == 0:
        raise ValueError("at least one pair is needed, but s and y have no rows")

    with within_float_range("the matrix of these pairs"):
        pairs = [*map(_Pair.of, steps, changes)]
        for j, pair in enumerate(pairs):
            pair.require_curvature(f"the pair in row {j}")
        h = pairs[-1].scale * np.eye(steps.shape[1])
        for pair in pairs[-memory:]:
            scaled = pair.s / pair.curvature
            h -= np.outer(scaled, pair.y @ h)
            h += np.outer(pair.s - h @ pair.y, scaled)
        return (h + h.T) / 2


def _two_loop(pairs: Sequence[_Pair], gradient: Array) -> Array:
    """H_t times the gradient, without forming H_t. A pair of curvature zero is skipped."""
    direction = gradient.copy()
    curved, shares = [pair for pair in pairs if pair.curvature], []
    for pair in reversed(curved):
        shares.append(pair.s @ direction / pair.curvature)
        direction -= shares[-1] * pair.y
    direction *= pairs[-1].scale
    for pair in curved:
        direction += (shares.pop() - pair.y @ direction / pair.curvature) * pair.s
    return direction


@plain_numbers
def uniform_samples(rng: np.random.Generator, count: int, size: int) -> Iterator[NDArray[np.int64]]:
    """Endless independent subsets of `range(count)`, uniform among those of the given size."""
    count, size = whole("count", count, least=1), whole("size", size, least=1)
    if size > count:
        raise ValueError(f"size must be at most count, but {size} > {count}")
    if count > np.iinfo(np.int64).max:
        raise ValueError("count must be below 2^63")
    if not hasattr(rng, "choice"):
        raise ValueError(f"rng must be a NumPy generator, not a {type(rng).__name__}")

    def draw() -> Iterator[NDArray[np.int64]]:
        while True:
            yield rng.choice(count, size, replace=False)

    return draw()


@plain_numbers
def iterates(
    gradient: Callable[[Sample, Array], ArrayLike],
    hessian_product: Callable[[Sample, Array, Array], ArrayLike],
    start: ArrayLike,
    *,
    beta: float,
    memory: int,
    period: int,
    gradient_samples: Iterable[Sample],
    hessian_samples: Iterable[Sample],
) -> Iterator[Array]:
    """The iterates w^1, w^2, ... of Algorithm 1, one step for each gradient sample.

    `gradient(sample, w)` is the minibatch gradient, and `hessian_product(sample, w, s)` is the
    subsampled Hessian at w times s. The step length is `beta / k`, and a pair is formed every
    `period` steps (the paper's L). Apart from these two calls, a step costs O(memory * n).

    This is the total form of the algorithm. A pair with s . y = 0, from a run that stands still or
    from a flat minibatch, takes its place in the memory and changes no matrix. While it is the
    newest, Algorithm 2 starts from the identity. Negative curvature raises a ValueError.
    """
    positive("beta", beta)
    beta = float(beta)
    memory, period = whole("memory", memory, least=1), whole("period", period, least=1)
    first = finite_array("start", start, ndim=1).copy()
    unused_samples = iter(hessian_samples)

    def vector(name: str, value: ArrayLike) -> Array:
        array = finite_array(name, value, ndim=1)
        if array.shape != first.shape:
            raise ValueError(f"the shapes disagree: {name} is {array.shape}, w is {first.shape}")
        return array

    def new_pair(t: int, average: Array, s: Array) -> _Pair:
        for sample in unused_samples:
            y = vector("the Hessian product", hessian_product(sample, average, s))
            pair = _Pair.of(s, y)
            if pair.curvature:
                pair.require_curvature(f"pair {t}")
            return pair
        raise ValueError(f"hessian_samples ran out at pair {t}")

    def run() -> Iterator[Array]:
        pairs: deque[_Pair] = deque(maxlen=min(memory, sys.maxsize))
        w, block, previous = first, np.zeros_like(first), None
        yield w.copy()
        for k, sample in enumerate(gradient_samples, start=1):
            if k > 1 and (k - 1) % period == 0:
                average, block = block / period, np.zeros_like(w)
                if previous is not None:
                    pairs.append(new_pair((k - 1) // period - 1, average, average - previous))
                previous = average
            block += w
            g = vector("the gradient", gradient(sample, w))
            w = w - beta / k * (_two_loop(pairs, g) if pairs else g)
            yield w.copy()

    return run()


def _require_ordered(low_name: str, low: float, high_name: str, high: float) -> None:
    positive(low_name, low)
    positive(high_name, high)
    if low > high:
        raise ValueError(f"{low_name} must be at most {high_name}, but {low} > {high}")


@plain_numbers
def eigenvalue_bounds(lam: float, Lam: float, memory: int) -> tuple[float, float]:
    """mu1 and mu2 of Lemma 3.1, for Hessians between `lam` and `Lam`, in any dimension."""
    _require_ordered("lam", lam, "Lam", Lam)
    memory = whole("memory", memory, least=1)
    ratio = Lam / lam
    # The sum of the first memory + 1 powers, and the next power, by doubling the number of terms.
    powers, power = 1.0, ratio
    for bit in f"{memory + 1:b}"[1:]:
        powers, power = powers * (1 + power), power * power
        if bit == "1":
            powers, power = powers + power, power * ratio
    return min(1 / 2, 1 / ((memory + 1) * Lam)), max(2.0, powers / lam)


@dataclass(frozen=True)
class RateConstants:
    """Constants Q for the bound E[F(w^k) - F(w*)] <= Q / k."""

    printed: float
    """The paper's Q, with which Theorem 3.2 is false."""
    corrected: float
    """Q_c, which repairs it."""
    sharp: float
    """The smaller constant that holds for Algorithm 1."""


@plain_numbers
def rate_constants(
    *, lam: float, Lam: float, mu1: float, mu2: float, beta: float, gamma: float, initial_gap: float
) -> RateConstants:
    """The constants of the rate. `gamma` squared bounds the second moment of the gradients."""
    _require_ordered("lam", lam, "Lam", Lam)
    _require_ordered("mu1", mu1, "mu2", mu2)
    positive("beta", beta)
    nonnegative("gamma", gamma)
    nonnegative("initial_gap", initial_gap)
    contraction = 2 * mu1 * lam * beta
    if contraction <= 1:
        raise ValueError(f"beta must exceed 1 / (2 mu1 lam) = {1 / (2 * mu1 * lam):g}, not {beta}")
    step = mu2 * beta * gamma
    noise = Lam * step * step / 2
    steady = noise / (contraction - 1)
    if math.isnan(steady):
        raise ValueError("the constants are out of the range of floating point")
    return RateConstants(
        printed=max(steady, initial_gap),
        corrected=max(steady, 2 * noise, initial_gap),
        sharp=max(steady, min(2 * noise, math.ceil(contraction) * gamma * gamma / (2 * lam))),
    )
