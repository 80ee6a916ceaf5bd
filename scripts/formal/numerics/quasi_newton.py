"""The stochastic quasi-Newton method of Byrd, Hansen, Nocedal and Singer, and its constants."""

import math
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
    def of(cls, s: Array, y: Array, name: str) -> "_Pair":
        if not s.any():
            raise ValueError(f"{name} has no positive curvature, since its step s is zero")
        # Scaling s and y alike changes no matrix, and this keeps their products in range.
        exponents = [math.frexp(np.abs(vector).max())[1] for vector in (s, y)]
        s, y = np.ldexp([s, y], -(sum(exponents) // 2))
        curvature = float(s @ y)
        if not curvature > 0:
            sign = "zero" if curvature == 0 else "negative"
            raise ValueError(f"{name} has no positive curvature: s . y is {sign}")
        return cls(s, y, curvature)

    @property
    def scale(self) -> float:
        """The multiple of the identity from which Algorithm 2 starts, if this pair is newest."""
        return float(self.curvature / (self.y @ self.y))


def inverse_hessian(s: ArrayLike, y: ArrayLike, memory: int) -> Array:
    """The matrix H_t of Algorithm 2, from the last `memory` pairs: one a row, oldest first."""
    memory = whole("memory", memory, least=1)
    steps, changes = finite_array("s", s, ndim=2), finite_array("y", y, ndim=2)
    if steps.shape != changes.shape:
        raise ValueError(f"the shapes disagree: s is {steps.shape} and y is {changes.shape}")
    if len(steps) == 0:
        raise ValueError("at least one pair is needed, but s and y have no rows")
    pairs = [_Pair.of(steps[j], changes[j], f"the pair in row {j}") for j in range(len(steps))]

    with within_float_range("the matrix of these pairs"):
        h = pairs[-1].scale * np.eye(steps.shape[1])
        for pair in pairs[-memory:]:
            scaled = pair.s / pair.curvature
            h -= np.outer(scaled, pair.y @ h)
            h += np.outer(pair.s - h @ pair.y, scaled)
        return (h + h.T) / 2


def _two_loop(pairs: Sequence[_Pair], gradient: Array) -> Array:
    """H_t times the gradient, without forming H_t."""
    direction = gradient.copy()
    shares = []
    for pair in reversed(pairs):
        shares.append(pair.s @ direction / pair.curvature)
        direction -= shares[-1] * pair.y
    direction *= pairs[-1].scale
    for pair in pairs:
        direction += (shares.pop() - pair.y @ direction / pair.curvature) * pair.s
    return direction


def uniform_samples(rng: np.random.Generator, count: int, size: int) -> Iterator[NDArray[np.int64]]:
    """Endless independent subsets of `range(count)`, uniform among those of the given size."""
    count, size = whole("count", count, least=1), whole("size", size, least=1)
    if size > count:
        raise ValueError(f"size must be at most count, but {size} > {count}")

    def draw() -> Iterator[NDArray[np.int64]]:
        while True:
            yield rng.choice(count, size, replace=False)

    return draw()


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

    Algorithm 2 is undefined if two successive block averages coincide, as they do once a run
    without noise has converged to the last digit. That raises a ValueError, as does any other pair
    without positive curvature.
    """
    positive("beta", beta)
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
            return _Pair.of(s, y, f"pair {t}")
        raise ValueError(f"hessian_samples ran out at pair {t}")

    def run() -> Iterator[Array]:
        pairs: deque[_Pair] = deque(maxlen=memory)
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


def eigenvalue_bounds(lam: float, Lam: float, memory: int) -> tuple[float, float]:
    """mu1 and mu2 of Lemma 3.1, for Hessians between `lam` and `Lam`, in any dimension."""
    _require_ordered("lam", lam, "Lam", Lam)
    memory = whole("memory", memory, least=1)
    powers = 1.0
    for _ in range(memory):
        powers = 1 + powers * (Lam / lam)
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
    return RateConstants(
        printed=max(steady, initial_gap),
        corrected=max(steady, 2 * noise, initial_gap),
        sharp=max(steady, min(2 * noise, math.ceil(contraction) * gamma * gamma / (2 * lam))),
    )
