"""The report's picture of the main result, computed by `formal.numerics`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from formal.numerics import best_arm
from formal.sanity.plots import two_panels

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_best_arm(figure: Figure, rng: np.random.Generator) -> str:
    means = [0.5, 0.45, 0.43, 0.4]
    allocation = best_arm.optimal_allocation(means, "bernoulli")
    limit = best_arm.largest_level(means, "bernoulli")
    root = 1 / (allocation.characteristic_time * allocation.weights[0])
    left, right = two_panels(figure)
    levels = np.linspace(0, 0.75 * limit, 100)
    left.plot(levels, [best_arm.balance(y, means, "bernoulli") for y in levels])
    left.plot([0, root, root], [1, 1, 0], "k:")
    left.plot(root, 1, "ko", label="$F(y^*) = 1$")
    left.axvline(limit, color="gray", linestyle="--", label=r"$d(\mu_1, \mu_2)$")
    left.set(xlabel="$y$", ylabel="$F(y)$", ylim=(0, 4))
    left.legend(loc="upper left")
    right.bar_label(right.bar(list(map(str, means)), allocation.weights), fmt="%.3f")
    right.set(xlabel=r"mean $\mu_a$", ylabel="weight $w^*_a$")
    return (
        "Four Bernoulli arms. $F$ rises from 0 to infinity and so is 1 at a single $y^*$, which "
        f"gives the optimal weights $w^*$. Here $T^* = {allocation.characteristic_time:.0f}$."
    )
