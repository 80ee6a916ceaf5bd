"""The report's picture of the main result, computed by `formal.numerics`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from formal.numerics import wasserstein

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_wasserstein(figure: Figure, rng: np.random.Generator) -> str:
    count, beta = 200, np.array([1.0, 1.0])
    labels = rng.choice([-1.0, 1.0], count)
    features = rng.normal(size=(count, 2)) + 0.8 * labels[:, None]
    radii = np.linspace(0, 0.4, 161)
    bounds = [wasserstein.risk_bounds(features, labels, beta, kappa=1, epsilon=e) for e in radii]
    lower, upper = [bound.lower for bound in bounds], [bound.upper for bound in bounds]
    axes = figure.subplots()
    axes.fill_between(radii, lower, upper, alpha=0.12)
    axes.plot(radii, upper, "C3", label=r"$R_{\max}$")
    axes.plot(radii, lower, "C2", label=r"$R_{\min}$")
    axes.axhline(upper[0], color="k", linestyle=":", label="error on the sample")
    axes.set(xlabel=r"radius $\varepsilon$", ylabel="risk")
    axes.legend(loc="upper left")
    return (
        f"The least and greatest risk of a linear classifier over the ball about {count} samples "
        r"from two Gaussians, with the Euclidean norm and $\kappa = 1$."
    )
