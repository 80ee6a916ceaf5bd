"""Small strongly convex problems on which to run the quasi-Newton method."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import root
from scipy.special import expit

from formal.numerics._arguments import Array
from formal.numerics.quasi_newton import iterates

Batch = Sequence[int]


class Problem(ABC):
    """Losses f_i whose Hessians lie strictly between `lam` and `Lam`."""

    @property
    @abstractmethod
    def bounds(self) -> tuple[float, float]:
        """`lam` and `Lam`."""

    @abstractmethod
    def value(self, w: Array) -> float:
        """The mean of the losses."""

    @abstractmethod
    def gradients(self, w: Array) -> Array:
        """The gradient of each loss, one a row."""

    @abstractmethod
    def hessian_products(self, w: Array, s: Array) -> Array:
        """The Hessian of each loss times s, one a row."""

    def minimum(self, start: Array) -> float:
        return self.value(root(lambda w: self.gradients(w).mean(axis=0), start, tol=1e-13).x)

    def run(
        self,
        start: Array,
        batches: Iterable[Batch],
        hessian_batches: Iterable[Batch],
        *,
        beta: float,
        memory: int,
        period: int,
    ) -> list[Array]:
        """The iterates of Algorithm 1 on one history of samples."""
        return list(
            iterates(
                lambda batch, w: self.gradients(w)[list(batch)].mean(axis=0),
                lambda batch, w, s: self.hessian_products(w, s)[list(batch)].mean(axis=0),
                start,
                beta=beta,
                memory=memory,
                period=period,
                gradient_samples=batches,
                hessian_samples=hessian_batches,
            )
        )


@dataclass(frozen=True)
class Quadratic(Problem):
    """f_i(w) = (w - c_i)' A_i (w - c_i) / 2."""

    hessians: Array
    centres: Array

    @property
    def bounds(self) -> tuple[float, float]:
        eigenvalues = np.linalg.eigvalsh(self.hessians)
        return 0.99 * eigenvalues.min(), 1.01 * eigenvalues.max()

    def value(self, w: Array) -> float:
        return float(((w - self.centres) * self.gradients(w)).sum(axis=1).mean() / 2)

    def gradients(self, w: Array) -> Array:
        return np.asarray(np.einsum("ijk,ik->ij", self.hessians, w - self.centres))

    def hessian_products(self, w: Array, s: Array) -> Array:
        return self.hessians @ s


@dataclass(frozen=True)
class Logistic(Problem):
    """f_i(w) = log(1 + exp(-z_i . w)) + |w|^2 / 2, where z_i is the features times the label."""

    rows: Array

    @property
    def bounds(self) -> tuple[float, float]:
        return 0.99, 1.01 + (self.rows**2).sum(axis=1).max() / 4

    def value(self, w: Array) -> float:
        return float(np.logaddexp(0, -self.rows @ w).mean() + w @ w / 2)

    def gradients(self, w: Array) -> Array:
        return np.asarray(w - expit(-self.rows @ w)[:, None] * self.rows)

    def hessian_products(self, w: Array, s: Array) -> Array:
        p = expit(self.rows @ w)
        return np.asarray(s + (p * (1 - p) * (self.rows @ s))[:, None] * self.rows)


def random_hessians(rng: np.random.Generator, count: int, n: int, low: float, high: float) -> Array:
    """Symmetric matrices with eigenvalues between `low` and `high`."""
    rotations = np.linalg.qr(rng.normal(size=(count, n, n))).Q
    scaled = rotations * rng.uniform(low, high, (count, 1, n))
    return np.asarray(scaled @ rotations.swapaxes(1, 2))
