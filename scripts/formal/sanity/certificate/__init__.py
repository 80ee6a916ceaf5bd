"""Checks of the certificates' checkers and procedures."""

from formal.sanity.certificate import (
    best_arm,
    experiment,
    mean,
    metrics,
    model,
    planning,
    tolerance,
)

PARTS = (
    best_arm.WINNER,
    experiment.PAPER,
    planning.ALLOCATION,
    planning.SAMPLE_SIZE,
    tolerance.THRESHOLD,
    tolerance.CONFORMAL,
    metrics.METRICS,
    model.MODEL,
    mean.PAPER,
)
