"""The index, the growth function and Phi of Vapnik and Chervonenkis, in exact integers."""

import math
from collections.abc import Collection, Hashable, Sequence
from itertools import combinations

from formal.numerics._arguments import whole


def phi(n: int, r: int) -> int:
    """The number of subsets of at most n elements of a set of r."""
    n, r = whole("n", n, least=0), whole("r", r, least=0)
    return sum(math.comb(r, k) for k in range(min(n, r) + 1))


def index(sets: Collection[Collection[Hashable]], sample: Sequence[Hashable]) -> int:
    """The number of different subsamples that the sets pick out of the sample."""
    return len({tuple(x in members for x in sample) for members in sets})


def growth_function(
    sets: Collection[Collection[Hashable]], points: Collection[Hashable], r: int
) -> int:
    """The greatest index of a sample of r of the points, or 0 if there is no such sample."""
    r = whole("r", r, least=0)
    if r > 0 and len(points) == 0:
        return 0
    # Repeating a point never raises the index, so distinct points are enough.
    return max(index(sets, sample) for sample in combinations(points, min(r, len(points))))
