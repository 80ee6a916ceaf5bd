"""Checks of the L-BFGS matrices: their curvature pairs, eigenvalues, trace and determinant."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import LbfgsInvHessProduct

from formal.numerics._arguments import Array
from formal.numerics.quasi_newton import eigenvalue_bounds, inverse_hessian
from formal.sanity.check import Check, Context, Trial, at_most, close
from formal.sanity.quasi_newton.problems import random_hessians


@dataclass(frozen=True)
class _Pairs:
    """Pairs y_j = A_j s_j, where each A_j lies strictly between `lam` and `Lam`."""

    s: Array
    y: Array
    memory: int
    lam: float
    Lam: float

    def matrix(self) -> Array:
        return inverse_hessian(self.s, self.y, self.memory)

    def stored(self) -> tuple[Array, Array]:
        return self.s[-self.memory :], self.y[-self.memory :]

    def scale(self) -> float:
        return float(self.s[-1] @ self.y[-1] / (self.y[-1] @ self.y[-1]))


def _pairs(context: Context) -> Iterator[_Pairs]:
    yield _Pairs(np.array([[2.0]]), np.array([[3.0]]), 4, 1, 2)
    # One pair from diag(1, 10): the matrix then has an eigenvalue below 1 / Lam.
    yield _Pairs(np.array([[2.0, 1.0]]), np.array([[2.0, 10.0]]), 1, 0.99, 10.01)
    for _ in range(context.trials):
        count, n = context.integer(1, 6), context.integer(1, 6)
        lam = 10 ** context.rng.uniform(-2, 1)
        Lam = lam * context.rng.uniform(1.1, 20)
        s = context.rng.normal(size=(count, n))
        y = np.einsum("ijk,ik->ij", random_hessians(context.rng, count, n, lam, Lam), s)
        yield _Pairs(s, y, context.integer(1, 5), lam, Lam)


def _against_scipy(context: Context) -> Iterator[Trial]:
    for pairs in _pairs(context):
        (s, y), scale = pairs.stored(), pairs.scale()
        expected = scale * LbfgsInvHessProduct(s, scale * y).todense()
        yield close(pairs.matrix(), expected, tolerance=1e-10, **vars(pairs))


def _curvature(context: Context) -> Iterator[Trial]:
    for pairs in _pairs(context):
        s, y = pairs.s[-1], pairs.y[-1]
        for ratio in (y @ s / (s @ s), y @ y / (y @ s)):
            yield at_most(pairs.lam, ratio, **vars(pairs))
            yield at_most(ratio, pairs.Lam, **vars(pairs))


def _eigenvalues(
    context: Context, bounds: Callable[[float, float, int], tuple[float, float]] = eigenvalue_bounds
) -> Iterator[Trial]:
    for pairs in _pairs(context):
        mu1, mu2 = bounds(pairs.lam, pairs.Lam, pairs.memory)
        eigenvalues = np.linalg.eigvalsh(pairs.matrix())
        yield at_most(mu1, eigenvalues[0], **vars(pairs))
        yield at_most(eigenvalues[-1], mu2, **vars(pairs))


def _trace(context: Context) -> Iterator[Trial]:
    for pairs in _pairs(context):
        (s, y), n = pairs.stored(), pairs.s.shape[1]
        middle = n / pairs.scale() + ((y * y).sum(axis=1) / (y * s).sum(axis=1)).sum()
        yield at_most(np.linalg.inv(pairs.matrix()).trace(), middle, **vars(pairs))
        yield at_most(middle, (n + pairs.memory) * pairs.Lam, **vars(pairs))


def _determinant(context: Context, power: int = 1) -> Iterator[Trial]:
    for pairs in _pairs(context):
        direct = np.eye(pairs.s.shape[1]) / pairs.scale()
        stated = np.linalg.det(direct)
        for s, y in zip(*pairs.stored(), strict=True):
            stated *= y @ s / (s @ np.linalg.matrix_power(direct, power) @ s)
            direct += np.outer(y, y) / (y @ s) - np.outer(direct @ s, direct @ s) / (s @ direct @ s)
        yield close(stated * np.linalg.det(pairs.matrix()), 1, tolerance=1e-9, **vars(pairs))


CHECKS = [
    Check("theorem", "lbfgs_bounds", "Algorithm 2 against scipy", _against_scipy),
    Check("theorem", "curvature_bounds", "the curvature of Hessian products", _curvature),
    Check("theorem", "lbfgs_bounds", "eigenvalues between mu1 and mu2", _eigenvalues),
    Check(
        "control",
        "lbfgs_bounds",
        "eigenvalues between 1/Lam and 1/lam",
        partial(_eigenvalues, bounds=lambda lam, Lam, _: (1 / Lam, 1 / lam)),
    ),
    Check("theorem", "trace_le", "the trace of the inverse", _trace),
    Check("theorem", "det_eq", "Powell's determinant formula", _determinant),
    Check("control", "det_eq", "s's in place of s'Bs", partial(_determinant, power=0)),
]
