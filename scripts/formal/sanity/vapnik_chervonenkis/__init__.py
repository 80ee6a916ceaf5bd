"""Checks of the growth function and the VC bounds."""

from formal.sanity.vapnik_chervonenkis import (
    binomial,
    bounds,
    convergence,
    growth_function,
    half_spaces,
)

PARTS = (growth_function.PAPER, bounds.PAPER, binomial.PAPER, half_spaces.PAPER, convergence.PAPER)
