"""How many more draws Chernoff's rule would need, if the averages stayed as they are."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from formal.numerics.allocation import optimal_allocation
from formal.numerics.chernoff import declared, proved_threshold
from formal.numerics.families import family_named

_HORIZON = 10**15


def further_draws(
    counts: Sequence[int], means: Sequence[float], delta: float, family: str, sigma: float = 1.0
) -> list[int] | None:
    """For each arm, the draws that top it up to its optimal share of the least total that stops.

    Every arm must have been drawn. None if the best averages tie, or no total up to 1e15 stops.
    """
    if means.count(max(means)) > 1:
        return None
    weights = optimal_allocation(means, family, sigma).weights.tolist()
    law, threshold = family_named(family, sigma), proved_threshold(family, len(counts), delta)

    def topped_up(total: int) -> list[int]:
        return [max(n, math.ceil(total * w)) for n, w in zip(counts, weights, strict=True)]

    def stops(total: int) -> bool:
        return declared(law, threshold, topped_up(total), means) is not None

    total = bisect_left(range(_HORIZON), True, key=stops)
    if total == _HORIZON:
        return None
    return [after - before for after, before in zip(topped_up(total), counts, strict=True)]
