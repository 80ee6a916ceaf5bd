"""The report's picture of the main result, computed by `formal.numerics`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from formal.numerics import quasi_newton

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_quasi_newton(figure: Figure, rng: np.random.Generator) -> str:
    beta = 2.0
    constants = quasi_newton.rate_constants(
        lam=1, Lam=1, mu1=1, mu2=1, beta=beta, gamma=math.sqrt(5), initial_gap=0
    )
    # The step is w ↦ (1 - β/k) w ± β/k with a fair sign, so E[w²] follows a recurrence exactly.
    steps, second_moment, scaled_gaps = range(1, 21), 0.0, []
    for k in steps:
        scaled_gaps.append(k * second_moment / 2)
        second_moment = (1 - beta / k) ** 2 * second_moment + (beta / k) ** 2
    axes = figure.subplots()
    axes.axhline(constants.corrected, color="C2", label="$Q_c$, corrected")
    axes.axhline(constants.printed, color="C3", linestyle="--", label="$Q$, as printed")
    axes.plot(steps, scaled_gaps, "o-", label=r"$k \cdot E[F(w^k) - F(w^*)]$")
    axes.set(xlabel="step $k$", xticks=steps[1::2], ylim=(0, 1.1 * constants.corrected))
    axes.legend(loc="center right")
    return (
        r"The exact expected suboptimality for $f_{1,2}(w) = (w \mp 1)^2 / 2$ with $H_k = 1$, "
        r"$w^1 = 0$, $\beta = 2$ and $\gamma^2 = 5$. At $k = 2$ it passes the printed constant of "
        "Theorem 3.2. It stays below the corrected one."
    )
