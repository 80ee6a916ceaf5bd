"""Best-arm identification (Garivier and Kaufmann): the optimal weights, and Track-and-Stop."""

from formal.numerics.allocation import (
    Allocation,
    balance,
    largest_level,
    optimal_allocation,
    pairwise_costs,
    transport_cost,
)
from formal.numerics.families import Family, Mean, family_named
from formal.numerics.track_and_stop import TrackAndStop

__all__ = [
    "Allocation",
    "Family",
    "Mean",
    "TrackAndStop",
    "balance",
    "family_named",
    "largest_level",
    "optimal_allocation",
    "pairwise_costs",
    "transport_cost",
]
