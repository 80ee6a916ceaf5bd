"""Checks of stochastic L-BFGS."""

from formal.sanity.quasi_newton import rate, total

PARTS = (rate.PAPER, total.PAPER)
