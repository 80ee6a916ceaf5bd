"""Checks of Garivier and Kaufmann's best-arm identification."""

from formal.sanity.best_arm import stopping, strategies, track_and_stop, weights

PARTS = (
    weights.PAPER,
    strategies.STRATEGY,
    strategies.RUNS,
    stopping.STOPPING,
    track_and_stop.PAPER,
)
